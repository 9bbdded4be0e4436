"""The doubt about a quick key, for a caller that has a snapshot and no session."""

from companion.engine.display.board import Board
from companion.engine.replay.snapshot import Snapshot
from companion.session import key_doubts
from companion.tui.input.partial_answer import PartialAnswer


def doubt_about(partial: PartialAnswer, board: Board, now: Snapshot) -> str:
    step = partial.step(board)
    return key_doubts.doubt_about(step, board, now) if step else ""
