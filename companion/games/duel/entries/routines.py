"""Routines: the abilities that a player uses every turn, so that their dice need no names."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.parsing import names
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import UnexpectedWord
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import (
    CarryOver,
    CommandEntry,
    Entry,
    PlayerId,
    Scope,
    Usage,
    spelled,
)
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.rules.game import Illegal
from companion.errors import Refusal
from companion.games.duel.party import Party, characters, running_duel
from companion.games.duel.prose.wording import printed_names
from companion.games.duel.rules.content.ability import ATTACK, Ability
from companion.games.duel.rules.happenings import TurnBegan, Used
from companion.text import clip, fold, listed
from events.envelope import FromDevice
from events.frozen import Text

NONE = "none"
# A routine is suggested once it has been played for this many turns running.
_HABIT = 3


def known_abilities(state: Snapshot | Projector, player: str) -> dict[str, Ability]:
    """Those of the player's character, and of the one that they are playing now."""
    party, duel = state.extra(Party), running_duel(state)
    if player not in party.builds:
        raise Illegal("{} has no character", player)
    known = party.rulebook().loadout(party.builds[player]).abilities
    return (
        known | duel.fighters[player].loadout.abilities
        if duel and player in duel.fighters
        else known
    )


class Usual(CommandEntry):
    type: Literal["usual"] = "usual"
    who: PlayerId
    # Empty to end the routine.
    abilities: tuple[Text, ...]
    by: FromDevice = None
    scope: ClassVar[Scope] = Scope.SESSION
    usage = Usage(
        "usual NAME ABILITY...|none",
        "Set a routine: the abilities whose dice then need no names",
        "usual Ann flameburst volley",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Usual":
        word = names.take(words, snapshot.roster, cls.usage.form)
        who = names.player(
            word, "a character", characters(snapshot), snapshot.roster, words.remarks
        )
        if words.peek() is None:
            raise Refusal(f"The abilities are missing: {cls.usage.form}")
        if [fold(text) for text in words.phrase(across_commas=True)] == [NONE]:
            return cls(who=who, abilities=())
        known, chosen = known_abilities(snapshot, who), []
        while typed := words.peek():
            found = words.take_known({id: id for id in known}, printed_names(known))
            if found is None:
                knows = f"choose from {listed(known)}" if known else "this character has none"
                cause = f"{snapshot.roster.name(who)} knows no “{clip(typed.text)}”: {knows}"
                raise UnexpectedWord(cause, typed.text, [*known, NONE])
            chosen.append(found)
        return cls(who=who, abilities=tuple(chosen))

    def apply(self, projector: Projector) -> None:
        known = known_abilities(projector, self.who)
        for place, id in enumerate(self.abilities):
            if id not in known:
                raise Illegal("{} does not know every ability of that routine", self.who)
            if id in self.abilities[:place]:
                raise Illegal(f"{known[id].name} is named twice: a routine uses each ability once")
        projector.set_extra(projector.extra(Party).with_routine(self.who, self.abilities))

    def spell(self, before: Snapshot) -> str:
        return spelled("usual", quoted(before.roster.name(self.who)), *self.abilities or [NONE])

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        known = known_abilities(after, self.who)
        routine = ", then ".join(known[id].name for id in self.abilities) or "none"
        return [LogLine(f"{name(self.who)}'s routine: {routine}", LineKind.SETUP)]

    def restated(self, change: CarryOver) -> Entry:
        abilities = tuple(map(change.term, self.abilities))
        return super().restated(change).model_copy(update={"abilities": abilities})


def habit(latest_first: Iterable[Snapshot], now: Snapshot) -> Usual | None:
    """The routine that the attacker being asked has kept to of late, if they have none for it."""
    duel, question = running_duel(now), now.match.question if now.match else None
    if duel is None or question is None or question.key != ATTACK or duel.now.phase_uses:
        return None
    player = duel.fighters[question.player]
    routine = now.extra(Party).routines.get(player.id, ())
    if any(ability.id in routine for ability in player.loadout.by_phase[ATTACK]):
        return None
    turns = _own_turns(latest_first, player.id, player.side.id)
    if len(turns) < _HABIT or not turns[0] or any(turn != turns[0] for turn in turns):
        return None
    known = known_abilities(now, player.id)
    return Usual(who=player.id, abilities=tuple(id for id in (*turns[0], *routine) if id in known))


def _own_turns(latest_first: Iterable[Snapshot], player: str, side: str) -> list[list[str]]:
    """The abilities that `player` used in each of their last few finished turns."""
    turns: list[list[str]] = []
    used: list[str] = []
    for snapshot in latest_first:
        for happening in reversed(snapshot.happenings):
            if isinstance(happening, Used) and happening.player == player:
                used.insert(0, happening.ability)
            elif isinstance(happening, TurnBegan):
                if happening.side == side and not happening.skipped:
                    turns.append(used)
                used = []
                if len(turns) > _HABIT:
                    return turns[1:]
    return turns[1:]
