"""The numbered log. Only the entries on view are put into words, however long the night."""

from functools import lru_cache

from msgspec.structs import replace

from companion.engine.display.direction import isolate_remark
from companion.engine.display.log import LineKind, LogLine
from companion.reports.layout import width_of, wrap
from companion.session.open_session import OpenSession
from companion.tui.actions import Action
from companion.tui.draw.rows import Row, Span, exact, spans, spread

# Follows the number of an entry that came from a phone.
PHONE = "☎"
# From this many rows, half a log is still enough to follow a turn.
_TALL = 20
_SIGNS_AND_ROLES = {
    LineKind.SETUP: ("", "muted"),
    LineKind.ASIDE: ("", "muted"),
    LineKind.MOMENT: ("★ ", "chip"),
    LineKind.RULING: ("GM: ", "warn"),
    LineKind.NOTE: ("✎ ", "note"),
    LineKind.WARNING: ("! ", "warn"),
}


def entry_rows(session: OpenSession, number: int, width: int, *, chosen: bool = False) -> list[Row]:
    mark = "▶" if chosen else PHONE if session.steps.is_from_phone(number) else " "
    gutter = max(2, len(str(session.entries))) + 1
    return _rows(tuple(session.table.log(number)), number, gutter, width, mark)


@lru_cache(maxsize=512)
def _rows(lines: tuple[LogLine, ...], number: int, gutter: int, width: int, mark: str) -> list[Row]:
    rows = [row for line in lines for row in _line(line, number, width - gutter - 3)]
    chosen, action = mark == "▶", Action("history", (number,))
    return [
        [
            Span(f"{'' if depth else number:>{gutter}}", "cursor" if chosen else "muted", action),
            Span(f"{mark if chosen or not depth else ' '} ", "accent"),
            *(replace(span, action=span.action or action) for span in row),
        ]
        for depth, row in enumerate(rows or [[]])
    ]


def _line(line: LogLine, number: int, width: int) -> list[Row]:
    if line.kind in (LineKind.MATCH, LineKind.HEADING):
        rule, role = ("═", "strong") if line.kind is LineKind.MATCH else ("─", "muted")
        heading = [Span(f"{rule * 2} ", "faint"), Span(f"{line.text} ", role)]
        return [exact(heading, width, rule, "faint")]
    sign, role = _SIGNS_AND_ROLES.get(line.kind, ("", ""))
    texts = wrap(sign + line.text, width)
    if line.kind is LineKind.NOTE:
        first, *rest = map(str, texts)
        texts = [sign + isolate_remark(first[len(sign) :]), *map(isolate_remark, rest)]
    rows = [spans(text, role, number) for text in texts]
    if line.figure:
        if width_of(texts[-1]) + width_of(line.figure) + 2 > width:
            rows.append([])
        figure = exact([Span(line.figure, "figure")], min(width, width_of(line.figure)))
        rows[-1] = spread(rows[-1], figure, width)
    return rows


def ending_at(session: OpenSession, last: int, width: int, height: int) -> list[Row]:
    """Exactly `height` rows, the lowest of them entry `last`'s."""
    rows: list[Row] = []
    while last > 0 and len(rows) < height:
        rows[:0] = entry_rows(session, last, width)[len(rows) - height :]
        last -= 1
    return [[]] * (height - len(rows)) + rows


class GrowingLog:
    """The newest entries. A tall log grows downward, and moves up half a page at a time.

    So an entry repaints its own rows, and not every row above it.
    """

    def __init__(self, session: OpenSession) -> None:
        self._session = session
        # The entry in the top row.
        self._first = 1

    def rows(self, last: int, width: int, height: int) -> list[Row]:
        """Exactly `height` rows, with entry `last` the lowest of them to hold anything."""
        if height < _TALL:
            return ending_at(self._session, last, width, height)
        first, rows = self._back_from(last, self._first, width, height)
        overflowing, nearly_undone = first > self._first, len(rows) < height // 4
        if overflowing or nearly_undone:
            first, rows = self._back_from(last, 1, width, height // 2)
        self._first = first
        if not rows:
            return ending_at(self._session, last, width, height)
        return rows + [[]] * (height - len(rows))

    def _back_from(self, last: int, stop: int, width: int, height: int) -> tuple[int, list[Row]]:
        """The whole entries that fit, back to `stop`: the first one's number, and their rows."""
        rows: list[Row] = []
        for number in range(last, stop - 1, -1):
            own = entry_rows(self._session, number, width)
            if len(rows) + len(own) > height:
                return number + 1, rows
            rows[:0] = own
        return stop, rows


def around(session: OpenSession, chosen: int, width: int, height: int) -> list[Row]:
    """Exactly `height` rows, with entry `chosen` marked and as near the middle as may be."""
    own = entry_rows(session, chosen, width, chosen=True)[:height]
    below: list[Row] = []
    following = chosen + 1
    while following <= session.entries and len(below) < height:
        below += entry_rows(session, following, width)
        following += 1
    above = [row for row in ending_at(session, chosen - 1, width, height) if row]
    room = height - len(own)
    kept = min(len(above), max(room // 2, room - len(below)))
    return (above[len(above) - kept :] + own + below + [[]] * height)[:height]
