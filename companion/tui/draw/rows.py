"""Rows of styled spans. Text in a span is never parsed, so nothing can act as markup."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cached_cell_len

from companion.engine.display.direction import isolate_words
from companion.engine.display.styled import Prose, spans_of
from companion.reports.layout import fitted, wrap
from companion.tui.actions import Action


class Span(Struct, frozen=True):
    """`role` names styles of the theme, and a click on the span runs `action`."""

    text: str
    role: str = ""
    action: Action | None = None


Row = list[Span]
# A key, its label, and what a click on it does.
Hint = tuple[str, str, Action | None]


def size(row: Iterable[Span]) -> int:
    return sum([cached_cell_len(span.text) for span in row])


def spans(text: Prose, role: str = "", number: int = 0) -> Row:
    """`text` as a row, with its strong parts in bold. In entry `number`, moves can be picked."""
    return [
        Span(
            isolate_words(span.text),
            f"{role} strong" if span.emphasis == "strong" else role,
            Action("pick_move", (number, span.move)) if number and span.move else None,
        )
        for span in spans_of(text)
        if span.text
    ]


def _isolated(span: Span) -> Span:
    text = isolate_words(span.text)
    return span if text == span.text else replace(span, text=text)


def paragraph(text: Prose, width: int, role: str = "", indent: str = " ") -> list[Row]:
    return [spans(indent + row, role) for row in wrap(text, width - len(indent) - 1)]


def exact(row: Iterable[Span], width: int, fill: str = " ", role: str = "") -> Row:
    """`row`, cut or filled to exactly `width` cells."""
    kept: Row = []
    for span in row:
        cells = cached_cell_len(span.text)
        if cells > width:
            span = _isolated(replace(span, text=fitted(span.text, width)))
            return [*kept, span, Span(fill * (width - cached_cell_len(span.text)), role)]
        kept.append(_isolated(span))
        width -= cells
    return [*kept, Span(fill * width, role)] if width else kept


def spread(left: Row, right: Row, width: int, role: str = "") -> Row:
    """`left` and `right` at the two ends of a row. `left` gives way."""
    return exact(left, max(0, width - size(right)), role=role) + right


def centred(row: Row, width: int, role: str = "") -> Row:
    return exact([Span(" " * ((width - size(row)) // 2), role), *row], width, role=role)


def flow(items: Iterable[Row], width: int, gap: str = "  ") -> list[Row]:
    """Items side by side, on as many rows as they need."""
    rows: list[Row] = []
    for given in items:
        item = list(map(_isolated, given))
        if rows and size(rows[-1]) + len(gap) + size(item) <= width:
            rows[-1] += [Span(gap, "muted"), *item]
        elif len(item) == 1:
            parts = wrap(given[0].text, width)
            rows += [[_isolated(replace(given[0], text=part))] for part in parts]
        else:
            rows.append(item)
    return rows


def beside(blocks: Sequence[Sequence[Row]], widths: Sequence[int]) -> list[Row]:
    empty: Row = []
    return [
        [span for part, width in zip(parts, widths, strict=False) for span in exact(part, width)]
        for parts in zip_longest(*blocks, fillvalue=empty)
    ]


def shares(width: int, parts: int) -> list[int]:
    return [width * (i + 1) // parts - width * i // parts for i in range(parts)]


def box(title: Row, body: Sequence[Row], foot: Row, width: int, *, heavy: bool) -> list[Row]:
    """A card. The one being asked has a heavy border, which shows without colour."""
    top, across, side, bottom = ("┏┓", "━", "┃", "┗┛") if heavy else ("╭╮", "─", "│", "╰╯")
    edge, inner = "accent" if heavy else "faint", width - 2

    def ruled(ends: str, label: Row) -> Row:
        label = [Span(" "), *exact(label, min(size(label), inner - 2)), Span(" ")] if label else []
        return [Span(ends[0], edge), *exact(label, inner, across, edge), Span(ends[1], edge)]

    rows = [[Span(side + " ", edge), *exact(r, inner - 2), Span(" " + side, edge)] for r in body]
    return [ruled(top, title), *rows, ruled(bottom, foot)]


def keys(*hints: Hint) -> Row:
    """A row of clickable hints. One with no action is dimmed, and one with no label is a button."""
    row = []
    for key, label, action in hints:
        if label:
            row += [Span(f" {key}", "accent strong" if action else "faint", action)]
            row += [Span(f" {label} ", "" if action else "faint", action)]
        else:
            row += [Span(" "), Span(key, "button", action), Span(" ")]
    return row
