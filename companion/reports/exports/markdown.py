"""Writes blocks as Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from msgspec.structs import replace

from companion.engine.display.direction import isolate_remark, isolate_words
from companion.engine.display.document import (
    Block,
    Bullets,
    Chart,
    Drawing,
    EndOfFold,
    Fold,
    Grid,
    Heading,
    Quote,
)
from companion.engine.display.styled import Prose, spans_of
from companion.reports.layout import resampled
from companion.text import signed

# CommonMark's inline syntax, then GitHub's and Obsidian's: tables, strikes, tags, maths,
# mentions, highlights, comments, entities, bare links and emoji codes.
_INLINE = re.compile(r"[\\`*_\[\]<>|~#$@^]|=(?==)|%(?=%)|&(?=\S)|:(?=//|[\w+-]+:)|(?<=[wW]{3})\.")
# GitHub finds mentions, references, emoji codes and maths after the backslashes have gone, so an
# invisible word joiner breaks them up.
_GITHUB = re.compile(r"(?<=@)(?=\w)|(?<=#)(?=\d)|(?<=GH-)(?=\d)|(?<=:)(?=[\w+-]+:)|(?=\$)", re.I)
_WORD_JOINER = "\u2060"
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=]))")
# Mermaid draws no legend, so one is written below each chart in matching colours.
# They differ in lightness and between blue and yellow, and so do not rely on red against green.
_COLOURS = {
    "🟦": "#55acee",
    "🟧": "#d97400",
    "🟪": "#5b2a9e",
    "🟨": "#f5e050",
    "🟫": "#5e3a22",
    "⬜": "#a8a8a8",
}
_MOST_POINTS, _MOST_LABELS = 200, 30
# Mermaid walks the axis by adding a fractional step, and drops a last point that rounding takes
# past the end. With 128 steps the sums are exact.
_THINNED_POINTS = 129
_MARKS = {"": "", "strong": "**", "aside": "*"}


def _inline(prose: Prose) -> str:
    # Neighbouring spans are escaped together, since syntax could form across them.
    parts = []
    for emphasis, spans in groupby(spans_of(prose), lambda span: span.emphasis):
        text = _GITHUB.sub(_WORD_JOINER, "".join(span.text for span in spans))
        escaped = _INLINE.sub(r"\\\g<0>", isolate_words(text))
        parts.append(f"{_MARKS[emphasis]}{escaped}{_MARKS[emphasis]}")
    return "".join(parts)


def _text(prose: Prose) -> str:
    return _BLOCK_START.sub(r"\1\\", _inline(prose).lstrip(), count=1)


def pieces(blocks: Iterable[Block]) -> Iterator[str]:
    """The text, a block at a time. Neighbouring lists become one."""
    previous = None
    for block in blocks:
        joined = previous is None or (isinstance(previous, Bullets) and isinstance(block, Bullets))
        yield f"{_block(block)}\n" if joined else f"\n{_block(block)}\n"
        previous = block


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_inline(block.text)}"
    if isinstance(block, Bullets):
        return "\n".join(f"- {_text(item)}" for item in block.items)
    if isinstance(block, Grid):
        rule = ["---:" if right else "---" for right in block.to_the_right]
        head = map(_inline, block.titles)
        body = (map(_inline, row) for row in block.rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))
    if isinstance(block, Drawing):
        return "\n".join(("```text", *block.rows, "```"))
    if isinstance(block, Chart):
        series = list(block.series.items())
        groups = (series[i : i + len(_COLOURS)] for i in range(0, len(series), len(_COLOURS)))
        return "\n\n".join(_chart(replace(block, series=dict(group))) for group in groups)
    if isinstance(block, Fold):
        return f"<details>\n<summary>{escape(block.title)}</summary>"
    if isinstance(block, EndOfFold):
        return "</details>"
    if isinstance(block, Quote):
        return f"> {_text(isolate_remark(str(block.text)))}"
    return _text(block.text)


def _chart(chart: Chart) -> str:
    """No name goes inside the fence, where Mermaid would read it."""
    lines = list(chart.series.values())
    points, low, high = len(lines[0]), min(map(min, lines)), max(map(max, lines))
    axis = str(list(range(points))) if points <= _MOST_LABELS else f"0 --> {points - 1}"
    drawn = points if points <= _MOST_POINTS else _THINNED_POINTS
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
            *(f"    line {resampled(values, drawn)}" for values in lines),
            "```",
            "",
            _inline(" · ".join(legend)),
        )
    )
