"""The blocks of a page, which can be shown on a terminal or written to a file."""

from collections.abc import Sequence

from msgspec import Struct

from companion.engine.display.styled import Prose


class Heading(Struct, frozen=True):
    text: str
    level: int = 2


class Fold(Struct, frozen=True):
    """Hides the blocks up to the next `EndOfFold` until the reader opens it. Folds do not nest."""

    title: str


class EndOfFold(Struct, frozen=True):
    pass


class Paragraph(Struct, frozen=True):
    text: Prose


class Quote(Struct, frozen=True):
    text: Prose


class Bullets(Struct, frozen=True):
    items: Sequence[Prose]


class Right(Struct, frozen=True):
    """The header of a column that is set to the right, as figures are."""

    title: str


Header = str | Right


class Grid(Struct, frozen=True):
    """A table."""

    headers: Sequence[Header]
    rows: Sequence[Sequence[Prose]]

    @property
    def titles(self) -> list[str]:
        return [header.title if isinstance(header, Right) else header for header in self.headers]

    @property
    def to_the_right(self) -> list[bool]:
        """For each column, whether it is set to the right."""
        return [isinstance(header, Right) for header in self.headers]


class Drawing(Struct, frozen=True):
    """Fixed-width rows. They must hold no user's text."""

    rows: Sequence[str]


class Chart(Struct, frozen=True):
    """A line for each of `series`, with a point for each `step`, such as "Turn"."""

    title: str
    step: str
    series: dict[str, list[int]]

    @property
    def points(self) -> int:
        return max(map(len, self.series.values()), default=0)

    @property
    def is_flat(self) -> bool:
        """Whether none of its lines ever moves."""
        return all(len(set(values)) < 2 for values in self.series.values())


Block = Heading | Paragraph | Quote | Bullets | Grid | Drawing | Chart | Fold | EndOfFold
