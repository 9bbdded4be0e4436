"""Catches a line whose bare numbers may have slipped on into another player's roll."""

from collections.abc import Sequence

from companion.engine.display.log import dice_name, held_text
from companion.engine.input.item_queue import retyped
from companion.engine.input.items import Item, Speaker
from companion.engine.input.question_wording import QuestionWording
from companion.engine.rules.recorder import MoveRecorder
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.games.duel.input.routines import withheld
from companion.text import clip


class Doubts:
    """Watches one line as it is played.

    A line in doubt is still played to its end, to learn which speakers would settle it.
    """

    def __init__(
        self, items: Sequence[Item], recorder: MoveRecorder, wording: QuestionWording
    ) -> None:
        self._items, self._recorder, self._wording = items, recorder, wording
        self._match = match = recorder.match
        self._began_with = members_of(match.asked.player)
        self._held_earlier = [die for die in match.hand if not die.ability]
        # Why the numbers may be one place out, if a routine is the cause.
        self._routine_cause = ""
        self._doubt = ""
        # Who must be named before which item, by the item's place in the line.
        self._speakers: dict[int, str] = {}

    def note_closing(self, routine: Sequence[str]) -> None:
        """A bare number is about to answer the question, whose player has this routine."""
        if unusable := withheld(self._match, routine):
            player = self._wording.roster.name(self._match.asked.player)
            ability = self._match.game.rulebook.abilities[unusable[0]].name
            self._routine_cause = f"{player}'s usual {ability} cannot be used now and takes no die"

    def check_number(self, digits: str, items_left: int) -> None:
        """A bare number with no speaker is about to be played."""
        question = self._match.asked
        if not self._doubt and question.player not in self._began_with and (cause := self._cause()):
            die = f" ({dice_name(question.dice)})" if question.dice and not question.offers else ""
            self._doubt = f"{cause}, so the {clip(digits)} would go to {self._wording.whose()}{die}"
        self.follow(items_left)

    def follow(self, items_left: int) -> None:
        """The next item answers the question. Once in doubt, note whose it is if that changes."""
        player, named = members_of(self._match.asked.player)[0], [*self._speakers.values()]
        if self._doubt and [player] != named[-1:]:
            self._speakers[max(0, len(self._items) - items_left)] = player

    def refuse(self, *, rest_fits: bool) -> None:
        """Raise the refusal, if the line is in doubt."""
        if not self._doubt:
            return
        if not rest_fits:
            raise Refusal(f"{self._doubt}: look at the dice again") from None
        speakers = {place: [Speaker(player)] for place, player in self._speakers.items()}
        line = retyped(self._items, self._wording.roster, speakers)
        raise Refusal(f"{self._doubt}. If that is meant, enter: {line}", suggestion=line)

    def _cause(self) -> str:
        for die in self._recorder.taken:
            if any(die is earlier for earlier in self._held_earlier):
                return f"{held_text(die, self._wording.roster.name)} was entered earlier"
        return self._routine_cause
