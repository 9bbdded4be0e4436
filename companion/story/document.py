"""A page of plain blocks, which can be shown as text or written as Markdown."""

from typing import NamedTuple

# Like `line.STRESS`, a character that stored text cannot hold.
ASIDE = "\x03"


class Heading(NamedTuple):
    text: str
    level: int = 2


class Paragraph(NamedTuple):
    text: str


class Quote(NamedTuple):
    text: str


class Bullets(NamedTuple):
    items: list[str]


class Grid(NamedTuple):
    """Columns whose header begins with `>` are set to the right."""

    headers: tuple[str, ...]
    rows: list[tuple[str, ...]]


class Drawing(NamedTuple):
    """Fixed-width rows. They must hold no user's text."""

    rows: list[str]


class Chart(NamedTuple):
    title: str
    step: str
    series: dict[str, list[int]]


Block = Heading | Paragraph | Quote | Bullets | Grid | Drawing | Chart


def aside(text: str) -> str:
    return f"{ASIDE}{text}{ASIDE}"
