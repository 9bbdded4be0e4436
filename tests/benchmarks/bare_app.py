"""The yardstick: a Textual app with the same imports, that echoes a line."""

import click  # noqa: F401
import platformdirs  # noqa: F401
import sqlite_utils  # noqa: F401
from pydantic import BaseModel
from textual.app import App
from textual.widgets import Input, Static


class One(BaseModel):
    """Most of pydantic is imported only when a model is defined."""

    face: int


class Echo(App):
    def compose(self):
        yield Static("▶ ready", markup=False)
        yield Input()

    def on_mount(self):
        self.query_one(Input).cursor_blink = False

    def on_input_submitted(self, submitted):
        self.query_one(Static).update(submitted.value)
        submitted.input.clear()


Echo().run()
