"""The Well's players, as cards where they fit and as a list where they do not."""

from collections.abc import Mapping

from companion.story.board import Board, Seat
from companion.story.wording import face_range
from companion.text import signed
from companion.tui.draw.pieces import label, stacks
from companion.tui.draw.rows import Row, Span, beside, box, exact, shares, size, spread

_NARROWEST_CARD = 13


def players(board: Board, chances: Mapping[str, str], width: int, height: int) -> list[Row]:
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
    name = max(4, min(longest, each - 26))
    head = _entry([Span("")], "faces", [], "chips", "net", "game" * bool(chances), name, each)
    head = [span._replace(role="muted") for span in head]
    rows = [
        _entry(
            [label(seat, aligned=True)],
            face_range(seat.faces),
            stacks(seat.amount, each - name - 25, 1)[0] if each - name > 32 else [],
            str(seat.amount),
            signed(seat.net),
            chances.get(seat.id, ""),
            name,
            each,
        )
        for seat in seats
    ]
    return beside(
        [[head, *rows[i : i + down]] for i in range(0, len(rows), down)], [each] * columns
    )


def _card(seat: Seat, chance: str, width: int, pile: int) -> list[Row]:
    inner = width - 4
    faces = [
        Span("faces " if len(seat.faces) > 1 else "face ", "muted"),
        Span(face_range(seat.faces), "strong"),
    ]
    body = stacks(seat.amount, inner, pile)
    body.append(spread([Span(str(seat.amount), "chip strong")], [Span(chance, "muted")], inner))
    return box(
        [label(seat)],
        [faces, *body],
        [Span(f"net {signed(seat.net)}", "muted")],
        width,
        heavy=seat.asked,
    )


def _entry(
    who: Row, faces: str, pile: Row, chips: str, net: str, chance: str, name: int, width: int
) -> Row:
    left = [
        Span(" "),
        *exact(who, name),
        Span(f" {faces:>5}"),
        Span(f" {chips:>5} ", "chip strong"),
        *pile,
    ]
    return spread(left, [Span(f"{net:>5} {chance:>4} ", "muted")], width)
