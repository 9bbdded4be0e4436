"""An address as a QR code in terminal cells, two modules to a cell."""

from itertools import zip_longest

import segno
from msgspec import Struct
from rich.console import Console
from rich.text import Text


class Cell(Struct, frozen=True):
    """Whether its upper and its lower module are dark."""

    upper: bool
    lower: bool

    @property
    def text(self) -> str:
        """To be drawn in the lower module's colour, on a background of the upper's.

        Some terminals leave gaps between rows of glyphs, but none between backgrounds.
        """
        return " " if self.upper == self.lower else "▄"

    @property
    def uncoloured(self) -> str:
        """The cell for a terminal that is light on dark, where colours are not allowed."""
        return ("█▀", "▄ ")[self.upper][self.lower]


def cells(url: str, *, large: bool = False) -> list[list[Cell]]:
    """A `large` code is twice as high and wide, and is made of backgrounds alone."""
    code = segno.make_qr(url, error="l").matrix_iter(scale=2 if large else 1, border=4)
    modules = [list(map(bool, row)) for row in code]
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[False] * len(modules))
    return [[Cell(*halves) for halves in zip(*pair, strict=True)] for pair in pairs]


def show(url: str) -> None:
    """Print the code. Rich colours it in the old Windows console too, which draws no escapes."""
    console = Console()
    for row in cells(url):
        parts = (
            _painted(cell) if console.color_system and not console.no_color else cell.uncoloured
            for cell in row
        )
        console.print(Text.assemble(*parts), soft_wrap=True)


def _painted(cell: Cell) -> tuple[str, str]:
    # The black and the white of the 256 colours, which a terminal's theme leaves alone.
    background, ink = (16, 231) if cell.upper else (231, 16)
    return cell.text, f"color({ink}) on color({background})"
