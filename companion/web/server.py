"""Serves the page, and pushes each change to its viewers as a server-sent event."""

import asyncio
import hmac
import json
import logging
import os
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from companion.export.files import as_markdown
from companion.table.table import Table
from companion.web import address
from companion.web.view import view_of

MOST_VIEWERS = 40
# Room for every viewer to be fetching the page's files as well.
MOST_CONNECTIONS = 5 * MOST_VIEWERS
POLL_SECONDS = 0.1
# The page takes a longer silence than two of these as lost contact.
PING_SECONDS = 3.0
STALL_SECONDS = 10.0

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
FILES = {
    "": ("index.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "page.js": ("page.js", "text/javascript"),
    "icon.svg": ("icon.svg", "image/svg+xml"),
}


class Page:
    def __init__(self, table: Table, secret: str) -> None:
        self._table, self._secret = table, secret
        self._viewers: set[web.RequestHandler] = set()
        self._changed = asyncio.Event()
        self._message = self._render()
        self._log: tuple[bytes, bytes] = (b"", b"")

    def _render(self) -> bytes:
        return f"data: {json.dumps(view_of(self._table))}\n\n".encode()

    def app(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            offered = [*request.raw_path.partition("?")[0].split("/"), ""][1]
            if not hmac.compare_digest(offered.encode(errors="replace"), self._secret.encode()):
                raise web.HTTPNotFound
            return await handler(request)

        async def harden(_: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(_HEADERS)

        app = web.Application(middlewares=[guard])
        app.on_response_prepare.append(harden)
        root = f"/{self._secret}"
        app.router.add_get(root, self._to_page)
        app.router.add_get(f"{root}/events", self._events, allow_head=False)
        app.router.add_get(f"{root}/log.md", self._markdown)
        app.router.add_get(f"{root}/{{name:.*}}", self._file)
        return app

    async def _to_page(self, _: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{self._secret}/")

    async def _file(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in FILES:
            raise web.HTTPNotFound
        name, kind = FILES[request.match_info["name"]]
        body = (files("companion.web") / "static" / name).read_bytes()
        return web.Response(body=body, content_type=kind, charset="utf-8")

    async def _markdown(self, _: web.Request) -> web.Response:
        if self._log[0] is not self._message:
            self._log = (self._message, as_markdown(self._table).encode())
        saved_as = f"attachment; filename*=UTF-8''{quote(self._table.name)}.md"
        headers = {"Content-Disposition": saved_as}
        return web.Response(
            body=self._log[1], content_type="text/markdown", charset="utf-8", headers=headers
        )

    async def _events(self, request: web.Request) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"The page already has {MOST_VIEWERS} viewers.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        self._viewers.add(request.protocol)
        try:
            await response.prepare(request)
            sent = b""
            while True:
                # Each message is the whole view, so a slow viewer just skips to the latest.
                changed, latest = self._changed, self._message
                async with asyncio.timeout(STALL_SECONDS):
                    await response.write(b"event: ping\ndata:\n\n" if sent is latest else latest)
                sent = latest
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), PING_SECONDS)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            self._viewers.discard(request.protocol)
        return response

    async def watch(self, server: web.Server) -> None:
        """Follow the session, and drop connections that are neither viewers nor done."""
        loop, since = asyncio.get_running_loop(), dict[web.RequestHandler, float]()
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._table.refresh():
                self._message = self._render()
                changed, self._changed = self._changed, asyncio.Event()
                changed.set()
            others = [c for c in server.connections if c not in self._viewers]
            since = {connection: since.get(connection, loop.time()) for connection in others}
            for place, connection in enumerate(reversed(others)):
                lingering = loop.time() - since[connection] > STALL_SECONDS
                if connection.transport and (lingering or place >= MOST_CONNECTIONS):
                    connection.transport.abort()


async def serve(page: Page, listener: socket.socket, ready: Callable[[], None]) -> None:
    # A malformed request is the sender's trouble: it gets a 400, and the GM no traceback.
    quiet = logging.Logger("companion.web", logging.CRITICAL)
    runner = web.AppRunner(
        page.app(), access_log=None, logger=quiet, handler_cancellation=True, shutdown_timeout=0.1
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        ready()
        assert runner.server
        await page.watch(runner.server)
    finally:
        await runner.cleanup()


def run(
    table: Table,
    secret: str,
    announce: Callable[[str], None],
    *,
    port: int | None,
    lan: bool,
    attached: bool,
) -> None:
    """Serve until interrupted or, if `attached`, until standard input closes."""
    listener = address.listen(port, lan=lan)
    host = address.lan_host() if lan else "127.0.0.1"
    url = f"http://{host}:{listener.getsockname()[1]}/{secret}/"

    async def main() -> None:
        loop = asyncio.get_running_loop()
        serving = loop.create_task(serve(Page(table, secret), listener, lambda: announce(url)))

        def leave_with_parent() -> None:
            os.read(sys.stdin.fileno(), 1)
            loop.call_soon_threadsafe(serving.cancel)

        if attached:
            threading.Thread(target=leave_with_parent, daemon=True).start()
        await serving

    with listener, suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(main())
