"""The pages that the play screen opens."""

from companion.engine.display.document import Paragraph
from companion.engine.replay.snapshot import Snapshot
from companion.language.help import explain
from companion.language.screen_words import WORDS
from companion.reports.pages import PAGES
from companion.session.open_session import OpenSession
from companion.tui.screens.page import PageScreen

_KEYS = Paragraph(
    "The underlined letters of an offer are enough to pick it. "
    "Tab completes a word and ↑ recalls a line. Enter alone passes, where pass is on offer. "
    "Esc clears the line. PgUp scrolls the log. Ctrl+Z and Ctrl+Y undo and redo, and Ctrl+P "
    "lists every action. Offers, die faces and the keys at the foot can be clicked. "
    "With quick on, a digit enters its die at once: - skips, + steps through the offers, and "
    "/ and * undo and redo. "
    "The odds of a blow are for what is declared so far, without further abilities, attacks or "
    "reactions."
)


def help_on(word: str, snapshot: Snapshot) -> PageScreen:
    blocks = explain(word, snapshot, WORDS)
    if not word:
        blocks.insert(2, _KEYS)
    return PageScreen("Help", blocks)


def report(word: str, session: OpenSession) -> PageScreen:
    page = PAGES[word](session)
    return PageScreen(page.title, page.blocks)
