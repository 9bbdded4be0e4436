"""Runs the app on the terminal."""

import asyncio
import sys

from companion.cli.process import discard_output, on_termination
from companion.session.open_session import OpenSession
from companion.tui.app import Companion


def run(session: OpenSession | None) -> int | None:
    """Returns the exit status, once the app has closed and the terminal is as it was."""
    # Textual draws on standard error, which may have been sent to a file.
    sys.__stderr__ = sys.__stdout__  # type: ignore[misc]
    app = Companion(session)
    asyncio.run(_run(app))
    return app.return_code


async def _run(app: Companion) -> None:
    loop = asyncio.get_running_loop()

    def leave(status: int) -> None:
        if not sys.__stdout__ or not sys.__stdout__.isatty():  # The window has been closed.
            discard_output()
        loop.call_soon_threadsafe(lambda: app.exit(return_code=status))

    on_termination(leave)
    try:
        await app.run_async()
    finally:
        on_termination(sys.exit)
