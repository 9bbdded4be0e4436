"""Writes blocks as one HTML file that fetches nothing, and in which users' text stays text."""

import re
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from itertools import groupby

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
from companion.reports.exports import svg_chart

_TAGS = {"strong": "strong", "aside": "em"}
# A short run of numbers, such as a throw, which reads badly if it is broken over lines.
_FIGURES = re.compile(r"[\d ·+]{1,18}")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def document(title: str, body: Iterable[str], kind: str) -> Iterator[str]:
    """`kind` is the body's class in the style sheet."""
    style = (files("companion.reports.exports") / "html_page.css").read_text("utf-8")
    yield (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f'<body class="{kind}">\n<main>\n'
    )
    yield from body
    yield "</main>\n</body>\n</html>\n"


def pieces(blocks: Iterable[Block]) -> Iterator[str]:
    """The markup, a block at a time. Neighbouring lists become one."""
    for are_lists, run in groupby(blocks, lambda block: isinstance(block, Bullets)):
        if are_lists:
            yield "<ul>\n"
        yield from (f"{_block(block)}\n" for block in run)
        if are_lists:
            yield "</ul>\n"


def _inline(prose: Prose) -> str:
    parts = []
    for span in spans_of(prose):
        tag = _TAGS.get(span.emphasis)
        text = isolate_words(escape(span.text, quote=False), "<bdi>", "</bdi>")
        parts.append(f"<{tag}>{text}</{tag}>" if tag else text)
    return "".join(parts)


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{_inline(block.text)}</h{block.level}>"
    # What is folded lies after its <details>, since some browsers print nothing inside a shut one.
    if isinstance(block, Fold):
        return f'<details><summary>{_inline(block.title)}</summary></details>\n<div class="folded">'
    if isinstance(block, EndOfFold):
        return "</div>"
    if isinstance(block, Bullets):
        return "\n".join(f"<li>{_inline(item)}</li>" for item in block.items)
    if isinstance(block, Grid):
        return _table(block)
    if isinstance(block, Drawing):
        return "<pre>{}</pre>".format("\n".join(map(_inline, block.rows)))
    if isinstance(block, Chart):
        return "\n".join(svg_chart.figures(block))
    if isinstance(block, Quote):
        return f"<blockquote>{_inline(isolate_remark(str(block.text)))}</blockquote>"
    return f"<p>{_inline(block.text)}</p>"


def _table(grid: Grid) -> str:
    def cell(tag: str, text: Prose, right: bool) -> str:
        if right:
            return f'<{tag} class="number">{_inline(text)}</{tag}>'
        if _FIGURES.fullmatch(str(text)):
            return f'<{tag} class="figures">{_inline(text)}</{tag}>'
        return f"<{tag}>{_inline(text)}</{tag}>"

    def row(tag: str, cells: Iterable[Prose]) -> str:
        pairs = zip(cells, grid.to_the_right, strict=True)
        return f"<tr>{''.join(cell(tag, text, right) for text, right in pairs)}</tr>"

    head = row("th", grid.titles)
    body = "\n".join(row("td", cells) for cells in grid.rows)
    table = f"<table>\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody>\n</table>"
    return f'<div class="table">{table}</div>'
