"""A page to read: the help, the dice report, the sheets, the standings or a chart."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from companion.engine.display.document import Block, Bullets, Heading
from companion.reports.layout import rows_of
from companion.text import fold
from companion.tui.actions import Action, Request
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Hint, Row, keys, spans
from companion.tui.screens.base import CanvasScreen, title_bar

_WIDEST = 120
_KEYS = Bullets(
    [
        "The underlined letters of a spell or skill are enough to pick it.",
        "Tab completes a word, ↑ brings back a line, and Esc clears the line.",
        "Enter alone passes, where you may pass.",
        "Ctrl+Z and Ctrl+Y undo and redo. PgUp scrolls the log.",
        "Ctrl+O shows the odds, and Ctrl+P lists every action.",
        "Click a choice, a die or a key at the foot. Click a die, an ability or a pick in the log "
        "to correct it.",
        "With quick on, a digit enters its die at once: - skips, + steps through the choices, and "
        "/ and * undo and redo.",
    ]
)


class PageScreen(CanvasScreen[Sequence[Request] | None]):
    """Closes with what the reader asked for next, if anything."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter,q,f1,f3,f6", "back")]

    def __init__(self, title: str, blocks: Sequence[Block] = ()) -> None:
        super().__init__()
        self._heading, self._blocks = title, blocks

    def draw(self, width: int) -> list[Row]:
        return page_rows(self._blocks, width)

    def hints(self) -> list[Hint]:
        return [("esc", "Back", Action("back")), ("↑↓", "Scroll", Action("next_page"))]

    def yields_to(self, key: events.Key) -> bool:
        return (key.character or "").isalnum() and key.key not in self.active_bindings

    def compose(self) -> ComposeResult:
        yield title_bar(self._heading)
        with VerticalScroll(id="scroll"):
            yield Canvas(lambda width, _: self.draw(width), "page", fit=True)
        yield Canvas(lambda *_: [keys(*self.hints())], "keys")

    def action_next_page(self) -> None:
        self.query_one(VerticalScroll).scroll_page_down()


def help_page(word: str, explain: Callable[[str], Sequence[Block]]) -> PageScreen:
    """The help on `word`, or the overview. The screen has one page of its own, on its keys."""
    if fold(word) == "keys":
        return PageScreen("Help", [Heading("Keys"), _KEYS])
    return PageScreen("Help" if word else "Help (for the keyboard: help keys)", explain(word))


def page_rows(blocks: Sequence[Block], width: int) -> list[Row]:
    return [[], *(spans(" " + row) for row in rows_of(blocks, min(width, _WIDEST) - 2))]
