"""Arranges the players, the dice, the chart and the log in the room that there is."""

from collections.abc import Callable, Mapping

from companion.entries import Answers
from companion.story import night
from companion.story.board import Board
from companion.story.layout import chart_title, fitted, plot
from companion.table.ledger import Ledger
from companion.tui.draw import duel, well
from companion.tui.draw.pieces import DIE_WIDTH, dice, stacks
from companion.tui.draw.rows import Row, Span, beside, paragraph, spread

WIDE = 120
_LEAST_LOG = 3
_LOOK_BACK = 20


def title(left: str, right: Span, width: int) -> Row:
    return spread(
        [Span(f" {left}", "bar strong")],
        [right._replace(text=f" {right.text} ")],
        width,
        role="bar",
    )


def arrange(
    ledger: Ledger,
    at: int,
    board: Board,
    log: Callable[[int, int], list[Row]],
    width: int,
    height: int,
    *,
    chances: Mapping[str, str] | None = None,
    caption: str = "",
    least_log: int = _LEAST_LOG,
) -> list[Row]:
    """Exactly `height` rows: the table just after entry `at`, with the log below or beside it."""
    if not board.seats:
        return log(width, height)
    wide = width >= WIDE
    left, room = (max(80, width // 2), height) if wide else (width, height - least_log)
    left = min(left, width - 50) if wide else left
    if board.pot is None:
        rows = duel.sides(board, left, room)
    else:
        rows = well.players(board, chances or {}, left, room - 3)
    if room - len(rows) >= (3 if board.pot is not None else 4 if wide else 10):
        rows += [[]] * (room > 20) + _felt(ledger, at, board, caption, left)
    elif board.pot is not None:
        rows.append([Span(f" Pot {board.pot}", "chip strong")])
    if not wide:
        if len(rows) < room and rows[-1] and not any(span.text in ("╰", "┗") for span in rows[-1]):
            rows.append([Span("─" * width, "faint")])
        return (rows + log(width, height - len(rows)))[:height]
    rows += _chart(ledger, at, left, height - len(rows))
    rule = [[Span("│", "faint")]] * height
    return beside([rows[:height], rule, log(width - left - 1, height)], [left, 1, width - left - 1])


def _felt(ledger: Ledger, at: int, board: Board, caption: str, width: int) -> list[Row]:
    """The middle of the table: the dice as they last fell, and the pot."""
    who, thrown = _last_dice(ledger, at)
    half = width // 2
    thrown = thrown[-((half - 10) // DIE_WIDTH) :]
    label: list[Row] = [[Span(" last roll", "muted")], [Span(" " + fitted(who, 10))], []]
    rows = beside([label, dice(thrown)], [12, half - 8]) if thrown else [[], [], []]
    if board.pot is None:
        return rows
    room = width - half - 5
    heading = spread([Span(f"Pot {board.pot}", "chip strong")], [Span(caption, "muted")], room)
    return beside([rows, [heading, *stacks(board.pot, room, 2)]], [half + 4, room])


def _last_dice(ledger: Ledger, at: int) -> tuple[str, list[tuple[int, int]]]:
    for number in range(at, max(0, at - _LOOK_BACK), -1):
        entry = ledger.history[number - 1].entry
        if ledger.frames[number].number != ledger.frames[at].number:
            break
        if isinstance(entry, Answers) and (rolls := [a for a in entry.answers if a.faces]):
            own = [answer for answer in rolls if answer.player == rolls[-1].player]
            own = own[-1:] if rolls[-1].key == "throw" else own
            thrown = [(answer.dice[0], face) for answer in own for face in answer.faces]
            return ledger.frames[-1].roster.name(rolls[-1].player), thrown
    return "", []


def _chart(ledger: Ledger, at: int, width: int, height: int) -> list[Row]:
    chapter = night.chapter_at(ledger.frames, at)
    if chapter is None:
        return []
    chart = night.course(chapter, ledger.frames[-1].roster.name)
    each = min(8, (height - 3) // len(chart.series))
    if each < 1 or all(len(values) < 2 for values in chart.series.values()):
        return []
    rows = [
        [Span(f" {axis}", "muted"), Span(part, "figure")]
        for axis, part in plot(chart, width - 2, each)
    ]
    return [[], *paragraph(chart_title(chart), width, "muted"), *rows]
