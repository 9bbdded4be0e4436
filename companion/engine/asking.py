"""The words that a match's question accepts, and how one that does not fit is refused."""

from collections.abc import Sequence
from typing import Any, NoReturn

from msgspec import Struct

from companion.engine.game import PASS, UNROLLED
from companion.engine.log import dice_name
from companion.engine.match import Match
from companion.engine.matching import Unexpected, suggestion
from companion.engine.roster import Roster
from companion.engine.sides import is_team
from companion.engine.spec import AnySpec, Labels
from companion.text import clip, listed


class Asking(Struct, frozen=True):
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
        assert self.match.question
        player = self.roster.name(self.match.question.player)
        return f"{player}'s {self.spec.answer_name(self.match)}"

    def wanted(self) -> str:
        """Such as "Bob's defence takes a d8 roll or dispel"."""
        if self.match.question is None:
            return "the match is over"
        dice, accepted = self.match.question.dice, list(self.labels().offers)
        if dice:
            accepted.insert(0, dice_name(dice) if len(dice) > 1 else f"a {dice_name(dice)} roll")
        return f"{self.whose()} takes {listed(accepted, 'or')}"

    def why_not_offered(self, phrase: list[str]) -> str:
        return self.spec.why_not_offered(self.match, phrase, self.roster.name, self.wanted())

    def refuse(self, phrase: list[str], also: Sequence[str], commands: Sequence[str]) -> NoReturn:
        """`also` would have been accepted too, and `commands` may have been meant."""
        word, (offers, people, _) = phrase[0], self.labels()
        choices = [*offers, *also, *(name for name in people if not is_team(name))]
        cause = self.why_not_offered(phrase)
        if not cause:
            hint = suggestion(word, [*choices, *commands])
            cause = f"“{clip(word)}” does not fit{hint or '.'} {self.wanted()}"
        raise Unexpected(cause, word, dict.fromkeys(choices))
