"""Sets text in a fixed number of terminal cells."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, chop_cells, set_cell_size

from companion.story.document import ASIDE, Block, Bullets, Chart, Drawing, Grid, Heading
from companion.story.line import STRESS, plain, stressed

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
        return _chart(block, width)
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


def _chart(chart: Chart, width: int) -> list[str]:
    top = max(max(values) for values in chart.series.values())
    steps = max(map(len, chart.series.values()))
    gutter = len(str(top)) + 1
    height = max(2, 16 // len(chart.series) - 2)
    rows = [f"{chart.title}, over {steps - 1} {chart.step.lower()}s"]
    for name, values in chart.series.items():
        rows += ["", *wrap(f"{stressed(name)}: {values[0]} → {values[-1]}", width)]
        bars = columns(resampled(values, max(2, width - gutter - 1)), top, height)
        labels = [str(top), *[""] * (height - 2), "0"]
        rows += [f"{label:>{gutter - 1}} │{bar}" for label, bar in zip(labels, bars, strict=True)]
    return rows
