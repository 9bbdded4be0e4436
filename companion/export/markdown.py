"""Writes blocks as Markdown in which users' text stays text."""

import re
from collections.abc import Iterable

from companion.story.document import ASIDE, Block, Bullets, Chart, Drawing, Grid, Heading, Quote
from companion.story.layout import resampled
from companion.story.line import STRESS
from companion.text import signed

# CommonMark's inline syntax, then GitHub's and Obsidian's: tables, strikes, tags, maths,
# mentions, highlights, comments, entities, bare links and emoji codes.
_INLINE = re.compile(r"[\\`*_\[\]<>|~#$@^]|=(?==)|%(?=%)|&(?=\S)|:(?=//|[\w+-]+:)|(?<=[wW]{3})\.")
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=]))")
# Mermaid draws no legend, so one is written below each chart in matching colours.
_COLOURS = {
    "🟦": "#3b88c3",
    "🟧": "#f4900c",
    "🟩": "#5c913b",
    "🟥": "#dd2e44",
    "🟪": "#aa8ed6",
    "🟫": "#8a4b38",
    "🟨": "#e6c229",
}
_MOST_POINTS, _MOST_LABELS = 200, 30


def _inline(text: str) -> str:
    escaped = _INLINE.sub(r"\\\g<0>", text)
    return escaped.replace(STRESS, "**").replace(ASIDE, "*")


def _text(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\", _inline(text.lstrip()), count=1)


def render(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_inline(block.text)}"
    if isinstance(block, Bullets):
        return "\n".join(f"- {_text(item)}" for item in block.items)
    if isinstance(block, Grid):
        rule = ["---:" if header.startswith(">") else "---" for header in block.headers]
        head, *body = (
            map(_inline, row) for row in ([h.lstrip(">") for h in block.headers], *block.rows)
        )
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))
    if isinstance(block, Drawing):
        return "\n".join(("```text", *block.rows, "```"))
    if isinstance(block, Chart):
        series = list(block.series.items())
        groups = (series[i : i + len(_COLOURS)] for i in range(0, len(series), len(_COLOURS)))
        return "\n\n".join(_chart(block._replace(series=dict(group))) for group in groups)
    return "> " * isinstance(block, Quote) + _text(block.text)


def _chart(chart: Chart) -> str:
    """No name goes inside the fence, where Mermaid would read it."""
    lines = list(chart.series.values())
    points, low, high = len(lines[0]), min(map(min, lines)), max(map(max, lines))
    axis = str(list(range(points))) if points <= _MOST_LABELS else f"0 --> {points - 1}"
    palette = ", ".join(list(_COLOURS.values())[: len(lines)])
    theme = f'{{"xyChart": {{"plotColorPalette": "{palette}"}}}}'
    legend = (
        f"{square} {name} {signed(values[-1]) if low < 0 else values[-1]}"
        for square, (name, values) in zip(_COLOURS, chart.series.items(), strict=False)
    )
    return "\n".join(
        (
            "```mermaid",
            f'%%{{init: {{"xyChart": {{"height": 300}}, "themeVariables": {theme}}}}}%%',
            "xychart-beta",
            f'    x-axis "{chart.step}" {axis}',
            f'    y-axis "{chart.title}" {min(0, low)} --> {max(1, high)}',
            *(f"    line {resampled(values, min(points, _MOST_POINTS))}" for values in lines),
            "```",
            "",
            _inline(" · ".join(legend)),
        )
    )
