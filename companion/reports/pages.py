"""The pages that a word calls up, on the screen and in plain-text play."""

from collections.abc import Callable

from companion.engine.display.document import Block, Paragraph
from companion.engine.display.log import Names
from companion.engine.rules.simulation import Simulation
from companion.reports.board_page import board_page
from companion.reports.odds import dice_report
from companion.reports.odds.line_up_forecast import simulation_of
from companion.reports.odds.tally import Tally
from companion.reports.record.standings import Standings
from companion.session.open_session import OpenSession
from companion.text import fold

_NOTHING_YET: list[Block] = [Paragraph("No match has been started yet.")]


def _chart(session: OpenSession) -> list[Block]:
    results = session.matches.results()
    return [results.course_chart(session.table.name_of)] if results else []


# By word: the page's title, and what makes its blocks.
_PAGES: dict[str, tuple[str, Callable[[OpenSession], list[Block]]]] = {
    "sheets": ("Sheets", lambda session: board_page(session.table.board())),
    "standings": ("Standings", lambda session: Standings.of(session).page()[1:]),
    "chart": ("This match", _chart),
}


def page(word: str, session: OpenSession, argument: str = "") -> tuple[str, list[Block]]:
    """The title and the blocks of the page that `word` calls up."""
    if word == "dice":
        return "The dice", dice_report.page(Tally().add_session(session), details=bool(argument))[
            1:
        ]
    title, blocks = _PAGES[word]
    return title, blocks(session) or _NOTHING_YET


def line_up_of(session: OpenSession, line_up: str) -> tuple[Simulation, Names]:
    """What `forecast LINE_UP` plays out, and the names of its players."""
    return simulation_of(session.table.snapshot(), line_up)


def searched_text(session: OpenSession, number: int) -> str:
    """What a search of the history looks at in an entry: its line and its log, folded."""
    return fold(" ".join((session.steps.spelled(number), *map(str, session.table.log(number)))))
