"""A night for a spreadsheet: a row for each player in each match."""

from collections.abc import Iterator
from datetime import tzinfo

from companion.engine.display.results import Ending, Results, Score
from companion.engine.parsing.dates import night_of
from companion.engine.rules.sides import is_team
from companion.games import spec_of
from companion.reports.exports.worksheets import CellValue, Worksheet, csv_lines, workbook
from companion.reports.record.standings import Standings
from companion.session.open_session import OpenSession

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

Row = dict[str, CellValue]


def lines(session: OpenSession, zone: tzinfo | None = None) -> Iterator[str]:
    return csv_lines(_matches(session, zone))


def as_workbook(session: OpenSession, zone: tzinfo | None = None) -> bytes:
    standings = Standings.of(session, session.table.name_of)
    rows: list[tuple[CellValue, ...]] = [
        (
            row.name,
            row.played,
            row.won,
            row.net,
            *(of[row.name] for of in standings.tallies.values()),
        )
        for row in standings.rows()
    ]
    columns = ("Player", "Matches", "Won", "Net chips", *standings.tallies)
    return workbook([_matches(session, zone), Worksheet("Standings", columns, rows)])


def _matches(session: OpenSession, zone: tzinfo | None) -> Worksheet:
    rows = [
        row
        for numbers, results in session.matches.each()
        for row in _rows(session, numbers, results, zone)
    ]
    # Each game's own figures come after the fixed columns.
    own = (column for row in rows for column in row if column != _ENDING)
    columns = [*dict.fromkeys([*_COLUMNS, *own]), _ENDING]
    cells = [[*map(row.get, columns), session.id] for row in rows]
    return Worksheet("Matches", [*columns, _SESSION], cells)


def _rows(
    session: OpenSession, numbers: range, results: Results, zone: tzinfo | None
) -> Iterator[Row]:
    info, name = results.info, session.table.name_of
    builds, tallies = results.builds(), results.tallies()
    last_roll = session.matches.last_roll(numbers)
    for score in results.scores():
        player = score.player
        row: Row = {
            "Night": session.title,
            "Date": session.table.given_day or (last_roll and night_of(last_roll, zone)),
            "Match": info.number,
            "Game": spec_of(info).title,
            "House rules": "; ".join(spec_of(info).house_rules(info.setup)),
            "Player": name(player),
            "Team": name(score.side) if is_team(score.side) else "",
            "Character": builds.get(player, ""),
            "Result": _result(results, score),
            "Net chips": score.net,
            _ENDING: str(results.ending or ""),
        }
        yield row | {heading: figures.get(player, 0) for heading, figures in tallies.items()}


def _result(results: Results, score: Score) -> str:
    if not score.played:
        return "unfinished"
    if not results.game.winners:
        return "stopped" if results.ending is Ending.STOPPED else "draw"
    return "won" if score.won else "lost"
