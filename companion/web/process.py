"""Runs the players' page until it is stopped, and keeps the machine awake meanwhile."""

import asyncio
import io
import json
import logging
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import wakepy
from aiohttp import web

from companion.errors import CompanionError
from companion.session.devices.seats import Seats
from companion.session.open_session import OpenSession
from companion.web import address
from companion.web.server import MOST_CONNECTIONS, Secrets, Site


async def serve(site: Site, listener: socket.socket, running: AbstractContextManager[None]) -> None:
    """`running` is entered once the page can be reached."""
    # A malformed request is the sender's trouble: it gets a 400, and the GM no traceback.
    quiet = logging.Logger("companion.web", logging.CRITICAL)
    runner = web.AppRunner(
        site.app(),
        access_log=None,
        logger=quiet,
        handler_cancellation=True,
        shutdown_timeout=0.1,
        auto_decompress=False,
        lingering_time=0.5,
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        assert runner.server
        with running:
            await site.watch(runner.server)
    finally:
        await runner.cleanup()


def run(
    session: OpenSession,
    secrets: Secrets,
    announce: Callable[[list[str]], None],
    *,
    port: int | None,
    lan: bool,
    host: str | None,
    attached: bool,
) -> None:
    """Serve until interrupted or, if `attached`, until standard input closes.

    `announce` is given the play address, if there is one, and then the watch address.
    """
    session.file.playing = secrets.play is not None
    listener = address.listen(port, lan=lan, session_id=session.id)
    if secrets.play:
        with suppress(CompanionError):  # The first phone to take a seat is told why.
            Seats(session).serve_at(secrets.play)
    host = host or (address.lan_hosts()[0] if lan else "127.0.0.1")
    authority = f"{host}:{listener.getsockname()[1]}"
    urls = [f"http://{authority}/{secret}/" for secret in secrets.in_use()]

    @contextmanager
    def running() -> Iterator[None]:
        announce(urls)
        # A television on a cable goes dark with the display, so that is kept on too.
        with wakepy.keep.presenting(on_fail="pass") as awake:
            if attached and not awake.active:
                print("may-sleep", flush=True)
            elif sys.stderr.isatty() and not awake.active:
                print(address.MAY_SLEEP, file=sys.stderr)
            yield

    async def main() -> None:
        loop = asyncio.get_running_loop()
        site = Site(session, secrets, authority, attached=attached)
        serving = loop.create_task(serve(site, listener, running()))

        def leave_with_parent() -> None:
            # Unbuffered, since a thread that holds a buffer's lock would hold up the exit.
            with io.FileIO(sys.stdin.fileno(), closefd=False) as parent:
                for line in parent:  # The screen names each file that its session moves to.
                    loop.call_soon_threadsafe(session.file.follow, Path(json.loads(line)))
            loop.call_soon_threadsafe(serving.cancel)

        if attached:
            # The screen suspects the firewall until another device has come. Each is named once.
            site.on_visit = lru_cache(MOST_CONNECTIONS)(lambda at: print("visitor", at, flush=True))
            threading.Thread(target=leave_with_parent, daemon=True).start()
        await serving

    with (
        listener,
        suppress(KeyboardInterrupt, asyncio.CancelledError),
        # Windows's usual loop closes the listener for good when a phone resets as it connects.
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,
    ):
        runner.run(main())
