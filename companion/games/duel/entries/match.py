"""The entry that starts a duel, and the duel's own rulings."""

from typing import Literal

from companion.engine.display.log import LogLine, Names
from companion.engine.entries.adjust import Adjust, read_reason, spell_reason, with_reason
from companion.engine.entries.new_match import New
from companion.engine.entries.players import read_player
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import reject
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import (
    CarryOver,
    CommandEntry,
    Entry,
    PlayerId,
    Remark,
    spelled,
)
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.errors import Refusal
from companion.games.duel.party import running_duel
from companion.games.duel.prose.wording import printed_names
from companion.games.duel.rules import rulings
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.rules.turn.state import BROUGHT_BY
from events.frozen import Text


class NewDuel(New):
    game: Literal["duel", "teams"]
    builds: tuple[Build, ...]
    options: DuelOptions


class Clear(CommandEntry):
    """`adjust NAME clear WHAT`. It shares its command word with `Adjust`."""

    type: Literal["clear"] = "clear"
    who: PlayerId
    what: Text
    reason: Remark

    usage = Adjust.usage

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> Entry:
        who = read_player(words, snapshot, cls.usage)
        figure = Adjust.read_figure(words, snapshot, "clear")
        if figure != "clear":
            return Adjust.read_change(words, snapshot, who, figure)
        what = _read_what(words, snapshot, who)
        return cls(who=who, what=what, reason=read_reason(words, snapshot))

    def apply(self, projector: Projector) -> None:
        match = projector.playing(Duel, "This game has no waits or conditions")
        match.overrule(lambda duel: rulings.clear(duel, self.who, self.what))

    def spell(self, before: Snapshot) -> str:
        who = quoted(before.roster.name(self.who))
        return spelled("adjust", who, "clear", self.what, spell_reason(self.reason, before))

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        return with_reason(told, self.reason)

    def restated(self, change: CarryOver) -> Entry:
        return super().restated(change).model_copy(update={"what": change.term(self.what)})


def _read_what(words: Words, snapshot: Snapshot, who: str) -> str:
    duel, name = running_duel(snapshot), snapshot.roster.name(who)
    assert duel
    with snapshot.roster.explaining():
        under = rulings.clearable(duel, who)
    if not under:
        raise Refusal(f"{name} has no wait or condition to clear")
    # People also name a condition by the ability that brought it.
    by_id = {cause: what for what, cause in BROUGHT_BY.items()} | {what: what for what in under}
    printed = {
        label: by_id.get(id, "") for label, id in printed_names(duel.rulebook.abilities).items()
    }
    printed = {label: what for label, what in printed.items() if what in under}
    if found := words.take_known({what: what for what in under}, printed):
        return found
    word = words.need("what to clear", f"one of {', '.join(under)}")
    return reject(word, f"a wait or condition of {name}", under)
