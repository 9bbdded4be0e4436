"""The pages that the table opens."""

from companion.insight import dice_report
from companion.insight.odds import LEFT_OUT
from companion.insight.tally import Tally
from companion.language.help import explain
from companion.projection.play import Frame
from companion.story import night
from companion.story.board import board_of
from companion.story.document import Block, Bullets, Heading, Paragraph
from companion.story.summary import board_page, standings_page
from companion.table.ledger import Ledger
from companion.tui.actions import WORDS
from companion.tui.draw.rows import Row, Span, beside, paragraph
from companion.tui.screens.page import PageScreen
from companion.web import qr

_NOTHING_YET: list[Block] = [Paragraph("No match has been started yet.")]


def help_on(word: str, frame: Frame) -> PageScreen:
    keys = Paragraph(
        "Tab completes a word and ↑ recalls a line. Enter alone passes, where pass is on offer. "
        "Esc clears the line. PgUp scrolls the log. Ctrl+Z and Ctrl+Y undo and redo, and Ctrl+P "
        "lists every action. Offers, die faces and the keys at the foot can be clicked. "
        f"The odds of a blow are {LEFT_OUT}."
    )
    first, text, *rest = explain(word, frame, WORDS)
    return PageScreen.of("Help", [first, text, *[keys] * (not word), *rest])


def dice(ledger: Ledger) -> PageScreen:
    tally = Tally().add_session(ledger.history, ledger.frames)
    return PageScreen.of("The dice", dice_report.page(tally)[1:])


def sheets(ledger: Ledger) -> PageScreen:
    frame = ledger.frames[-1]
    return PageScreen.of("Sheets", board_page(board_of(frame, frame.roster)) or _NOTHING_YET)


def standings(ledger: Ledger) -> PageScreen:
    matches, name = night.chapters(ledger.frames), ledger.frames[-1].roster.name
    blocks = standings_page(matches, name)[1:]
    if found := night.highlights(matches, name):
        blocks += [Heading("Highlights", 3), Bullets(found)]
    return PageScreen.of("Standings", blocks or _NOTHING_YET)


def chart(ledger: Ledger) -> PageScreen:
    chapter = night.chapter_at(ledger.frames, len(ledger.history))
    name = ledger.frames[-1].roster.name
    return PageScreen.of("This match", [night.course(chapter, name)] if chapter else _NOTHING_YET)


def share(url: str, *, lan: bool) -> PageScreen:
    code = [[Span(" "), Span(row, "qr")] for row in qr.rows(url)]
    reach = (
        "Phones on this network can scan the code. It is plain HTTP, for a network that you trust."
        if lan
        else "Only this machine can open it, say for a TV. Press F7 to let in phones nearby."
    )

    def draw(width: int) -> list[Row]:
        left = len(code[0][1].text) + 2
        about = paragraph(f"The page is live and read-only. {reach}", width - left)
        return [
            [],
            *paragraph(url, width, "accent strong"),
            [],
            *beside([code, about], [left, width - left]),
        ]

    more = [("f7", "Let phones in", "share lan")] * (not lan) + [
        ("f8", "Stop sharing", "share off")
    ]
    return PageScreen("The players' page", draw, more)


PAGES = {"dice": dice, "sheets": sheets, "standings": standings, "chart": chart}
