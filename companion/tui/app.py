"""The app: which screen is up, and what is remembered."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from companion.table.table import Table
from companion.tui import demo
from companion.tui.actions import Palette, PaletteScreen
from companion.tui.canvas import Canvas
from companion.tui.looks import LOOKS
from companion.tui.screens.table import TableScreen
from companion.tui.settings import Settings
from companion.tui.type_ahead import TypeAhead


class Companion(App[None]):
    TITLE = "companion"
    CSS_PATH = "app.tcss"
    COMMANDS: ClassVar = {Palette}
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, table: Table | None = None) -> None:
        # Under NO_COLOR Textual paints in greys, or black on black, unless it starts in ANSI mode.
        super().__init__(ansi_color="NO_COLOR" in os.environ or None)
        self.animation_level = "none"
        self.settings = Settings.load()
        self._first = table
        self.type_ahead = TypeAhead(self, super().on_event)
        for look in LOOKS.values():
            self.register_theme(look.theme)
        self._wear_look()

    def _wear_look(self) -> None:
        # Only the terminal's look marks things by weight and reversal as well as by colour.
        self.theme = "terminal" if self.no_color else self.settings.look

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.type_ahead.waiting.put_nowait(event)
        else:
            await super().on_event(event)

    def on_mount(self) -> None:
        self.run_worker(self.type_ahead.work())
        self.push_screen(
            TableScreen(self._first, self.settings, self.perform) if self._first else self._home()
        )

    def _home(self) -> Screen[None]:
        from companion.tui.screens.home import HomeScreen

        return HomeScreen(self.settings, self.open_table, self.open_demo)

    def open_table(self, table: Table, lines: Sequence[str] = ()) -> None:
        self.switch_screen(TableScreen(table, self.settings, self.perform, lines))

    def open_demo(self) -> None:
        scratch = TemporaryDirectory(prefix="companion-", ignore_cleanup_errors=True)
        table = Table(Path(scratch.name, "Demo.db"), "defer")
        table.enter_all(demo.SCRIPT, lambda _: None)
        self.switch_screen(TableScreen(table, self.settings, self.perform, scratch=scratch))

    def on_canvas_clicked(self, message: Canvas.Clicked) -> None:
        self.perform(message.action)

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, PaletteScreen):
            self.push_screen(PaletteScreen(id="--command-palette"))

    def perform(self, action: str) -> None:
        """The actions that belong to no one screen."""
        word, _, rest = action.partition(" ")
        if word == "quit":
            self.exit()
        elif word == "home":
            self.switch_screen(self._home())
        elif word == "palette":
            self.action_command_palette()
        elif word == "theme":
            looks = list(LOOKS)
            self.settings.look = rest or looks[(looks.index(self.settings.look) + 1) % len(looks)]
            self.settings.save()
            self._wear_look()
