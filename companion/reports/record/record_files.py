"""Writes the group's record as Markdown, a page, CSV or a workbook."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec.structs import astuple

from companion.engine.display.document import Block, Heading
from companion.errors import Refusal
from companion.reports.exports import html_page, markdown, written
from companion.reports.exports.worksheets import Worksheet, csv_lines, workbook
from companion.reports.record.group_record import GroupRecord
from companion.text import listed

_KIND = "standings"


def _players(record: GroupRecord) -> Worksheet:
    columns = ("Player", "Matches", "Won", "Share won", "Net chips", "Streak", "Best build")
    rows = [
        (p.name, p.matches, p.wins, p.share and round(p.share, 4), p.net, p.streak, p.best_build())
        for p in record.ranking().values()
    ]
    return Worksheet("Standings", columns, rows)


def _head_to_head(record: GroupRecord) -> Worksheet:
    rows = list(map(astuple, record.rivalries()))
    return Worksheet("Head to head", ("Player", "Against", "Won", "Lost", "Matches"), rows)


def _page(record: GroupRecord) -> list[Block]:
    """A damaged session is named by its path, which is not for a file that will be shared."""
    heading, *blocks = record.page(problems=False)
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
    ".xlsx": lambda record: workbook([_players(record), _head_to_head(record)]),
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
