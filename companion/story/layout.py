"""Sets text in a fixed number of terminal cells."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

from companion.story.document import ASIDE, Block, Bullets, Chart, Drawing, Grid, Heading
from companion.story.line import STRESS, plain, stressed
from companion.text import count

_DOTS = ((0x40, 0x04, 0x02, 0x01), (0x80, 0x20, 0x10, 0x08))
EIGHTHS = " ▁▂▃▄▅▆▇█"


def width_of(text: str) -> int:
    return cell_len(plain(text))


def fitted(text: str, width: int) -> str:
    """Unstressed `text`, cut with an ellipsis if it is wider than `width`."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def padded(text: str, width: int, *, right: bool = False) -> str:
    gap = " " * (width - width_of(text))
    return gap + text if right else text + gap


def wrap(text: str, width: int) -> list[str]:
    """Rows of at most `width` cells. Stress that crosses a break is closed and opened again."""
    width = max(width, 2)
    if width_of(text) <= width:
        return [text]
    rows, used = [""], 0
    for gap, word in re.findall(r"( *)([^ ]+)", text):
        for piece in chop_cells(word, width) if width_of(word) > width else [word]:
            size = width_of(piece)
            if used and used + len(gap) + size > width:
                is_open = STRESS * (rows[-1].count(STRESS) % 2)
                rows[-1] += is_open
                rows.append(is_open)
                used = 0
            lead = gap if used else ""
            rows[-1] += lead + piece
            used, gap = used + len(lead) + size, ""
    return rows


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
def curve(values: tuple[int, ...], top: int, width: int, height: int) -> list[str]:
    """A line through `values`, from 0 to `top`, in Braille dots: two across and four up a cell."""
    cells, last = [[0] * width for _ in range(height)], None
    for x in range(2 * width):
        place = x * (len(values) - 1) / max(1, 2 * width - 1)
        left, right = values[int(place)], values[min(int(place) + 1, len(values) - 1)]
        y = round((left + (right - left) * (place % 1)) * (4 * height - 1) / max(top, 1))
        for level in range(min(y, y if last is None else last + 1), max(y, (last or 0) - 1) + 1):
            cells[height - 1 - level // 4][x // 2] |= _DOTS[x % 2][level % 4]
        last = y
    return ["".join(chr(0x2800 + dots) if dots else " " for dots in row) for row in cells]


def plot(chart: Chart, width: int, height: int) -> list[tuple[str, str]]:
    """A panel of `height` rows for each series, so that no line is told apart by colour.

    Each row is its label and its part of the curve.
    """
    top = max(map(max, chart.series.values()))
    gutter, edge = min(16, max(map(cell_len, chart.series))), len(str(top)) + 1
    rows = []
    for name, values in chart.series.items():
        level = round(values[-1] * (4 * height - 1) / max(top, 1)) // 4
        for depth, part in enumerate(
            curve(tuple(values), top, max(1, width - gutter - edge - 2), height)
        ):
            label = padded(fitted("" if depth else name, gutter), gutter)
            now = f" {values[-1]}" if depth == height - 1 - level else ""
            rows.append((f"{label} {'└' if depth == height - 1 else '│'}", part + now))
    return rows


def chart_title(chart: Chart) -> str:
    steps, top = max(map(len, chart.series.values())) - 1, max(map(max, chart.series.values()))
    return f"{chart.title} over {count(steps, chart.step.lower())}, from 0 to {top}"


def rows_of(blocks: Iterable[Block], width: int) -> list[str]:
    """The page as rows of stressed text."""
    rows: list[str] = []
    after_heading = True
    for block in blocks:
        rows += [""] * (not after_heading) + [
            row.replace(ASIDE, "") for row in _block(block, width)
        ]
        after_heading = isinstance(block, Heading) and block.level > 1
    return rows


def text_of(blocks: Iterable[Block], width: int = 80) -> str:
    return "\n".join(plain(row).rstrip() for row in rows_of(blocks, width))


def _block(block: Block, width: int) -> list[str]:
    if isinstance(block, Heading):
        rule = ["─" * min(width, width_of(block.text))] if block.level < 3 else []
        return wrap(stressed(block.text), width) + rule
    if isinstance(block, Bullets):
        wrapped = (wrap(item, width - 2) for item in block.items)
        return [("  " if i else "• ") + row for item in wrapped for i, row in enumerate(item)]
    if isinstance(block, Grid):
        return _grid(block, width)
    if isinstance(block, Drawing):
        return block.rows
    if isinstance(block, Chart):
        panels = plot(block, width, max(2, 18 // len(block.series)))
        return [stressed(chart_title(block)), *map("".join, panels)]
    return wrap(block.text, width)


def _grid(grid: Grid, width: int) -> list[str]:
    headers = tuple(stressed(header.lstrip(">")) for header in grid.headers)
    table = [headers] * any(grid.headers) + grid.rows
    widths = [max(width_of(row[i]) for row in table) for i in range(len(headers))]
    while sum(widths) + 2 * (len(widths) - 1) > width and max(widths) > 4:
        widths[widths.index(max(widths))] -= 1
    rows = []
    for row in table:
        cells = [wrap(cell, size) for cell, size in zip(row, widths, strict=True)]
        for depth in range(max(map(len, cells))):
            parts = (
                padded("".join(cell[depth : depth + 1]), size, right=header.startswith(">"))
                for cell, size, header in zip(cells, widths, grid.headers, strict=True)
            )
            rows.append("  ".join(parts))
    return rows
