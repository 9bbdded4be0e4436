"""Drives the real app, and reads its screen as a user would."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events

from companion.session.open_session import OpenSession
from companion.tui.app import Companion


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.rows)

    @property
    def state(self):
        return self.app.screen.session.state()

    @property
    def line(self):
        return self.app.screen.entry.value

    async def sees(self, text):
        """Waits for the text: the bound is for a hung app, and measures nothing."""
        for _ in range(1000):
            if text in self.screen:
                return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{text!r} is not on the screen:\n{self.screen}")

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self._settle()

    async def _settle(self):
        await self.pilot.pause(0)  # Only until the app has queued the keys.
        await self.app.type_ahead.queue.join()
        await self.pilot.pause()

    async def type(self, text):
        """All at once, as in a burst."""
        for letter in text:
            self.app.post_message(events.Key("enter" if letter == "\n" else letter, letter))
        await self._settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self._settle()

    async def click(self, text, row_with=""):
        """Click the lowest place where `text` is shown."""
        await self.sees(text)
        y, row = [(y, row) for y, row in enumerate(self.rows) if text in row and row_with in row][
            -1
        ]
        await self.pilot.click(offset=(cell_len(row[: row.rindex(text)]) + len(text) // 2, y))
        await self.pilot.pause()

    async def click_faces(self, die, *faces):
        for face in faces:
            await self.click(f" {face} ", row_with=f" {die}  1 ")


@asynccontextmanager
async def using(gm=None, size=(80, 24)):
    """The app on the GM's session, or on the home screen."""
    async with Companion(OpenSession(gm.path) if gm else None).run_test(size=size) as pilot:
        await pilot.pause()
        yield User(pilot)
