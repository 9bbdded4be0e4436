"""Dice, stacks of chips, bars and seats' labels."""

from companion.engine.display.board import Seat
from companion.tui.draw.rows import Row, Span

_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("    ●", "     ", "●    "),
    3: ("    ●", "  ●  ", "●    "),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}
_LAYERS = " ⣀⣤⣶⣿"
_MARKS = {"winner": "★", "out": "✗"}
_ROLES = {"winner": "chip strong", "out": "muted"}
DIE_WIDTH = 8


def dice(thrown: list[tuple[int, int]]) -> list[Row]:
    """Three rows that show each (sides, face): pips on a d6, and a numeral on the rest."""
    rows: list[Row] = [[], [], []]
    for sides, face in thrown:
        tile = _PIPS[face] if sides == 6 else ("     ", f"{face:^5}", f"{f'd{sides}':>5}")
        for depth, (row, part) in enumerate(zip(rows, tile, strict=True)):
            row += [
                Span(f" {part} ", "die strong" if depth == 1 and sides != 6 else "die"),
                Span(" "),
            ]
    return rows


def chips(number: int, width: int, height: int) -> list[Row]:
    """Chips in stacks of five (four on a single row); a + where there is no room for more."""
    tall = height >= 5
    each, across = (4 if height == 1 else 5), (3 if tall else 2)
    room = max(1, width // (across + 1))
    piles = [min(each, number - start) for start in range(0, min(number, room * each), each)]
    rows = []
    for level in reversed(range(height)):
        if tall:
            cells = ["▄" if pile > level else " " for pile in piles]
        else:
            cells = [_LAYERS[max(0, min(4, pile - 4 * level))] for pile in piles]
        more = "+" if not level and number > room * each else ""
        rows.append([Span(" ".join(cell * across for cell in cells) + more, "chip")])
    return rows


def bar(seat: Seat, width: int) -> Row:
    """The seat's score against the full one, as a bar and in figures."""
    figure = f" {seat.amount:>{len(str(seat.full))}}/{seat.full}"
    cells = max(1, width - len(figure))
    full = max(0, min(cells, -(-cells * seat.amount // max(1, seat.full))))
    colour = (
        "good" if 2 * seat.amount > seat.full else "warn" if 4 * seat.amount > seat.full else "bad"
    )
    return [Span("█" * full, colour), Span("░" * (cells - full), "faint"), Span(figure, "strong")]


def label(seat: Seat, *, aligned: bool = False) -> Span:
    mark = "▶" if seat.asked else _MARKS.get(seat.role, " " if aligned else "")
    role = "accent strong" if seat.asked else _ROLES.get(seat.role, "strong")
    return Span(f"{mark} {seat.name}" if mark else seat.name, role)
