"""What the page is sent: the same board and log lines that the GM's screen draws."""

from itertools import takewhile

from msgspec.structs import asdict, replace

from companion.engine.display.board import Board
from companion.engine.display.direction import isolate_remark, isolate_spans, isolate_words
from companion.engine.display.log import LineKind, LogLine, Names, dice_name
from companion.engine.display.styled import spans_of
from companion.session.devices.phones import MENDING, Phones
from companion.session.open_session import OpenSession
from companion.web.model import LineView, RoutineView, TableView

RECENT_ENTRIES = 30


def view_of(session: OpenSession) -> TableView:
    phones, name = Phones(session), session.table.shown_name
    board, lines = phones.board(name), phones.recent_log(RECENT_ENTRIES, name)
    if session.history.set_aside():
        board = _interrupted(board, MENDING)
    return TableView(
        **asdict(replace(board, headline=isolate_words(board.headline))),
        session=isolate_remark(session.title),
        damaged=bool(session.file.damage),
        die=dice_name(board.dice) if board.dice else "",
        routine=[
            RoutineView(s.label, dice_name(s.dice)) for s in board.steps if s.offer and s.dice
        ],
        news=[] if board.interruption else _news(phones, name, board),
        former_ids=list(session.steps.former_ids().items()),
        log=list(map(_line_view, lines)),
        result=_result(lines),
    )


def _line_view(line: LogLine) -> LineView:
    return LineView(_spans(line), line.kind, line.figure)


def _result(lines: list[LogLine]) -> LineView | None:
    of_match = takewhile(lambda line: line.kind is not LineKind.MATCH, reversed(lines))
    moved = (line for line in of_match if line.figure and line.kind is LineKind.PLAY)
    return next(map(_line_view, moved), None)


def _interrupted(board: Board, why: str) -> Board:
    """The board with nobody asked for anything."""
    seats = tuple(replace(seat, asked=False) for seat in board.seats)
    return replace(board, interruption=why, seats=seats, asked=(), dice=(), offers=(), steps=())


def _spans(line: LogLine) -> list[tuple[str, str]]:
    """A note is all its writer's, so it is isolated whole and reads in its own direction."""
    text = isolate_remark(str(line.text)) if line.kind is LineKind.NOTE else line.text
    return [(span.text, span.emphasis) for span in spans_of(isolate_spans(text))]


def _news(phones: Phones, name: Names, board: Board) -> list[str]:
    """The big moments of the last roll and since, such as a game won.

    The roll's whole entry counts, since it may go on to start the next turn, as when a Vampyre
    feeds straight after a knock-out.
    """
    for entries in range(1, RECENT_ENTRIES + 1):
        lines = phones.recent_log(entries, name)
        if any(line.kind in (LineKind.PLAY, LineKind.MATCH) for line in lines):
            break
    since = takewhile(lambda line: line.kind is not LineKind.MATCH, reversed(lines))
    moments = [str(line.text) for line in since if line.kind is LineKind.MOMENT]
    return [isolate_words(text) for text in reversed(moments) if text != board.headline]
