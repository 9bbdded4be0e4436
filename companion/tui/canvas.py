"""A widget that shows rows of spans, and repaints only the rows that changed."""

from collections.abc import Callable
from functools import cache, partial
from itertools import zip_longest

from rich.cells import cached_cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import BLACK
from textual.filter import NoColor
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from companion.tui.actions import ActionChosen
from companion.tui.draw.rows import Row, size
from companion.tui.themes import style_of

_NO_COLOR = NoColor()


class Canvas(Widget):
    """`draw` is given the width and height. With `fit`, the height follows the rows drawn."""

    ALLOW_SELECT = False

    def __init__(
        self, draw: Callable[[int, int], list[Row]], id: str, *, fit: bool = False
    ) -> None:
        super().__init__(id=id)
        self._draw, self._fit = draw, fit
        self.rows: list[Row] = []
        self._drawn_for = Size()
        # Textual asks for every row in every frame, so each is kept as painted, with its look.
        self._strips: dict[int, Strip] = {}
        self._look: tuple[str, int] | None = None
        self._style_of: Callable[[str], Style] = Style.parse

    def on_resize(self) -> None:
        if self._fit or self.size != self._drawn_for:
            self.redraw()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._look = None

    def redraw(self) -> None:
        area = self.size
        if not area.width:
            return
        changed = self._draw_rows(area)
        if self._fit and max(1, len(self.rows)) != area.height:
            self.styles.height = max(1, len(self.rows))
        if changed:
            self.refresh(*(Region(0, y, area.width, 1) for y in changed))

    def _draw_rows(self, area: Size) -> list[int]:
        """Draw the rows for that size, and return the numbers of those that changed."""
        old, self.rows, self._drawn_for = self.rows, self._draw(*area), area
        changed = [y for y, (was, now) in enumerate(zip_longest(old, self.rows)) if was != now]
        for y in changed:
            self._strips.pop(y, None)
        return changed

    def render_lines(self, crop: Region) -> list[Strip]:
        # A canvas has no border or padding, so Textual's styling of each line can be passed by.
        area = self.size
        if area != self._drawn_for and area.width and not self._fit:
            self._draw_rows(area)  # Waiting for the resize event would take another frame.
        look = (self.app.theme, area.width)
        if look != self._look:
            self._look, self._strips = look, {}
            self._style_of = cache(partial(style_of, self.app.theme, base=self.rich_style))
        strips, whole = self._strips, crop.column_span == (0, area.width)
        for y in crop.line_range:
            if y not in strips:
                strips[y] = self._paint(self.rows[y] if y < len(self.rows) else [], area.width)
        lines = [strips[y] for y in crop.line_range]
        return lines if whole else [strip.crop(crop.x, crop.right) for strip in lines]

    def _paint(self, row: Row, width: int) -> Strip:
        segments = [Segment(span.text, self._style_of(span.role)) for span in row]
        strip = Strip(segments, size(row)).adjust_cell_length(width, self._style_of(""))
        return strip.apply_filter(_NO_COLOR, BLACK) if self.app.no_color else strip

    def on_click(self, event: events.Click) -> None:
        edge = 0
        for span in self.rows[event.y] if 0 <= event.y < len(self.rows) else []:
            edge += cached_cell_len(span.text)
            if event.x < edge:
                if span.action:
                    self.post_message(ActionChosen(span.action))
                return
