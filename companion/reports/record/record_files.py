"""Writes the group's record as Markdown, a page, CSV or a workbook."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import astuple

from companion.engine.display.document import Block, Heading
from companion.errors import Refusal
from companion.reports.exports import html_page, markdown, written
from companion.reports.exports.worksheets import CellValue, Worksheet, csv_lines, workbook
from companion.reports.record.group_record import GroupRecord
from companion.text import listed

_KIND = "standings"


def _players(record: GroupRecord) -> Worksheet:
    columns = ("Player", "Matches", "Won", "Share won", "Net chips", "Streak", "Best build")
    rows: list[tuple[CellValue, ...]] = [
        (p.name, p.matches, p.wins, p.share and round(p.share, 4), p.net, p.streak, p.best_build())
        for p in record.ranking().values()
    ]
    if not record.has_tab:
        return Worksheet("Standings", columns, rows)
    rows = [(*row, p.balance) for row, p in zip(rows, record.ranking().values(), strict=True)]
    return Worksheet("Standings", (*columns, "Balance"), rows)


def _workbook(record: GroupRecord) -> bytes:
    tab = Worksheet("The tab", ("From", "To", "Chips"), list(map(astuple, record.debts)))
    return workbook([_players(record), _head_to_head(record), *([tab] if record.has_tab else [])])


def _head_to_head(record: GroupRecord) -> Worksheet:
    rows = list(map(astuple, record.rivalries()))
    return Worksheet("Head to head", ("Player", "Against", "Won", "Lost", "Matches"), rows)


def _page(record: GroupRecord) -> list[Block]:
    heading, *blocks = record.page() + record.details()
    assert isinstance(heading, Heading)
    return [Heading(heading.text, 1), *blocks]


def _text(pieces: Iterable[str]) -> bytes:
    return "".join(pieces).encode()


_BY_ENDING: dict[str, Callable[[GroupRecord], bytes]] = {
    ".md": lambda record: _text(markdown.pieces(_page(record))),
    ".html": lambda record: _text(
        html_page.document("Standings", html_page.pieces(_page(record)), "log")
    ),
    ".csv": lambda record: _text(csv_lines(_players(record))),
    ".xlsx": _workbook,
}


def checked_path(name: str) -> Path:
    """Raises if its ending is not a format's."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (never raises)
    if path.suffix.lower() not in _BY_ENDING:
        raise Refusal(f"The standings' file must end in {listed(_BY_ENDING, 'or')}")
    return path


def write_record(record: GroupRecord, path: Path, *, force: bool = False) -> Path:
    """Earlier standings are replaced only if nobody has edited them."""
    return written.write_whole(
        path,
        lambda file: file.write(_BY_ENDING[path.suffix.lower()](record)),
        kind=_KIND,
        version=path.suffix.lower(),
        may_replace=lambda there: force or bool(written.versions_of(there, _KIND)),
    )
