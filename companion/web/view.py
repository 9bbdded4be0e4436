"""What the page is sent: the same board and log lines that the GM's screen draws."""

from msgspec.structs import asdict, replace

from companion.engine.display.board import Board
from companion.engine.display.direction import isolate_remark, isolate_spans, isolate_words
from companion.engine.display.log import ROLLED_EARLY, LineKind, LogLine, dice_name
from companion.engine.display.styled import MoveName, spans_of
from companion.session.devices.phones import MENDING, Phones
from companion.session.devices.status import change_notice
from companion.session.open_session import OpenSession
from companion.text import listed
from companion.web.model import DieView, LineView, MomentView, RoutineView, TableView

RECENT_ENTRIES = 30
_MOST_DICE, _MOST_LINES = 6, 4
_TOLD = (LineKind.PLAY, LineKind.MOMENT, LineKind.RULING)


def view_of(session: OpenSession, *, reachable: bool = True) -> TableView:
    phones, name = Phones(session), session.table.shown_name
    board, lines = phones.board(name), phones.recent_log(RECENT_ENTRIES, name)
    if session.history.set_aside():
        board = _interrupted(board, MENDING)
    return TableView(
        **asdict(
            replace(board, headline=isolate_words(board.headline), doing=isolate_words(board.doing))
        ),
        session=isolate_remark(session.title),
        damaged=bool(session.file.damage),
        die=dice_name(board.dice) if board.dice else "",
        routine=[
            RoutineView(s.label, dice_name(s.dice)) for s in board.steps if s.offer and s.dice
        ],
        moment=_moment(session, board),
        early=f"{ROLLED_EARLY}: {listed(board.held)}" if board.held else "",
        reachable=reachable,
        former_ids=list(session.steps.former_ids().items()),
        log=list(map(_line_view, lines)),
    )


def _line_view(line: LogLine) -> LineView:
    return LineView(_spans(line), line.kind, line.figure)


def _interrupted(board: Board, why: str) -> Board:
    """The board with nobody asked for anything."""
    seats = tuple(replace(seat, asked=False) for seat in board.seats)
    return replace(board, interruption=why, seats=seats, asked=(), dice=(), offers=(), steps=())


def _spans(line: LogLine) -> list[tuple[str, str]]:
    """A note is all its writer's, so it is isolated whole and reads in its own direction."""
    text = isolate_remark(str(line.text)) if line.kind is LineKind.NOTE else line.text
    return [(span.text, span.emphasis) for span in spans_of(isolate_spans(text))]


def _dice_in(line: LogLine) -> list[MoveName]:
    return [span.move for span in spans_of(line.text) if span.move and span.move.face]


def _moment(session: OpenSession, board: Board) -> MomentView:
    """The last entry of the match that rolled or scored, with all that has come of it since."""
    lines: list[LogLine] = []
    for number in range(session.entries, max(0, session.entries - RECENT_ENTRIES), -1):
        own = session.table.log(number)
        if any(line.kind is LineKind.MATCH for line in own):
            break
        lines[:0] = own
        scored = board.gauge == "sheet"
        if any(_dice_in(line) or (scored and line.figure) for line in own):
            break
    told = _worth_showing(lines, board)
    dice = [move for line in told for move in _dice_in(line)][-_MOST_DICE:]
    return MomentView(
        notice=isolate_words(change_notice(session)),
        dice=[DieView(session.table.shown_name(die.player), die.sides, die.face) for die in dice],
        lines=list(map(_line_view, told[-_MOST_LINES:])),
    )


def _worth_showing(lines: list[LogLine], board: Board) -> list[LogLine]:
    """A heading is news only if its turn passed with no roll, as when someone is stunned."""
    told = []
    for place, line in enumerate(lines):
        later = lines[place + 1 :]
        if line.kind is LineKind.HEADING:
            shown = not any(map(_dice_in, later)) and any(n.kind is line.kind for n in later)
        elif line.kind is LineKind.PENDING:
            shown = bool(_dice_in(line))
        else:
            shown = line.kind in _TOLD and str(line.text) != board.headline
        told += [line] if shown else []
    return told
