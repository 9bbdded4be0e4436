"""The numbered log. Only the entries on view are put into words, however long the night."""

from functools import lru_cache

from companion.story.layout import width_of, wrap
from companion.story.line import Kind, Line, plain
from companion.table.ledger import Ledger
from companion.tui.draw.rows import Row, Span, exact, spans, spread

_LOOKS = {
    Kind.SETUP: ("", "muted"),
    Kind.ASIDE: ("", "muted"),
    Kind.MOMENT: ("★ ", "chip"),
    Kind.RULING: ("GM: ", "warn"),
    Kind.NOTE: ("✎ ", "note"),
    Kind.WARNING: ("! ", "warn"),
}


def entry_rows(ledger: Ledger, number: int, width: int, *, chosen: bool = False) -> list[Row]:
    gutter = max(2, len(str(len(ledger.history)))) + 1
    return _rows(tuple(ledger.lines(number)), number, gutter, width, chosen)


@lru_cache(maxsize=512)
def _rows(lines: tuple[Line, ...], number: int, gutter: int, width: int, chosen: bool) -> list[Row]:
    rows = [row for line in lines for row in _line(line, width - gutter - 3)]
    mark, action = "▶" if chosen else " ", f"history {number}"
    return [
        [
            Span(f"{'' if depth else number:>{gutter}}", "cursor" if chosen else "muted", action),
            Span(f"{mark} ", "accent"),
            *(span._replace(action=action) for span in row),
        ]
        for depth, row in enumerate(rows or [[]])
    ]


def _line(line: Line, width: int) -> list[Row]:
    if line.kind in (Kind.MATCH, Kind.HEADING):
        rule, role = ("═", "strong") if line.kind is Kind.MATCH else ("─", "muted")
        return [
            exact(
                [Span(f"{rule * 2} ", "faint"), Span(plain(line.text) + " ", role)],
                width,
                rule,
                "faint",
            )
        ]
    sign, role = _LOOKS.get(line.kind, ("", ""))
    texts = wrap(sign + line.text, width)
    rows = [spans(text, role) for text in texts]
    if line.figure:
        if width_of(texts[-1]) + width_of(line.figure) + 2 > width:
            rows.append([])
        rows[-1] = spread(
            rows[-1], exact([Span(line.figure, "figure")], min(width, width_of(line.figure))), width
        )
    return rows


def ending_at(ledger: Ledger, last: int, width: int, height: int) -> list[Row]:
    """Exactly `height` rows, the lowest of them entry `last`'s."""
    rows: list[Row] = []
    while last > 0 and len(rows) < height:
        own = entry_rows(ledger, last, width)
        shown = own[len(rows) - height :]
        # An entry whose top has scrolled away still shows its number.
        rows[:0] = [[own[0][0], *shown[0][1:]], *shown[1:]]
        last -= 1
    return [[]] * (height - len(rows)) + rows


def around(ledger: Ledger, chosen: int, width: int, height: int) -> list[Row]:
    """Exactly `height` rows, with entry `chosen` marked and as near the middle as may be."""
    own = entry_rows(ledger, chosen, width, chosen=True)[:height]
    below: list[Row] = []
    following = chosen + 1
    while following <= len(ledger.history) and len(below) < height:
        below += entry_rows(ledger, following, width)
        following += 1
    above = [row for row in ending_at(ledger, chosen - 1, width, height) if row]
    room = height - len(own)
    kept = min(len(above), max(room // 2, room - len(below)))
    return (above[len(above) - kept :] + own + below + [[]] * height)[:height]
