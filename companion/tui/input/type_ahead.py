"""Hands keys to the screen in order, each only once the one before has had its whole effect.

Textual sends every waiting key to the widget that has focus now. So in a burst an undo key
overtakes the line before it, and keys typed just after a screen closes act on that screen again.
"""

import asyncio
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.widgets import Input

_MOST_ROUNDS = 50
# After this long with no key, the screen is settled in advance, so that the next key need not wait.
_PAUSE_SECONDS = 0.04


class TypeAhead:
    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app, self._deliver = app, deliver
        self.queue: asyncio.Queue[events.Key | events.Paste] = asyncio.Queue()

    async def work(self) -> None:
        settled = False
        while True:
            try:
                async with asyncio.timeout(None if settled else _PAUSE_SECONDS):
                    event = await self.queue.get()
            except TimeoutError:
                route = await self.settle()
                event = await self.queue.get()
                settled = self._is_idle(route)
            if not settled:
                await self.settle()
            # A letter in an input does nothing that a later key could overtake.
            letter = isinstance(event, events.Key) and event.is_printable
            settled = letter and isinstance(self._app.focused, Input)
            await self._deliver(event)
            self.queue.task_done()

    def _route(self) -> list[MessagePump]:
        if not self._app.screen_stack:  # The app is closing.
            return []
        return list((self._app.focused or self._app.screen).ancestors_with_self)

    def _is_idle(self, route: list[MessagePump]) -> bool:
        """Whether a key would still take `route`, and no message waits along it."""
        return route == self._route() and not any(node.message_queue_size for node in route)

    async def settle(self) -> list[MessagePump]:
        """Wait until the focused widget and its ancestors are idle, and return them."""
        for _ in range(_MOST_ROUNDS):
            route = self._route()
            for node in route:
                await _caught_up(node)
            if self._is_idle(route):
                break
        return route


async def _caught_up(node: MessagePump) -> None:
    """Returns when `node` has handled the messages that it has now, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    # Textual inspects a callback's signature, which is slow for a built-in method.
    if node.call_later(lambda: reached.set_result(None)):
        ends = [reached] if isinstance(node, App) else [reached, node.task]
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
