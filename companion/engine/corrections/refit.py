"""Fits an old entry's answers and held dice to the questions that a correction now brings."""

from collections.abc import Iterable
from typing import Any

from companion.engine.corrections.trace import PlayedMove
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.game import Illegal
from companion.engine.rules.hand import HeldDie, places_waiting
from companion.engine.rules.match import Match
from companion.engine.rules.moves import Move, StoredAnswer
from companion.engine.rules.question import PASS
from companion.engine.rules.recorder import MoveRecorder
from companion.errors import Refusal


def refit(moves: Iterable[PlayedMove], now: Snapshot) -> tuple[Move, ...]:
    """An old entry's moves, as they would be made after `now`. It refuses if they do not fit.

    New questions in the way are passed, and passes that are no longer asked for are left out.
    """
    if now.checkpoint is None or now.info is None:
        raise Refusal("There is no match for it")
    personal = now.info.spec.personal_answers
    recorder = MoveRecorder(Match(now.checkpoint))
    for played in moves:
        move, before = played.move, recorder.bookmark()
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
    """Whether the match has come to the place where the move was made."""
    assert match.question
    if StoredAnswer.to(played.question, PASS).is_for(match.question, personal=personal):
        return True
    # A held die needs only its own turn, once that is under way.
    in_turn = played.answered and match.answered and played.side == match.game.side_in_turn()
    return isinstance(played.move, HeldDie) and bool(in_turn)


def remake(move: Move, recorder: MoveRecorder, *, personal: bool) -> bool:
    """Make an old move at the question now asked. Returns whether that could be done."""
    question, hand = recorder.match.question, recorder.match.hand
    assert question
    if isinstance(move, HeldDie):
        held = (
            move
            if personal or not move.player
            else move.model_copy(update={"player": question.player})
        )
        phases = recorder.match.game.phases
        if held.ability and phases and held.ability not in phases.usable(held.player):
            return False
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
