"""What the page is sent: the same board and log lines that the GM's screen draws."""

import re
import unicodedata
from itertools import takewhile
from typing import Any

from msgspec import to_builtins

from companion.engine.display.board import Board
from companion.engine.display.log import LineKind, LogLine, dice_name
from companion.engine.display.styled import spans_of
from companion.engine.rules.sides import members_of, side_id
from companion.engine.views.log_lines import lines_of
from companion.engine.views.table import board_of
from companion.session.open_session import OpenSession

RECENT_ENTRIES = 30
_RIGHT_TO_LEFT = ("R", "AL", "AN")
_ISOLATE = re.compile("(\N{FIRST STRONG ISOLATE}.*?\N{POP DIRECTIONAL ISOLATE})")
# Words, with the spaces between them.
_PHRASE = re.compile(r"[^\x00-\x7f·→×]+(?: +[^\x00-\x7f·→×]+)*")


def view_of(session: OpenSession) -> dict[str, Any]:
    def name(id: str) -> str:
        return side_id(_isolated(session.table.name_of(player)) for player in members_of(id))

    board = board_of(session.table.snapshot(), name)
    lines = [
        line
        for snapshot in session.table.snapshots(max(0, session.entries - RECENT_ENTRIES) + 1)
        for line in lines_of(snapshot, name)
        if line.kind is not LineKind.PENDING
    ]
    shown: dict[str, Any] = to_builtins(board)
    return shown | {
        "session": _isolated(session.title),
        "headline": _runs_isolated(board.headline),
        "damaged": bool(session.file.damage),
        "die": dice_name(board.dice) if board.dice else "",
        "routine": [
            {"label": step.label, "die": dice_name(step.dice)}
            for step in board.steps
            if step.offer and step.dice
        ],
        "news": _news(lines, board),
        "former_ids": list(session.steps.former_ids().items()),
        "log": [
            {"spans": _spans(line), "kind": line.kind, "figure": line.figure} for line in lines
        ],
    }


def _isolated(name: str) -> str:
    """A right-to-left name, marked so that it cannot reorder the figures beside it."""
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in name):
        return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return name


def _runs_isolated(text: str) -> str:
    """Isolates right-to-left words that are no player's name, such as a reason or a spell."""
    parts = _ISOLATE.split(text)
    parts[::2] = [_PHRASE.sub(lambda found: _isolated(found[0]), part) for part in parts[::2]]
    return "".join(parts)


def _spans(line: LogLine) -> list[tuple[str, str]]:
    """A note is all its writer's, so it is isolated whole and reads in its own direction."""
    isolate = _isolated if line.kind is LineKind.NOTE else _runs_isolated
    return [(isolate(span.text), span.emphasis) for span in spans_of(line.text)]


def _news(lines: list[LogLine], board: Board) -> list[str]:
    """The big moments since the last roll, such as a game won."""
    since = takewhile(
        lambda line: line.kind not in (LineKind.PLAY, LineKind.MATCH), reversed(lines)
    )
    moments = [str(line.text) for line in since if line.kind is LineKind.MOMENT]
    return [_runs_isolated(text) for text in reversed(moments) if text != board.headline]
