"""A widget that shows rows of spans, and repaints only the rows that changed."""

from collections.abc import Callable
from itertools import zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.color import BLACK
from textual.filter import NoColor
from textual.geometry import Region
from textual.message import Message
from textual.messages import Update
from textual.strip import Strip
from textual.widget import Widget

from companion.tui.draw.rows import Row
from companion.tui.looks import style_of

_NO_COLOR = NoColor()


class Canvas(Widget):
    """`draw` is given the width and height. With `fit`, the height follows the rows drawn."""

    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, action: str) -> None:
            super().__init__()
            self.action = action

    def __init__(
        self, draw: Callable[[int, int], list[Row]], id: str, *, fit: bool = False
    ) -> None:
        super().__init__(id=id)
        self._draw, self._fit = draw, fit
        self.rows: list[Row] = []

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        width, height = self.size
        if not width:
            return
        old, self.rows = self.rows, self._draw(width, height)
        if self._fit and max(1, len(self.rows)) != height:
            self.styles.height = max(1, len(self.rows))
        changed = [y for y, (was, now) in enumerate(zip_longest(old, self.rows)) if was != now]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))
            # Told now rather than when idle, or this can miss the frame that the entry line is in.
            self.screen.post_message(Update(self))

    def render_lines(self, crop: Region) -> list[Strip]:
        # A canvas has no border or padding, so Textual's styling of each line can be passed by.
        look, base, width = self.app.theme, self.rich_style, self.size.width
        strips = []
        for y in crop.line_range:
            row = self.rows[y] if y < len(self.rows) else []
            strip = Strip([Segment(span.text, style_of(look, span.role, base)) for span in row])
            strip = strip.adjust_cell_length(width, base).crop(crop.x, crop.right)
            strips.append(strip.apply_filter(_NO_COLOR, BLACK) if self.app.no_color else strip)
        return strips

    def on_click(self, event: events.Click) -> None:
        edge = 0
        for span in self.rows[event.y] if 0 <= event.y < len(self.rows) else []:
            edge += cell_len(span.text)
            if event.x < edge:
                if span.action:
                    self.post_message(self.Clicked(span.action))
                return
