"""Fits an old entry's answers and held dice to the questions that a correction now brings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from msgspec import Struct, structs

from companion.engine.answers import Answer, Answers, Move, make_move
from companion.engine.entry import Restatement
from companion.engine.game import PASS, Illegal, Question, Stage
from companion.engine.hand import HeldDie, places_waiting
from companion.engine.match import Match
from companion.engine.recorder import MoveRecorder
from companion.engine.snapshot import Snapshot
from companion.errors import Refusal


class PlayedMove(Struct, frozen=True):
    """A move, and where the match stood when it was made."""

    move: Move
    question: Question
    # The turn's serial number, whose turn it was, and how many questions it had had answered.
    turn: int
    side: str
    answered: int
    # As `Game` gives them.
    lead: str
    picks: tuple[tuple[str, str], ...]
    stage: Stage

    @property
    def is_pass(self) -> bool:
        return isinstance(self.move, Answer) and self.move.word == PASS and not self.question.picks

    @property
    def is_unrolled(self) -> bool:
        return isinstance(self.move, Answer) and self.question.optional and not self.move.faces

    def restated(self, change: Restatement) -> "PlayedMove":
        """With each player's id as it now is."""
        if not change.ids:
            return self
        move = replace(self.move, player=change.id(self.move.player))
        if isinstance(move, Answer) and self.question.picks:
            move = replace(move, word=change.id(move.word))
        return structs.replace(
            self,
            move=move,
            question=structs.replace(self.question, player=change.id(self.question.player)),
            side=change.id(self.side),
            lead=change.id(self.lead),
            picks=tuple((key, change.id(word)) for key, word in self.picks),
            stage=self.stage and (change.id(self.stage[0]), self.stage[1]),
        )


def trace(
    entry: Answers, before: Snapshot, match: Match[Any] | None = None
) -> Iterator[PlayedMove]:
    """Play `entry` from `before`, on `match` if that already stands there."""
    assert before.checkpoint and before.info
    match = match or Match(before.checkpoint)
    for move in entry.answers:
        game, question = match.game, match.question
        assert question
        yield PlayedMove(
            move=move,
            question=question,
            turn=match.checkpoint.serial,
            side=game.side_in_turn(),
            answered=match.answered,
            lead=game.lead_in_turn(),
            picks=game.picks(),
            stage=game.stage(question),
        )
        make_move(match, move, personal=before.info.spec.personal_answers)


def refit(entry: Answers, was: Snapshot, change: Restatement) -> tuple[Move, ...]:
    """The moves of `entry`, which followed `was`, as they would be made now.

    New questions in the way are passed, and passes that are no longer asked for are left out.
    """
    now = change.now
    if now.checkpoint is None or now.info is None:
        raise Refusal("There is no match for it")
    personal = now.info.spec.personal_answers
    recorder = MoveRecorder(Match(now.checkpoint))
    for old in trace(entry, was):
        played, before = old.restated(change), recorder.bookmark()
        move = played.move
        if _reach(played, recorder, personal=personal) and remake(
            move, recorder, personal=personal
        ):
            continue
        if isinstance(move, HeldDie) or not (played.is_pass or move.is_automatic):
            raise Refusal("The answer no longer fits")
        recorder.go_back(before)
    recorder.play()
    return tuple(recorder.moves)


def _reach(played: PlayedMove, recorder: MoveRecorder, *, personal: bool) -> bool:
    """Play on to where the move belongs, by passes and by the hand. True if it got there."""
    while question := recorder.match.question:
        if _belongs(played, recorder.match, personal=personal):
            return True
        if recorder.use_waiting() or recorder.take():
            continue
        if PASS not in question.offers:
            return False
        recorder.give(PASS)
    return False


def _belongs(played: PlayedMove, match: Match[Any], *, personal: bool) -> bool:
    assert match.question
    if Answer.to(played.question, PASS).is_for(match.question, personal=personal):
        return True
    # A held die needs only its own turn, once that is under way.
    in_turn = played.answered and match.answered and played.side == match.game.side_in_turn()
    return isinstance(played.move, HeldDie) and bool(in_turn)


def remake(move: Move, recorder: MoveRecorder, *, personal: bool) -> bool:
    """Make an old move at the question now asked. Returns whether that could be done."""
    question, hand = recorder.match.question, recorder.match.hand
    assert question
    if isinstance(move, HeldDie):
        held = move if personal or not move.player else replace(move, player=question.player)
        try:
            recorder.match.game.check_held(held.die, held.player)
            recorder.hold(held)
        except Illegal:
            return False
        return True
    if move.from_hand:
        return recorder.take("pass" if recorder.match.holds_back() else "hand")
    if move.via == "called" and not places_waiting(hand, question.player, move.word):
        return False
    if not question.accepts(move.reply):
        return False
    recorder.give(move.reply, move.via)
    return True
