"""What the screens share."""

from typing import ClassVar, TypeVar

from textual.screen import Screen

from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Span
from companion.tui.draw.stage import title

R = TypeVar("R")
# How often a screen looks for what other programs have stored.
POLL_SECONDS = 0.2


class CanvasScreen(Screen[R]):
    VERTICAL_BREAKPOINTS: ClassVar = [(0, "-short"), (34, "-tall")]  # type: ignore[misc]

    def redraw(self) -> None:
        for canvas in self.query(Canvas):
            canvas.redraw()

    def perform(self, action: str) -> bool:
        """Carry out a click's or a key's action. Says whether it was this screen's to take."""
        return False

    def action_perform(self, action: str) -> None:
        self.post_message(Canvas.Clicked(action))

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        if self.is_current and self.perform(message.action):
            message.stop()


def title_bar(text: str) -> Canvas:
    return Canvas(lambda width, _: [title(text, Span("", "bar"), width)], "title")
