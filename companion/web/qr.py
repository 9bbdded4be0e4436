"""An address as a QR code in terminal rows."""

from itertools import zip_longest

import segno

# Light modules are drawn, so the code must be shown light on dark.
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}


def rows(url: str) -> list[str]:
    modules = [list(row) for row in segno.make_qr(url, error="l").matrix_iter(border=2)]
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules))
    return ["".join(_HALVES[halves] for halves in zip(*pair, strict=True)) for pair in pairs]
