"""Seats whose score is a bar, in the richest form that fits: cards, rows, or some of the rows."""

from functools import partial

from companion.engine.display.board import Board, Seat, Sheet
from companion.tui.actions import saying
from companion.tui.draw.pieces import bar, label
from companion.tui.draw.rows import Row, Span, beside, box, exact, flow, shares, size, spread

_NARROWEST_CARD, _TALL = 39, 18


def seat_rows(board: Board, width: int, height: int) -> list[Row]:
    seats = board.seats
    across = max(1, min(len(seats), width // _NARROWEST_CARD))
    # On a short screen cards would come and go with the length of the question, so only one
    # row of single players gets them there.
    roomy = height >= _TALL or (across == len(seats) and len(seats[0].sheets) <= 1)
    if roomy and len(cards := _cards(seats, width, across)) <= height:
        return cards
    name = min(max(size([label(seat, aligned=True)]) for seat in seats), width // 5)
    brief = height < _TALL and (len(seats) > 2 or sum(len(seat.sheets) for seat in seats) > 4)
    blocks = [_rows(seat, name, width, brief=brief) for seat in seats]
    # Those who are out lose their details first, then onlookers, and the one being asked last.
    order = sorted(range(len(seats)), key=lambda i: (seats[i].asked, _rank(seats[i]), -i))
    for index in order:
        if sum(map(len, blocks)) > height and not (seats[index].asked and height > 6):
            blocks[index] = blocks[index][:1]
    hidden = 0
    for index in order[:-1]:
        if sum(map(len, blocks)) + bool(hidden) > height:
            blocks[index], hidden = [], hidden + 1
    rows = [row for block in blocks for row in block]
    if hidden:
        rows.append([Span(f"   and {hidden} more: type sheets", "muted", saying("sheets"))])
    return rows


def _rank(seat: Seat) -> int:
    return {"out": 0, "": 1}.get(seat.role, 2)


def _stats(sheet: Sheet) -> Row:
    row: Row = []
    for stat, value in sheet.stats:
        row += [Span(f" {stat} " if row else f"{stat} ", "muted"), Span(str(value), "strong")]
    return row


def _conditions(sheet: Sheet) -> list[Row]:
    return [[Span(f"◆ {condition}", "warn")] for condition in sheet.conditions]


def _unavailable(sheet: Sheet) -> list[Row]:
    return [[Span(f"✗ {what}: {why}", "muted")] for what, why in sheet.unavailable()]


def _details(sheet: Sheet) -> list[Row]:
    ready = [[Span(s.name, "accent" if s.offered else "")] for s in sheet.skills if not s.reason]
    return _conditions(sheet) + ready + _unavailable(sheet)


def _brief_details(seat: Seat, sheet: Sheet) -> list[Row]:
    """What is ready goes without saying, since the question offers it."""
    return _conditions(sheet) + (_unavailable(sheet) if seat.role else [])


def _standing(seat: Seat) -> str:
    return " · ".join(filter(None, (seat.role, *map(" ".join, seat.details))))


def _cards(seats: tuple[Seat, ...], width: int, across: int) -> list[Row]:
    widths, rows = shares(width, across), []
    for start in range(0, len(seats), across):
        group = list(zip(seats[start : start + across], widths, strict=False))
        bodies = [_body(seat, each - 4) for seat, each in group]
        depth = max(1 + 3 * len(seats[0].sheets), *map(len, bodies))
        cards = [
            box(
                [label(seat)],
                body + [[]] * (depth - len(body)),
                [Span(text, "muted") for text in filter(None, [_standing(seat)])],
                each,
                heavy=seat.asked,
            )
            for (seat, each), body in zip(group, bodies, strict=True)
        ]
        rows += beside(cards, widths)
    return rows


def _body(seat: Seat, width: int) -> list[Row]:
    rows = [bar(seat, width)]
    for sheet in seat.sheets:
        room = max(4, width - size(_stats(sheet)) - len(sheet.build) - 2)
        who = [Span(sheet.name, "strong")] if len(seat.sheets) > 1 else []
        who = [*exact(who, min(size(who), room)), Span(" ")] if who else []
        rows.append(spread([*who, Span(sheet.build)], [Span(" "), *_stats(sheet)], width))
        rows += flow(_details(sheet), width) if seat.role != "out" else []
    return rows


def _rows(seat: Seat, name: int, width: int, *, brief: bool) -> list[Row]:
    details = partial(_brief_details, seat) if brief else _details
    head = [Span(" "), *exact([label(seat, aligned=True)], name), Span(" ")]
    head += [*bar(seat, min(30, width - name - 46)), Span("  ")]
    lines: list[list[Row]] = []
    if len(seat.sheets) != 1:
        rows = [[*head, Span(_standing(seat), "muted")]]
        for sheet in seat.sheets:
            who = [Span(sheet.name, "strong")]
            who = [*exact(who, min(size(who), name)), Span(f" {sheet.build} "), *_stats(sheet)]
            lines.append([who, *details(sheet)])
    else:
        (sheet,) = seat.sheets
        fate = Span(f" {seat.role if seat.role in ('out', 'winner') else '':>6} ", "muted")
        rows = [spread([*head, Span(sheet.build)], [*_stats(sheet), fate], width)]
        lines.append(details(sheet))
    for items in lines if seat.role != "out" else []:
        flowed = flow(items, width - 6)
        rows += [[Span(" " * (5 if depth else 3)), *row] for depth, row in enumerate(flowed)]
    return rows
