"""Tables of typed cells, written as CSV or as a workbook. In both, users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from msgspec import Struct
from rich.cells import cell_len

from companion.text import printable

# Excel reads a file as UTF-8 only if it begins with this.
_BYTE_ORDER_MARK = "\ufeff"
# Where a formula could begin. In much of the world, Excel also starts a new cell at a semicolon.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])")
_WIDEST_COLUMN = 50

# A float is a share of 1.
CellValue = str | int | float | date | None


class Worksheet(Struct, frozen=True):
    name: str
    columns: Sequence[str]
    rows: Sequence[Sequence[CellValue]]


def csv_lines(sheet: Worksheet) -> Iterator[str]:
    yield _BYTE_ORDER_MARK + _csv_line(sheet.columns)
    yield from map(_csv_line, sheet.rows)


def _csv_line(cells: Iterable[CellValue]) -> str:
    """An apostrophe makes a spreadsheet take what follows as text. Numbers stay numbers."""
    line = io.StringIO()
    csv.writer(line).writerow(
        _FORMULA.sub("'", printable(cell)) if isinstance(cell, str) else cell for cell in cells
    )
    return line.getvalue()


def workbook(sheets: Iterable[Worksheet]) -> bytes:
    import xlsxwriter  # It takes a tenth of a second, and most exports do without.

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        day, share = (book.add_format({"num_format": form}) for form in ("yyyy-mm-dd", "0%"))
        for sheet in sheets:
            page = book.add_worksheet(sheet.name)
            page.freeze_panes(1, 0)
            page.autofilter(0, 0, len(sheet.rows), len(sheet.columns) - 1)
            for column, title in enumerate(sheet.columns):
                page.write_string(0, column, title, bold)
                cells = [row[column] for row in sheet.rows]
                # The title shares its cell with the filter's button.
                widest = max([len(title) + 2, *(cell_len(str(cell or "")) for cell in cells)])
                page.set_column(column, column, min(widest + 2, _WIDEST_COLUMN))
                for row, cell in enumerate(cells, 1):
                    if isinstance(cell, date):
                        page.write_datetime(row, column, cell, day)
                    elif isinstance(cell, int | float):
                        page.write_number(
                            row, column, cell, share if isinstance(cell, float) else None
                        )
                    elif cell:
                        # Never `write`, which takes some text for a formula or a link.
                        page.write_string(row, column, printable(cell))
    return file.getvalue()
