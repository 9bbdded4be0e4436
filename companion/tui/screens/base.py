"""What the screens share."""

from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.await_complete import AwaitComplete
from textual.screen import Screen

from companion.tui.actions import ActionChosen
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Span
from companion.tui.draw.stage import title

R = TypeVar("R")
# How often a screen looks for what other programs have stored.
POLL_SECONDS = 0.03
FORMS_CSS = Path(__file__).with_name("forms.tcss")


class ClosesOnce(Screen[R]):
    """Textual's `dismiss` closes whichever screen is on top, so a double click would close two."""

    def dismiss(self, result: R | None = None) -> AwaitComplete:
        return super().dismiss(result) if self.is_active else AwaitComplete()


class CanvasScreen(ClosesOnce[R]):
    """A screen of canvases, which runs the actions of the spans that are clicked."""

    VERTICAL_BREAKPOINTS: ClassVar = [(0, "-short"), (34, "-tall")]  # type: ignore[misc]

    def yields_to(self, key: events.Key) -> bool:
        """Whether it should close, and leave the key to the play screen under it."""
        return False

    def redraw(self) -> None:
        for canvas in self.query(Canvas):
            canvas.redraw()

    def action_back(self) -> None:
        self.dismiss(None)

    async def on_action_chosen(self, message: ActionChosen) -> None:
        message.stop()
        if self.is_active:
            action = message.action
            await self.app.run_action((action.namespace, action.name, action.arguments), self)


def title_bar(text: str) -> Canvas:
    return Canvas(lambda width, _: [title(text, Span("", "bar"), width)], "title")
