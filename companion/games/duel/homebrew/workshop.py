"""The duel's homebrew, as the engine asks about it."""

from collections.abc import Sequence

from companion.engine.display.form import Form, Values
from companion.engine.display.styled import Prose
from companion.engine.parsing.word_lookup import find, reject
from companion.engine.parsing.words import QUOTES
from companion.engine.replay.forms import Homebrew
from companion.engine.replay.snapshot import MatchInfo, Snapshot
from companion.engine.rules.simulation import Contest
from companion.errors import Refusal
from companion.games.duel.entries.define import Define
from companion.games.duel.homebrew.contest import DuelContest
from companion.games.duel.homebrew.form import definition_form, definition_in
from companion.games.duel.party import Party
from companion.games.duel.prose.homebrew_text import describe
from companion.games.duel.prose.wording import USUAL_OPTIONS, printed_names
from companion.games.duel.rules.content.ability import Ability
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.races import Race
from companion.games.duel.rules.options import DuelOptions


class DuelHomebrew(Homebrew):
    def form(self, values: Values, snapshot: Snapshot) -> Form:
        return definition_form(values, snapshot.extra(Party).rulebook())

    def entry_for(self, values: Values, snapshot: Snapshot) -> Define:
        entry = Define(definition=definition_in(values, snapshot.extra(Party).rulebook()))
        snapshot.after(entry)
        return entry

    def card(self, id: str, snapshot: Snapshot) -> list[Prose]:
        rulebook = snapshot.extra(Party).rulebook()
        owner = rulebook.classes.get(id) or rulebook.races.get(id)
        return [describe(one, rulebook) for one in (id, *(owner.skills if owner else ()))]

    def contest(self, typed: str, snapshot: Snapshot, set_ups: Sequence[MatchInfo]) -> Contest:
        party = snapshot.extra(Party)
        book = party.rulebook()
        things: dict[str, Ability | CharacterClass | Race] = {
            **book.classes,
            **book.races,
            **book.abilities,
        }
        word = "-".join(typed.strip(QUOTES).split())
        if not word:
            raise Refusal("Say which class, race, spell or skill, as in: balance ranger")
        printed = {"-".join(name.split()): id for name, id in printed_names(things).items()}
        ids = {id: id for id in things}
        subject = find(word, printed) or reject(typed, "a class, race, spell or skill", ids)
        return DuelContest(subject, party, _house_rules(set_ups))


def _house_rules(set_ups: Sequence[MatchInfo]) -> DuelOptions:
    """Those of the latest duel or team match, but never a team's HP, or a side's own."""
    for info in reversed(set_ups):
        options = info.setup.options
        if isinstance(options, DuelOptions):
            is_level = info.spec.teams == "never" and isinstance(options.hp, int)
            hp = options.hp if is_level else USUAL_OPTIONS.hp
            return options.model_copy(update={"hp": hp})
    return USUAL_OPTIONS
