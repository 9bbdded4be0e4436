"""What the screen's words do, for those that do the same in plain-text play."""

from collections.abc import Callable

from msgspec import Struct

from companion.engine.display.document import Block, Paragraph
from companion.engine.replay.spec import NO_DICE
from companion.reports import arrivals, seating
from companion.reports.board_page import board_page
from companion.reports.exports import files
from companion.reports.odds import dice_report
from companion.reports.odds.tally import Tally
from companion.session.open_session import OpenSession
from companion.text import fold


class Page(Struct, frozen=True):
    title: str
    blocks: list[Block]


def _of_match(title: str, blocks: list[Block]) -> Page:
    return Page(title, blocks or [Paragraph("No match has been started yet.")])


def _chart(session: OpenSession, _: str) -> Page:
    results = session.matches.results()
    return _of_match("This match", [results.course_chart(session.table.name_of)] if results else [])


def _dice(session: OpenSession, details: str) -> Page:
    blocks = dice_report.page(Tally().add_session(session), details=bool(details))[1:]
    return Page(
        "The dice", blocks if session.table.has_dice() else [Paragraph(f"{NO_DICE}."), *blocks]
    )


# Each is given the session and the rest of the line, and answers with a page or a sentence.
ANSWERS: dict[str, Callable[[OpenSession, str], Page | str]] = {
    "export": files.export,
    "save": files.save,
    "seats": seating.answer,
    "admit": arrivals.admit,
    "turn-away": arrivals.turn_away,
    "sheets": lambda session, _: _of_match("Sheets", board_page(session.table.board())),
    "chart": _chart,
    "dice": _dice,
}


def searched_text(session: OpenSession, number: int) -> str:
    """What a search of the history looks at in an entry: its line and its log, folded."""
    return fold(" ".join((session.steps.spelled(number), *map(str, session.table.log(number)))))
