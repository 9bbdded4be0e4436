"""Sets text in a fixed number of terminal cells."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import overload

from msgspec.structs import replace
from rich.cells import cell_len, chop_cells, set_cell_size

from companion.engine.display.direction import isolate_spans
from companion.engine.display.document import (
    Block,
    Bullets,
    Chart,
    Drawing,
    EndOfFold,
    Fold,
    Grid,
    Heading,
)
from companion.engine.display.styled import Prose, Styled, joined, strong
from companion.text import count

_DOTS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))
_BRAILLE = " " + "".join(chr(0x2800 + dots) for dots in range(1, 256))
EIGHTHS = " ▁▂▃▄▅▆▇█"

# A number that ends the text stays with the word before it.
_WORD = re.compile(r"[^ ]+(?: [0-9]{1,4}$)?")


def width_of(text: Prose) -> int:
    return cell_len(str(text))


def fitted(text: str, width: int) -> str:
    """`text`, cut with an ellipsis if it is wider than `width`."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def padded(text: Prose, width: int, *, right: bool = False) -> Prose:
    gap = " " * (width - width_of(text))
    return gap + text if right else text + gap


@overload
def wrap(text: str, width: int) -> list[str]: ...
@overload
def wrap(text: Prose, width: int) -> list[Prose]: ...
def wrap(text: Prose, width: int) -> list[str] | list[Prose]:
    """Rows of at most `width` cells, broken at spaces where that is possible."""
    plain, width = str(text), max(width, 2)
    if cell_len(plain) <= width:
        return [text]
    rows = _row_bounds(plain, width)
    if isinstance(text, str):
        return [text[start:stop] for start, stop in rows]
    sliced: list[Prose] = [_slice(text, start, stop) for start, stop in rows]
    return sliced


def _row_bounds(text: str, width: int) -> list[tuple[int, int]]:
    rows: list[tuple[int, int]] = []
    used = 0
    for word in _WORD.finditer(text):
        start = word.start()
        for piece in chop_cells(word[0], width) if cell_len(word[0]) > width else [word[0]]:
            stop, size = start + len(piece), cell_len(piece)
            if rows and used + (gap := start - rows[-1][1]) + size <= width:
                rows[-1], used = (rows[-1][0], stop), used + gap + size
            else:
                rows.append((start, stop))
                used = size
            start = stop
    return rows or [(0, 0)]


def _slice(text: Styled, start: int, stop: int) -> Styled:
    spans, offset = [], 0
    for span in text.spans:
        if part := span.text[max(0, start - offset) : max(0, stop - offset)]:
            spans.append(replace(span, text=part))
        offset += len(span.text)
    return Styled(tuple(spans))


def resampled(values: Sequence[int], points: int) -> list[int]:
    """`points` evenly spaced values, the first and last among them."""
    if points < 2:
        return [values[-1]]
    return [values[round(i * (len(values) - 1) / (points - 1))] for i in range(points)]


def columns(values: Iterable[int], top: int, height: int) -> list[str]:
    """Bars `height` rows tall, top row first. Anything above zero shows."""
    levels = [max(value > 0, round(8 * height * value / max(top, 1))) for value in values]
    return [
        "".join(EIGHTHS[max(0, min(8, level - 8 * row))] for level in levels)
        for row in reversed(range(height))
    ]


@lru_cache(maxsize=64)
def curve(values: tuple[int, ...], top: int, width: int, height: int, steps: int) -> list[str]:
    """A line through `values`, from 0 to `top`, in Braille dots: two across and four up a cell.

    The full width stands for `steps` steps, and the rows stop where the values do.
    """
    cells, last = [[0] * width for _ in range(height)], None
    for x in range(2 * width):
        place = min(len(values) - 1, x * steps / max(1, 2 * width - 1))
        left, right = values[int(place)], values[min(int(place) + 1, len(values) - 1)]
        y = round((left + (right - left) * (place % 1)) * (4 * height - 1) / max(top, 1))
        for level in range(min(y, y if last is None else last + 1), max(y, (last or 0) - 1) + 1):
            cells[height - 1 - level // 4][x // 2] |= _DOTS[x % 2][level % 4]
        last = y
        if steps and place == len(values) - 1:
            cells = [row[: x // 2 + 1] for row in cells]
            break
    return ["".join([_BRAILLE[dots] for dots in row]) for row in cells]


def plot(chart: Chart, width: int, height: int, steps: int = 0) -> list[tuple[str, str]]:
    """A panel of `height` rows for each series, so that no line is told apart by colour.

    Each row is its label and its part of the curve. `steps` leaves room for a chart to grow into.
    """
    bottom, top = _bounds(chart)
    gutter = min(16, max(map(cell_len, chart.series)))
    edge = max(len(str(top)), len(str(bottom))) + 1
    rows = []
    for name, values in chart.series.items():
        raised = tuple(value - bottom for value in values)
        level = round(raised[-1] * (4 * height - 1) / max(top - bottom, 1)) // 4
        room = max(1, width - gutter - edge - 2)
        parts = curve(raised, top - bottom, room, height, max(steps, len(values) - 1))
        for depth, part in enumerate(parts):
            label = padded(fitted("" if depth else name, gutter), gutter)
            now = f" {values[-1]}" if depth == height - 1 - level else ""
            rows.append((f"{label!s} {'└' if depth == height - 1 else '│'}", (part + now).rstrip()))
    return rows


def _bounds(chart: Chart) -> tuple[int, int]:
    """The lowest and highest value on the chart's scale, which always holds 0."""
    lines = chart.series.values()
    return min(0, *map(min, lines)), max(0, *map(max, lines))


def chart_title(chart: Chart) -> str:
    (bottom, top), step = _bounds(chart), chart.step.lower()
    steps = count(chart.points - 1, step, f"{step}es" if step.endswith("ch") else "")
    return f"{chart.title} over {steps}, from {bottom} to {top}"


def rows_of(blocks: Iterable[Block], width: int) -> list[Prose]:
    """The page as rows of at most `width` cells."""
    rows: list[Prose] = []
    after_heading = True
    for block in blocks:
        if not after_heading:
            rows.append("")
        rows += map(isolate_spans, _block(block, width))
        after_heading = isinstance(block, Heading) and block.level > 1
    return rows


def text_of(blocks: Iterable[Block], width: int = 80) -> str:
    return "\n".join(str(row).rstrip() for row in rows_of(blocks, width))


def _block(block: Block, width: int) -> Sequence[Prose]:
    if isinstance(block, Heading):
        rule = ["─" * min(width, width_of(block.text))] if block.level < 3 else []
        return [*wrap(strong(block.text), width), *rule]
    if isinstance(block, Bullets):
        wrapped = (wrap(item, width - 2) for item in block.items)
        return [("  " if i else "• ") + row for item in wrapped for i, row in enumerate(item)]
    if isinstance(block, Grid):
        return _grid(block, width)
    if isinstance(block, Drawing):
        return block.rows
    if isinstance(block, Fold | EndOfFold):
        return []
    if isinstance(block, Chart):
        panels = plot(block, width, max(2, 18 // len(block.series)))
        return [strong(chart_title(block)), *map("".join, panels)]
    return wrap(block.text, width)


def _grid(grid: Grid, width: int) -> list[Prose]:
    table = list(grid.rows)
    if any(grid.headers):
        table.insert(0, list(map(strong, grid.titles)))
    widths = [max((width_of(row[i]) for row in table), default=0) for i in range(len(grid.headers))]
    while sum(widths) + 2 * (len(widths) - 1) > width and max(widths) > 4:
        widths[widths.index(max(widths))] -= 1
    rows: list[Prose] = []
    for row in table:
        cells = [wrap(cell, size) for cell, size in zip(row, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=""):
            columns = zip(parts, widths, grid.to_the_right, strict=True)
            rows.append(joined("  ", (padded(p, w, right=right) for p, w, right in columns)))
    return rows
