"""The pages that a word calls up, on the screen and in plain-text play."""

from collections.abc import Callable
from typing import NamedTuple

from companion.engine.display.document import Block, Paragraph
from companion.reports.board_page import board_page
from companion.reports.odds import dice_report
from companion.reports.odds.tally import Tally
from companion.reports.record.standings import Standings
from companion.session.open_session import OpenSession
from companion.text import fold

NOTHING_YET: list[Block] = [Paragraph("No match has been started yet.")]


class Page(NamedTuple):
    title: str
    blocks: list[Block]


def dice(session: OpenSession) -> Page:
    return Page("The dice", dice_report.page(Tally().add_session(session))[1:])


def sheets(session: OpenSession) -> Page:
    return Page("Sheets", board_page(session.table.board()) or NOTHING_YET)


def standings(session: OpenSession) -> Page:
    return Page("Standings", Standings.of(session).page()[1:] or NOTHING_YET)


def chart(session: OpenSession) -> Page:
    results = session.matches.results()
    return Page(
        "This match", [results.course_chart(session.table.name_of)] if results else NOTHING_YET
    )


PAGES: dict[str, Callable[[OpenSession], Page]] = {
    "dice": dice,
    "sheets": sheets,
    "standings": standings,
    "chart": chart,
}


def searched_text(session: OpenSession, number: int) -> str:
    """What a search of the history looks at in an entry: its line and its log, folded."""
    return fold(" ".join((session.steps.spelled(number), *map(str, session.table.log(number)))))
