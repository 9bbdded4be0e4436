"""The CSV export: a row for each player in each match."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import tzinfo

from companion.engine.display.results import Ending, Results, Score
from companion.engine.rules.sides import is_team
from companion.games import spec_of
from companion.reports.record.counted import night_of
from companion.session.open_session import OpenSession
from companion.text import printable

# Excel reads a file as UTF-8 only if it begins with this.
_BYTE_ORDER_MARK = "\ufeff"
_COLUMNS = (
    "Night",
    "Date",
    "Match",
    "Game",
    "House rules",
    "Player",
    "Team",
    "Character",
    "Result",
    "Net chips",
)
_ENDING, _SESSION = "Ending", "Session"
# Where a formula could begin. In much of the world, Excel also starts a new cell at a semicolon.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[=+\-@＝＋－＠])")

Row = dict[str, str | int]


def lines(session: OpenSession, zone: tzinfo | None = None) -> Iterator[str]:
    rows = [
        row
        for numbers, results in session.matches.each()
        for row in _rows(session, numbers[0], results, zone)
    ]
    # Each game's own figures come after the fixed columns.
    own = (column for row in rows for column in row if column != _ENDING)
    columns = [*dict.fromkeys([*_COLUMNS, *own]), _ENDING]
    yield _BYTE_ORDER_MARK + _line([*columns, _SESSION])
    for row in rows:
        yield _line([*(row.get(column, "") for column in columns), session.id])


def _rows(session: OpenSession, first: int, results: Results, zone: tzinfo | None) -> Iterator[Row]:
    info, name = results.info, session.table.name_of
    builds, tallies = results.builds(), results.tallies()
    for score in results.scores():
        player = score.player
        row: Row = {
            "Night": session.title,
            "Date": night_of(session.steps.time_of(first), zone).isoformat(),
            "Match": info.number,
            "Game": spec_of(info).title,
            "House rules": "; ".join(spec_of(info).house_rules(info.setup)),
            "Player": name(player),
            "Team": name(score.side) if is_team(score.side) else "",
            "Character": builds.get(player, ""),
            "Result": _result(results, score),
            "Net chips": "" if score.net is None else score.net,
            _ENDING: results.ending or "",
        }
        yield row | {heading: figures.get(player, 0) for heading, figures in tallies.items()}


def _result(results: Results, score: Score) -> str:
    if not score.played:
        return "unfinished"
    if not results.game.winners:
        return "stopped" if results.ending is Ending.STOPPED else "draw"
    return "won" if score.won else "lost"


def _line(cells: Iterable[str | int]) -> str:
    """An apostrophe makes a spreadsheet take what follows as text. Numbers stay numbers."""
    line = io.StringIO()
    csv.writer(line).writerow(
        _FORMULA.sub("'", printable(cell)) if isinstance(cell, str) else cell for cell in cells
    )
    return line.getvalue()
