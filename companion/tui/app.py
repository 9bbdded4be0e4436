"""The app: its first screen, its theme and its ordered keys."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from companion.lazy import LazyModule
from companion.session.open_session import OpenSession
from companion.tui.background import Background
from companion.tui.input.keyboards import in_latin
from companion.tui.input.type_ahead import TypeAhead
from companion.tui.palette import Palette, PaletteScreen
from companion.tui.screens.base import CanvasScreen
from companion.tui.screens.play import PlayScreen
from companion.tui.settings import Settings
from companion.tui.themes import THEMES

if TYPE_CHECKING:
    from companion.tui.screens import home
else:
    home = LazyModule("companion.tui.screens.home")


class Companion(App[None]):
    """Opens on `session` or, without one, on the list of sessions."""

    TITLE = "companion"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, session: OpenSession | None = None) -> None:
        # Under NO_COLOR Textual paints in greys, or black on black, unless it starts in ANSI mode.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.animation_level = "none"
        self.settings = Settings.load()
        self._first = session
        self.type_ahead = TypeAhead(self, self._deliver)
        for theme in THEMES.values():
            self.register_theme(theme.widgets)
        self._apply_theme()

    def _apply_theme(self) -> None:
        # Only the terminal theme marks things by weight and reversal as well as by colour.
        self.theme = "terminal" if self.no_color else self.settings.theme

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            Background.rest()
            self.type_ahead.queue.put_nowait(
                in_latin(event) if isinstance(event, events.Key) else event
            )
        else:
            await super().on_event(event)

    async def _deliver(self, event: events.Event) -> None:
        # Textual 8.2 raises KeyError on paging a list that has no room, or is not laid out yet.
        paging = isinstance(event, events.Key) and event.key in ("pageup", "pagedown")
        focused = self.focused
        if paging and isinstance(focused, OptionList) and not focused.scrollable_content_region:
            return
        if isinstance(event, events.Key) and self._is_for_the_table(event):
            self.screen.dismiss(None)
            await self.type_ahead.settle()
        await super().on_event(event)

    def _is_for_the_table(self, key: events.Key) -> bool:
        """Whether a key begins a line, although a page lies over the play screen."""
        if len(self.screen_stack) < 2:
            return False
        below, top = self.screen_stack[-2:]
        return (
            isinstance(below, PlayScreen) and isinstance(top, CanvasScreen) and top.yields_to(key)
        )

    def on_mount(self) -> None:
        self.run_worker(self.type_ahead.work())
        first, settings = self._first, self.settings
        self.push_screen(PlayScreen(first, settings) if first else home.HomeScreen(settings))

    def action_home(self) -> None:
        self.switch_screen(home.HomeScreen(self.settings))

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, PaletteScreen):
            self.push_screen(PaletteScreen([Palette], id="--command-palette"))

    def action_theme(self, name: str = "") -> None:
        """Change to the theme of that name, or to the next one."""
        names = list(THEMES)
        self.settings.theme = name or names[(names.index(self.settings.theme) + 1) % len(names)]
        self.settings.save()
        self._apply_theme()
