"""Arranges the players, the dice, the chart and the log in the room that there is."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from companion.engine.display.board import Board
from companion.engine.display.direction import isolate_words
from companion.reports.layout import chart_title, fitted, plot
from companion.session.open_session import OpenSession
from companion.tui.draw import bars, sheet, stacks
from companion.tui.draw.pieces import DIE_WIDTH, chips, dice
from companion.tui.draw.rows import Row, Span, beside, exact, paragraph, spread

WIDE = 120
_LEAST_LOG = _DICE_ROWS = 3
_FEWEST_STEPS = 16
_RULE = Span("│", "faint")


def title(left: str, right: Span, width: int) -> Row:
    right = replace(right, text=f" {right.text} ")
    return spread([Span(f" {left}", "bar strong")], [right], width, role="bar")


def arrange(
    session: OpenSession,
    at: int,
    board: Board,
    log: Callable[[int, int], list[Row]],
    *,
    width: int,
    height: int,
    chances: Mapping[str, str] | None = None,
    caption: str = "",
    least_log: int = _LEAST_LOG,
) -> list[Row]:
    """Exactly `height` rows: the board just after entry `at`, with the log below or beside it."""
    if not board.seats:
        return log(width, height)
    wide = width >= WIDE
    left, room = (max(80, width // 2), height) if wide else (width, height - least_log)
    left = min(left, width - 50) if wide else left
    if board.gauge == "bar":
        rows = bars.seat_rows(board, left, room)
        dice_need = 4 if wide else 10
    elif board.gauge == "sheet":
        rows, dice_need = sheet.seat_rows(board, left, room // 2 if wide else room - 2), room
    else:
        rows = stacks.seat_rows(board, chances or {}, left, room - _DICE_ROWS)
        dice_need = _DICE_ROWS
    if room - len(rows) >= dice_need:
        if room > 20:
            rows.append([])
        rows += _dice_and_pot(session, at, board, caption, left)
    elif board.pot is not None:
        rows.append([Span(f" Pot {board.pot}", "chip strong")])
    for remark in board.remarks[: max(0, room - len(rows) - 1)]:
        rows.append(exact([Span(f" {remark}", "figure")], left))
    if not wide:
        if len(rows) < room and rows[-1] and not any(span.text in ("╰", "┗") for span in rows[-1]):
            rows.append([Span("─" * width, "faint")])
        return (rows + log(width, height - len(rows)))[:height]
    rows += _chart(session, at, left, height - len(rows))
    # The log's rows already fit their width, and measuring them again would be slow.
    pairs = zip(rows + [[]] * height, log(width - left - 1, height), strict=False)
    return [[*exact(row, left), _RULE, *logged] for row, logged in pairs]


def _dice_and_pot(
    session: OpenSession, at: int, board: Board, caption: str, width: int
) -> list[Row]:
    """The dice as they last fell, and the pot."""
    who, thrown = session.table.last_roll(at)
    half = width // 2
    thrown = thrown[-((half - 10) // DIE_WIDTH) :]
    label: list[Row] = [[Span(" last roll", "muted")], [Span(" " + fitted(who, 10))], []]
    rows = beside([label, dice(thrown)], [12, half - 8]) if thrown else [[], [], []]
    if board.pot is None:
        return rows
    room = width - half - 5
    heading = spread([Span(f"Pot {board.pot}", "chip strong")], [Span(caption, "muted")], room)
    return beside([rows, [heading, *chips(board.pot, room, 2)]], [half + 4, room])


def _chart(session: OpenSession, at: int, width: int, height: int) -> list[Row]:
    results = session.matches.results(at)
    if results is None:
        return []
    chart = results.course_chart(session.table.name_of)
    each = min(8, (height - 3) // max(1, len(chart.series)))
    if each < 1 or all(len(values) < 2 for values in chart.series.values()):
        return []
    # The axis doubles when it is full, so that a new point seldom moves the older ones.
    steps = _FEWEST_STEPS
    while steps < chart.points - 1:
        steps *= 2
    rows = [
        [Span(f" {isolate_words(axis)}", "muted"), Span(part, "figure")]
        for axis, part in plot(chart, width - 2, each, steps)
    ]
    return [[], *paragraph(chart_title(chart), width, "muted"), *rows]
