"""Seats whose score is stacks of chips: as cards where they fit, and otherwise as a list."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.engine.display.board import Board, Seat
from companion.tui.draw.pieces import chips, label
from companion.tui.draw.rows import Row, Span, beside, box, exact, shares, size, spread

_NARROWEST_CARD = 18
# In a list: the width of all but the name and the pile, and what each later detail adds to it.
_FIXED_COLUMNS, _DETAIL_COLUMN = 22, 10


def seat_rows(board: Board, chances: Mapping[str, str], width: int, height: int) -> list[Row]:
    seats = board.seats
    longest = max(size([label(seat, aligned=True)]) for seat in seats)
    tall = height >= 20
    for lines in (1, 2) if tall else (1,):
        across = -(-len(seats) // lines)
        if width // across >= max(_NARROWEST_CARD, longest + 4):
            widths, pile = shares(width, across), 5 if height >= 10 * lines + 6 else 2
            cards = [
                _card(seat, chances.get(seat.id, ""), widths[i % across], pile)
                for i, seat in enumerate(seats)
            ]
            groups = (cards[i : i + across] for i in range(0, len(cards), across))
            return [row for group in groups for row in beside(group, widths)]
    columns = 1 if len(seats) < height - 3 else 2
    each, down = width // columns, -(-len(seats) // columns)
    name = max(4, min(longest, each - _FIXED_COLUMNS - _DETAIL_COLUMN))
    headers = [title for title, _ in seats[0].details]
    head = _list_row(exact([], name), board.unit, headers, [], "wins" if chances else "", each)
    head = [replace(span, role="muted") for span in head]
    room = each - name - _FIXED_COLUMNS - _DETAIL_COLUMN * len(headers[1:])
    rows = [
        _list_row(
            who=exact([label(seat, aligned=True)], name),
            amount=str(seat.amount),
            details=[value for _, value in seat.details],
            pile=_pile_and_change(seat, room),
            chance=chances.get(seat.id, ""),
            width=each,
        )
        for seat in seats
    ]
    return beside(
        [[head, *rows[i : i + down]] for i in range(0, len(rows), down)], [each] * columns
    )


def _card(seat: Seat, chance: str, width: int, pile: int) -> list[Row]:
    inner = width - 4
    body = [[Span(f"{name} ", "muted"), Span(value, "strong")] for name, value in seat.details[:1]]
    body = [spread(row, [Span(chance, "muted")], inner) for row in body]
    body += chips(seat.amount, inner, pile)
    amount, change = Span(str(seat.amount), "chip strong"), Span(seat.change, "warn strong")
    body.append(spread([amount], [change], inner))
    foot = " · ".join(map(" ".join, seat.details[1:]))
    return box([label(seat)], body, [Span(foot, "muted")] if foot else [], width, heavy=seat.asked)


def _pile_and_change(seat: Seat, width: int) -> Row:
    """The pile gives way."""
    change = f" {seat.change}" if 0 < len(seat.change) < width else ""
    pile = chips(seat.amount, width - len(change), 1)[0] if width - len(change) > 4 else []
    return [*pile, Span(change, "warn strong")]


def _list_row(who: Row, amount: str, details: list[str], pile: Row, chance: str, width: int) -> Row:
    """The first detail stands by the name, and the others at the right."""
    first = "".join(f" {detail:>7}" for detail in details[:1])
    rest = "".join(f"{detail:>9} " for detail in details[1:])
    left = [Span(" "), *who, Span(first), Span(f" {amount:>5} ", "chip strong"), *pile]
    return spread(left, [Span(f"{rest}{chance:>4} ", "muted")], width)
