"""Serves the page, and pushes each change to its viewers as a server-sent event."""

import asyncio
import hmac
import io
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.resources import files
from itertools import count
from pathlib import Path
from time import monotonic

import segno
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct

from companion.session.open_session import OpenSession
from companion.web import documents
from companion.web.devices import enrol
from companion.web.feed import Feed
from companion.web.writes import BODIES, Writes

MOST_VIEWERS = 40
# Room for every viewer to be fetching the page's files as well.
MOST_CONNECTIONS = 5 * MOST_VIEWERS
POLL_SECONDS = 0.02
_POLLS_PER_SWEEP = 5
# A multiple of that, and well within the time for which a seat counts as connected.
_POLLS_PER_MARK = 150
# The page takes a longer silence than two of these as lost contact.
PING_SECONDS = 3.0
STALL_SECONDS = 10.0

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Under no-referrer, older browsers give "null" as the Origin of the page's own requests.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_STATIC = files("companion.web") / "static"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
FILES = {
    "" if file.name == "index.html" else file.name: (file.name, _TYPES[Path(file.name).suffix])
    for file in _STATIC.iterdir()
    if Path(file.name).suffix in _TYPES
}
_SCAN_AGAIN = (
    '<!doctype html><html lang="en"><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="light dark"><title>Scan again</title>'
    "<h1>Scan the code again</h1>"
    "<p>This is not the address of tonight's table. The GM's screen shows the new code.</p>"
)
_LONGEST_HOST = 260


class Secrets(Struct, frozen=True):
    """The first part of each address's path. With no `play`, nothing can be written."""

    watch: str
    play: str | None = None

    def in_use(self) -> list[str]:
        return [secret for secret in (self.play, self.watch) if secret]


class Site:
    """The routes of one session's page, and its viewers."""

    def __init__(
        self, session: OpenSession, secrets: Secrets, host: str, *, attached: bool = False
    ) -> None:
        self._secrets, self._host = secrets, host
        play, reachable = secrets.play is not None, not _is_loopback(host)
        self._feed = Feed(session, play=play, attached=attached, reachable=reachable)
        self._documents = documents.Documents(self._feed)
        # Each address has its own room, so that watchers cannot keep the players out.
        self._viewers = {secret: set[web.RequestHandler]() for secret in secrets.in_use()}
        # Called with the host of each viewer who connects.
        self.on_visit: Callable[[str], None] = lambda _: None

    def app(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            offered = _secret_in(request).encode(errors="replace")
            if not any(hmac.compare_digest(offered, known.encode()) for known in self._viewers):
                raise web.HTTPNotFound(text=_SCAN_AGAIN, content_type="text/html")
            return await handler(request)

        async def harden(_: web.Request, response: web.StreamResponse) -> None:
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)

        app = web.Application(middlewares=[guard])
        app.on_response_prepare.append(harden)
        if self._secrets.play:
            path = f"/{self._secrets.play}/{{action:{'|'.join(BODIES)}}}"
            app.router.add_post(path, Writes(self._feed).handle)
        pages, names = self._documents, "|".join(map(re.escape, documents.NAMES))
        for secret in self._viewers:
            app.router.add_get(f"/{secret}", self._to_page)
            app.router.add_get(f"/{secret}/events", self._events, allow_head=False)
            app.router.add_get(f"/{secret}/{{name:{names}}}", pages.handle)
            app.router.add_get(f"/{secret}/qr.svg", self._qr)
            app.router.add_get(f"/{secret}/{{name:.*}}", self._file)
        return app

    async def _to_page(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{_secret_in(request)}/")

    async def _qr(self, request: web.Request) -> web.Response:
        host = request.host
        if len(host) > _LONGEST_HOST or not host.isascii():
            raise web.HTTPBadRequest
        # A television that is plugged into this machine has an address that no phone can use.
        if _is_loopback(host):
            host = self._host
        body = _qr_svg(f"http://{host}/{self._secrets.watch}/")
        return web.Response(body=body, content_type="image/svg+xml")

    async def _file(self, request: web.Request) -> web.Response:
        if request.match_info["name"] not in FILES:
            raise web.HTTPNotFound
        name, kind = FILES[request.match_info["name"]]
        body = (_STATIC / name).read_bytes()
        return web.Response(body=body, content_type=kind, charset="utf-8")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        secret, feed = _secret_in(request), self._feed
        viewers = self._viewers[secret]
        if len(viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"The page already has {MOST_VIEWERS} viewers.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        device = enrol(request, response, f"/{secret}/") if secret == self._secrets.play else None
        streams = Counter([device] if device else [])
        self.on_visit(request.remote or "")
        viewers.add(request.protocol)
        feed.streams += streams
        try:
            await response.prepare(request)
            sent = b""
            while True:
                # Each message is the whole view, so a slow viewer just skips to the latest.
                changed, latest = feed.changed, feed.message(device)
                async with asyncio.timeout(STALL_SECONDS):
                    await response.write(b"event: ping\ndata:\n\n" if sent == latest else latest)
                sent = latest
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), PING_SECONDS)
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            viewers.discard(request.protocol)
            feed.streams -= streams
        return response

    async def watch(self, server: web.Server) -> None:
        """Follow the session and the seats, until cancelled."""
        since: dict[web.RequestHandler, float] = {}
        try:
            for tick in count():
                await asyncio.sleep(POLL_SECONDS)
                self._feed.refresh()
                if tick % _POLLS_PER_SWEEP == 0:
                    since = self._drop_lingering(server, since)
                    if self._secrets.play:
                        self._feed.read_seats()
                        self._feed.mark_connected(again=tick % _POLLS_PER_MARK == 0)
        finally:
            self._feed.refresh()  # A file that has only just gone is still rescued.
            self._feed.streams.clear()
            self._feed.mark_connected(again=False)

    def _drop_lingering(
        self, server: web.Server, since: dict[web.RequestHandler, float]
    ) -> dict[web.RequestHandler, float]:
        """Drop connections that stall on the other end. Returns when each was first seen."""
        now, served = monotonic(), self._documents.waiting.union(*self._viewers.values())
        since = {c: since.get(c, now) for c in server.connections if c not in served}
        for place, connection in enumerate(reversed(since)):
            lingering = now - since[connection] > STALL_SECONDS
            if connection.transport and (lingering or place >= MOST_CONNECTIONS):
                connection.transport.abort()
        return since


def _is_loopback(host: str) -> bool:
    return host.partition(":")[0] in ("127.0.0.1", "localhost")


def _secret_in(request: web.Request) -> str:
    parts = request.raw_path.partition("?")[0].split("/")
    return parts[1] if len(parts) > 1 else ""


@lru_cache(maxsize=8)
def _qr_svg(url: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(url, error="l").save(picture, kind="svg", scale=8, light="white")
    return picture.getvalue()
