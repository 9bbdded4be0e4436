"""Seats whose scores are a sheet: a column for each side, and a row for each round."""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.engine.display.board import Board, Seat
from companion.reports.layout import fitted, padded
from companion.text import sentence
from companion.tui.draw.pieces import label
from companion.tui.draw.rows import Row, Span

_LABEL, _NARROWEST, _WIDEST = 7, 9, 16


def seat_rows(board: Board, width: int, height: int) -> list[Row]:
    """Sides that do not fit across go on in a second table. The earliest rounds give way."""
    tables = -(-len(board.seats) // max(1, (width - _LABEL) // _NARROWEST))
    across = -(-len(board.seats) // tables)
    column = min(_WIDEST, (width - _LABEL - 1) // across)
    return [
        row
        for start in range(0, len(board.seats), across)
        for row in _table(board, slice(start, start + across), column, height // tables)
    ]


def _table(board: Board, columns: slice, column: int, height: int) -> list[Row]:
    def line(title: str, cells: Iterable[Span]) -> Row:
        texts = (
            replace(cell, text=str(padded(fitted(cell.text, column - 1), column, right=True)))
            for cell in cells
        )
        return [Span(f" {title:{_LABEL - 1}}", "muted"), *texts]

    seats = board.seats[columns]
    totals = (
        Span(
            f"{'★' if seat.role == 'leading' else ''}{seat.amount:,}".replace("-", "−"), _role(seat)
        )
        for seat in seats
    )
    foot = [line("Total", totals)]
    for place, (title, _) in enumerate(seats[0].details if height > 4 else ()):
        foot.append(
            line(sentence(title), (Span(seat.details[place][1], "muted") for seat in seats))
        )
    if height > 5:
        foot.insert(0, [Span(" " + "─" * (_LABEL - 1 + column * len(seats)), "faint")])
    shown = board.rows[max(0, len(board.rows) - (height - len(foot) - 1)) :]
    rounds = [
        line(number, (Span(cell or "·") for cell in cells[columns])) for number, *cells in shown
    ]
    return [line("Round", map(label, seats)), *rounds, *foot]


def _role(seat: Seat) -> str:
    return {"leading": "chip strong", "winner": "chip strong", "out": "muted"}.get(
        seat.role, "strong"
    )
