"""The words that a match's question accepts, and how one that does not fit is refused."""

from collections.abc import Sequence
from typing import Any, NoReturn

from msgspec import Struct

from companion.engine.display.log import dice_name
from companion.engine.parsing.word_lookup import Labels, UnexpectedWord, suggestion
from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import AnySpec
from companion.engine.rules.match import Match
from companion.engine.rules.question import PASS, UNROLLED
from companion.engine.rules.roster import Roster
from companion.engine.rules.sides import is_team
from companion.text import clip, listed


class QuestionWording(Struct, frozen=True):
    spec: AnySpec
    match: Match[Any]
    roster: Roster

    def labels(self) -> Labels:
        labels, question = self.spec.labels(self.match, self.roster), self.match.question
        if self.match.holds_back():
            labels.offers[PASS] = PASS
        if question and question.optional:
            labels.offers[UNROLLED] = UNROLLED
        return labels

    def whose(self) -> str:
        """Such as "Bob's defence"."""
        player = self.roster.name(self.match.asked.player)
        return f"{player}'s {self.spec.answer_name(self.match)}"

    def wanted(self) -> str:
        """Such as "Bob's defence takes a d8 roll or dispel"."""
        if self.match.question is None:
            return "the match is over"
        dice, accepted = self.match.question.dice, list(self.labels().offers)
        if self.match.question.open_to:
            accepted.insert(0, "a whole number")
        if dice:
            accepted.insert(0, dice_name(dice) if len(dice) > 1 else f"a {dice_name(dice)} roll")
        return f"{self.whose()} takes {listed(accepted, 'or')}"

    def refuse(self, phrase: list[str], also: Sequence[str]) -> NoReturn:
        """Refuse the first word of `phrase`, suggesting the nearest word that would have fitted.

        Besides the question's own words, that may be one of `also`.
        """
        word, labels = phrase[0], self.labels()
        choices = [*labels.offers, *also, *(name for name in labels.names if not is_team(name))]
        hint = suggestion(word, choices)
        cause = f"“{clip(word)}” does not fit{hint or '.'} {self.wanted()}"
        raise UnexpectedWord(cause, word, dict.fromkeys(choices))


def wording_at(snapshot: Snapshot) -> QuestionWording:
    return QuestionWording(snapshot.spec, snapshot.latest.match, snapshot.roster)
