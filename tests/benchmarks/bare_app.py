"""The yardstick: a Textual app with the same imports, that echoes a line.

Given a file, it first appends the line there, as durably as a session does.
"""

import sqlite3
import sys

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
    log_file = None

    def compose(self):
        yield Static("▶ ready", markup=False)
        yield Input()

    def on_mount(self):
        self.query_one(Input).cursor_blink = False
        if sys.argv[1:]:
            self.log_file = sqlite3.connect(sys.argv[1], isolation_level=None)
            self.log_file.execute("PRAGMA synchronous = EXTRA")
            self.log_file.execute("CREATE TABLE IF NOT EXISTS lines (line)")

    def on_input_submitted(self, submitted):
        if self.log_file:
            self.log_file.execute("INSERT INTO lines VALUES (?)", [submitted.value])
        self.query_one(Static).update(submitted.value)
        submitted.input.clear()


Echo().run()
