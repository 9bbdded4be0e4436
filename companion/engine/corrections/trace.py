"""Replays a stored entry to learn where in its turn each of its moves was made."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.entries.answers import Answers
from companion.engine.replay.entry import CarryOver
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import Hand, Stage
from companion.engine.rules.match import Match
from companion.engine.rules.moves import Move, StoredAnswer, make_move
from companion.engine.rules.question import PASS, Question


class PlayedMove(Struct, frozen=True):
    """A move, and where the match stood when it was made."""

    move: Move
    question: Question
    # The turn's serial number, and whose turn it was.
    turn: int
    side: str
    # As in `Place`.
    lead: str
    picks: tuple[tuple[str, str], ...]
    stage: Stage
    # The turn's number in the log, the hand, and the dice that the move took from it.
    turn_number: int
    hand: Hand
    taken: Hand

    @property
    def is_pass(self) -> bool:
        return (
            isinstance(self.move, StoredAnswer)
            and self.move.word == PASS
            and not self.question.picks
        )

    @property
    def is_unrolled(self) -> bool:
        return (
            isinstance(self.move, StoredAnswer) and self.question.optional and not self.move.faces
        )

    def restated(self, change: CarryOver) -> "PlayedMove":
        """With the id of each player and ability as it now is."""
        move, question = self.move, self.question
        update: dict[str, object] = {
            "player": change.id(move.player),
            "ability": change.term(move.ability),
        }
        if isinstance(move, StoredAnswer):
            update["word"] = change.id(move.word) if question.picks else change.term(move.word)
        elif move.stage:
            update["stage"] = (change.id(move.stage[0]), move.stage[1])
        return replace(
            self,
            move=move.model_copy(update=update),
            question=replace(
                question, player=change.id(question.player), ability=change.term(question.ability)
            ),
            side=change.id(self.side),
            lead=change.id(self.lead),
            picks=tuple((key, change.id(word)) for key, word in self.picks),
            stage=self.stage and (change.id(self.stage[0]), self.stage[1]),
        )


def trace(
    entry: Answers, before: Snapshot, match: Match[Any] | None = None
) -> Iterator[PlayedMove]:
    """Each move of `entry`, which followed `before`, with where the match stood for it.

    A `match` that stands at `before` is played on, which saves replaying the turn so far.
    """
    match = match or Match(before.latest.checkpoint)
    for move in entry.answers:
        game, question = match.game, match.asked
        place = game.place_of(question)
        yield PlayedMove(
            move=move,
            question=question,
            turn=match.checkpoint.serial,
            side=game.side_in_turn(),
            lead=place.lead,
            picks=place.picks,
            stage=place.stage,
            turn_number=game.turn,
            hand=match.hand,
            taken=_taken(move, match),
        )
        make_move(match, move, personal=before.spec.personal_answers)


def _taken(move: Move, match: Match[Any]) -> Hand:
    return (
        tuple(match.hand[place] for place in match.places(move.faces))
        if isinstance(move, StoredAnswer) and move.from_hand
        else ()
    )


def part_way(entry: Answers, before: Snapshot, place: int) -> Snapshot:
    """The snapshot within `entry`, which followed `before`, just before its move at `place`."""
    return before.after(Answers(answers=entry.answers[:place])) if place else before
