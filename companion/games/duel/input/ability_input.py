"""Input that gives only abilities and their own answers, for a correction to put into a turn."""

from collections.abc import Sequence
from typing import NoReturn

from msgspec import Struct

from companion.engine.input.items import Choice, Item, Number
from companion.engine.replay.snapshot import Projector
from companion.engine.rules.question import PASS
from companion.errors import Refusal
from companion.games.duel.input.calls import why_not_offered
from companion.games.duel.input.interpreter import DuelInterpreter
from companion.text import clip


class AbilityInput(Struct, frozen=True):
    """An ability on offer, and then `items`. With `whole`, no question of it may be left open."""

    ability: str
    items: tuple[Item, ...]
    whole: bool

    def apply(self, projector: Projector) -> None:
        reader = _AbilityInterpreter((Choice(self.ability), *self.items), projector)
        projector.entry = reader.run()
        if self.whole and reader.match.question and reader.match.question.ability:
            raise Refusal(f"{reader.wording.wanted()}: give that on the same line")


class _AbilityInterpreter(DuelInterpreter):
    """It follows no routine, and leaves the question that offered the abilities open."""

    def __init__(self, items: Sequence[Item], projector: Projector) -> None:
        super().__init__(items, projector, (), exact=False)
        self._offering, self._serial = self.question, self.match.checkpoint.serial

    def _next(self) -> None:
        question, first = self.question, self._offering
        if not question.ability:
            same_phase = (question.key, question.player) == (first.key, first.player)
            found, _ = self.items.find_offer(self.wording.labels())
            if (
                not same_phase
                or self.match.checkpoint.serial != self._serial
                or found in (None, PASS)
            ):
                self._refuse_more(same_phase)
        super()._next()

    def _refuse_more(self, same_phase: bool) -> NoReturn:
        why = why_not_offered(self.wording, self.items.phrase()) if same_phase else ""
        too_much = "only more of that player's abilities can follow one that goes back"
        raise Refusal(why or f"“{clip(self.items.text())}” is too much: {too_much}")

    def _remaining(self) -> list[str]:
        return []

    def _play_hand(self) -> None:
        """A held die is used only for an ability's own question, and if the line has none."""
        question = self.match.question
        if question and question.ability and not isinstance(self.items.head, Number):
            self.recorder.take()
