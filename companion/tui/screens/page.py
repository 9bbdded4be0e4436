"""A page to read: the help, the dice report, the sheets, the standings or a chart."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from companion.story.document import Block
from companion.story.layout import rows_of
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, keys, spans
from companion.tui.screens.base import CanvasScreen, title_bar

_WIDEST = 120


class PageScreen(CanvasScreen[str]):
    """Closes with the action of the key that was used, or with nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,q,f1,f3,f6", "perform('back')", show=False)
    ]

    def __init__(
        self,
        title: str,
        draw: Callable[[int], list[Row]],
        more: Sequence[tuple[str, str, str]] = (),
    ) -> None:
        super().__init__()
        self._heading, self._draw, self._more = title, draw, more
        for key, _, action in more:
            self._bindings.bind(key, f"perform({action!r})")

    @classmethod
    def of(cls, title: str, blocks: Sequence[Block]) -> "PageScreen":
        def draw(width: int) -> list[Row]:
            return [[], *(spans(f" {row}") for row in rows_of(blocks, min(width, _WIDEST) - 2))]

        return cls(title, draw)

    def compose(self) -> ComposeResult:
        hints = keys(("esc", "Back", "back"), ("↑↓", "Scroll", "down"), *self._more)
        yield title_bar(self._heading)
        with VerticalScroll(id="scroll"):
            yield Canvas(lambda width, _: self._draw(width), "page", fit=True)
        yield Canvas(lambda *_: [hints], "keys")

    def perform(self, action: str) -> bool:
        if action == "down":
            self.query_one(VerticalScroll).scroll_page_down()
        elif action == "back" or action in (more for *_, more in self._more):
            self.dismiss("" if action == "back" else action)
        else:
            return False
        return True
