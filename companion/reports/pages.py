"""The pages that a word calls up, on the screen and in plain-text play."""

from collections.abc import Callable
from typing import NamedTuple

from companion.engine.document import Block, Paragraph
from companion.reports import dice_report
from companion.reports.board_page import board_page
from companion.reports.standings import Standings
from companion.reports.tally import Tally
from companion.session.queries import SessionQueries
from companion.text import fold

NOTHING_YET: list[Block] = [Paragraph("No match has been started yet.")]


class Page(NamedTuple):
    title: str
    blocks: list[Block]


def dice(session: SessionQueries) -> Page:
    return Page("The dice", dice_report.page(Tally().add_session(session))[1:])


def sheets(session: SessionQueries) -> Page:
    return Page("Sheets", board_page(session.board()) or NOTHING_YET)


def standings(session: SessionQueries) -> Page:
    return Page("Standings", Standings.of(session).page()[1:] or NOTHING_YET)


def chart(session: SessionQueries) -> Page:
    results = session.results()
    return Page("This match", [results.course_chart(session.name_of)] if results else NOTHING_YET)


PAGES: dict[str, Callable[[SessionQueries], Page]] = {
    "dice": dice,
    "sheets": sheets,
    "standings": standings,
    "chart": chart,
}


def searched_text(session: SessionQueries, number: int) -> str:
    """What a search of the history looks at in an entry: its line and its log, folded."""
    return fold(" ".join((session.spelled(number), *map(str, session.log(number)))))
