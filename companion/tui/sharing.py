"""Runs the players' page as a process of its own, where no viewer can delay the GM."""

import asyncio
import json
import sys
from enum import IntEnum
from pathlib import Path
from time import monotonic
from urllib.parse import urlsplit

from companion.errors import CompanionError
from companion.session.open_session import OpenSession
from companion.web import address

# How long phones may take to connect before the firewall is suspected.
PATIENCE_SECONDS = 30.0
_LOOPBACK = "127.0.0.1"


class Reach(IntEnum):
    """Each includes the one before."""

    LOCAL = 0
    LAN = 1
    PLAY = 2


_FLAGS = {Reach.LOCAL: [], Reach.LAN: ["--lan"], Reach.PLAY: ["--lan", "--play"]}


class Sharing:
    """Starts and stops take effect one at a time, in the order that they were asked for."""

    def __init__(self, session: OpenSession) -> None:
        self._session, self._path = session, session.file.path
        self._process: asyncio.subprocess.Process | None = None
        self._listening: asyncio.Task[None] | None = None
        self._lock = asyncio.Lock()
        # As the server printed them: the play address, if there is one, and then the watch one.
        self._urls: list[str] = []
        self._visitors: set[str] = set()
        self._started = 0.0
        self.reach = Reach.LOCAL
        # This machine's addresses, and the one that is shown.
        self.hosts, self.host = [_LOOPBACK], _LOOPBACK
        # What to tell the GM if the page could not have its last port.
        self.moved = ""

    @property
    def running(self) -> bool:
        return bool(self._urls) and self._process is not None and self._process.returncode is None

    @property
    def unreached(self) -> bool:
        """Whether it has been open to the network for a while, and no other device has come."""
        waited = self.reach > Reach.LOCAL and monotonic() - self._started > PATIENCE_SECONDS
        return self.running and waited and self._visitors <= {_LOOPBACK, *self.hosts}

    def url(self, *, watch: bool = False) -> str:
        """The play address if there is one, unless the `watch` one is asked for."""
        printed = urlsplit(self._urls[-1 if watch else 0])
        return printed._replace(netloc=f"{self.host}:{printed.port}").geturl()

    def next_host(self) -> None:
        self.host = self.hosts[(self.hosts.index(self.host) + 1) % len(self.hosts)]

    async def start(self, reach: Reach) -> None:
        """A page that already reaches further stays so."""
        async with self._lock:
            if self.running and self.reach >= reach:
                return
            await self._stop()
            last_port = address.last_port(self._session.id)
            self.hosts = address.lan_hosts() if reach > Reach.LOCAL else [_LOOPBACK]
            self.host = self.host if self.host in self.hosts else self.hosts[0]
            self._urls = await self._launch(reach)
            self.reach, self._started = reach, monotonic()
            self.moved = address.port_warning(last_port, self.url())

    async def _launch(self, reach: Reach) -> list[str]:
        pipe, self._path = asyncio.subprocess.PIPE, self._session.file.path
        # -P keeps a stray `events` or `companion` in the current folder from being imported.
        command = ["-P", "-m", "companion", "serve", str(self._path), "--attached", *_FLAGS[reach]]
        process = self._process = await asyncio.create_subprocess_exec(
            sys.executable, *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.STDOUT
        )
        assert process.stdout
        urls, said = [], ""
        async for line in process.stdout:
            said = line.decode(errors="replace").strip()
            if said.startswith("http://"):
                urls.append(said)
            if len(urls) == (2 if reach is Reach.PLAY else 1):
                self._listening = asyncio.create_task(self._listen(process.stdout))
                return urls
        await self._stop()
        raise CompanionError(f"The players' page did not start. {said}")

    async def _listen(self, output: asyncio.StreamReader) -> None:
        """The server names each host that opens the page."""
        async for line in output:
            match line.decode(errors="replace").split():
                case ["visitor", host]:
                    self._visitors.add(host)

    def follow(self, path: Path) -> None:
        """Show the session in that file from now on, at the same address."""
        if path != self._path and self._process and self._process.stdin:
            self._process.stdin.write(f"{json.dumps(str(path))}\n".encode())
            self._path = path

    async def stop(self) -> None:
        async with self._lock:
            await self._stop()

    async def _stop(self) -> None:
        self._urls = []
        if self._process and self._process.stdin:
            # It leaves when its input closes, so it cannot outlive the app either.
            self._process.stdin.close()
            await self._process.wait()
        if self._listening:
            self._listening.cancel()
        self._process = self._listening = None
