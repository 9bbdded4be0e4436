"""A night for a spreadsheet: a row for each player in each match."""

from collections.abc import Iterator
from datetime import tzinfo

from companion.engine.display.results import Ending, Outcome, Score
from companion.engine.parsing.dates import night_of
from companion.engine.rules.sides import is_team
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
    session: OpenSession, numbers: range, results: Outcome, zone: tzinfo | None
) -> Iterator[Row]:
    name = session.table.name_of
    builds, tallies = results.builds(), results.tallies()
    played = session.steps.time_of(session.matches.last_roll(numbers) or numbers[0])
    for score in results.scores():
        player = score.player
        row: Row = {
            "Night": session.title,
            "Date": session.table.given_day or night_of(played, zone),
            "Match": results.number or None,
            "Game": results.title,
            "House rules": "; ".join(results.house_rules),
            "Player": name(player),
            "Team": name(score.side) if is_team(score.side) else "",
            "Character": builds.get(player, ""),
            "Result": _result(results, score),
            "Net chips": score.net,
            _ENDING: str(results.ending or ""),
        }
        row |= {} if score.points is None else {"Score": score.points}
        yield row | {heading: figures.get(player, 0) for heading, figures in tallies.items()}


def _result(results: Outcome, score: Score) -> str:
    if not score.played:
        return "unfinished"
    if not any(other.won for other in results.scores()):
        return "stopped" if results.ending is Ending.STOPPED else "draw"
    return "won" if score.won else "lost"
