"""Runs the players' page as a process of its own, where no viewer can delay the GM."""

import asyncio
import json
import sys
from contextlib import closing, suppress
from enum import IntEnum
from pathlib import Path
from time import monotonic, time
from urllib.parse import urlsplit

from companion.errors import CompanionError
from companion.session.open_session import OpenSession
from companion.web import address

# How long phones may take to connect before the firewall is suspected.
PATIENCE_SECONDS = 30.0
# How often the server is asked whether it still answers, and how long it may take to.
CHECK_SECONDS, ANSWER_SECONDS = 2.0, 10.0
# How long a server may take to leave before it is killed.
LEAVE_SECONDS = 5.0
# Phones that were connected longer ago than this belong to another night.
_SAME_NIGHT_SECONDS = 12 * 60 * 60
_LOOPBACK = "127.0.0.1"


class Reach(IntEnum):
    """Each includes the one before."""

    LOCAL = 0
    LAN = 1
    PLAY = 2

    @property
    def word(self) -> str:
        """What follows `share` to ask for it."""
        return "" if self is Reach.LOCAL else self.name.lower()


_FLAGS = {Reach.LOCAL: [], Reach.LAN: ["--lan"], Reach.PLAY: ["--lan", "--play"]}


class Sharing:
    """Starts and stops take effect one at a time, in the order that they were asked for."""

    def __init__(self, session: OpenSession) -> None:
        self._session, self._path = session, session.file.path
        self._process: asyncio.subprocess.Process | None = None
        self._watchers: list[asyncio.Task[None]] = []
        self._answering = True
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
        # Whether the server has been unable to keep this machine awake.
        self.may_sleep = False
        # How far the page reached when the screen was last left tonight, until `share` is given.
        self._note = address.note_file("sharing", session.id)
        self.interrupted = self._noted_reach()

    def _noted_reach(self) -> Reach:
        with suppress(OSError, ValueError):
            if time() - self._note.stat().st_mtime < _SAME_NIGHT_SECONDS:
                return Reach(int(self._note.read_text("ascii")))
        return Reach.LOCAL

    def _note_reach(self, reach: Reach) -> None:
        self.interrupted = Reach.LOCAL
        with suppress(OSError):
            self._note.parent.mkdir(parents=True, exist_ok=True)
            self._note.write_text(str(reach.value), "ascii")

    @property
    def running(self) -> bool:
        return bool(self._urls) and not self.failed

    @property
    def failed(self) -> bool:
        """Whether the server has died or stopped answering since it was started."""
        alive = self._process is not None and self._process.returncode is None
        return bool(self._urls) and not (alive and self._answering)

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
            reach = max(reach, self.reach) if self.failed else reach
            await self._stop()
            last_port = address.last_port(self._session.id)
            self.hosts = address.lan_hosts() if reach > Reach.LOCAL else [_LOOPBACK]
            self.host = self.host if self.host in self.hosts else self.hosts[0]
            self._urls = await self._launch(reach)
            self.reach, self._started = reach, monotonic()
            self.moved = address.port_warning(last_port, self.url())
            self._note_reach(reach)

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
                watchers = self._listen(process.stdout), self._check(urlsplit(said).port)
                self._watchers, self._answering = list(map(asyncio.create_task, watchers)), True
                return urls
        await self._stop()
        raise CompanionError(f"The players' page did not start. {said}")

    async def _listen(self, output: asyncio.StreamReader) -> None:
        """The server names each host that opens the page, and says if this machine may sleep."""
        async for line in output:
            match line.decode(errors="replace").split():
                case ["visitor", host]:
                    self._visitors.add(host)
                case ["may-sleep"]:
                    self.may_sleep = True

    async def _check(self, port: int | None) -> None:
        """A process can live on after its listener has closed, so it is asked for a reply."""
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    reader, writer = await asyncio.open_connection("127.0.0.1", port)
                    with closing(writer):
                        writer.write(b"HEAD / HTTP/1.0\r\n\r\n")
                        self._answering = (await reader.readline()).startswith(b"HTTP/")
            except OSError:
                self._answering = False

    def follow(self, path: Path) -> None:
        """Show the session in that file from now on, at the same address."""
        if path != self._path and self._process and self._process.stdin:
            self._process.stdin.write(f"{json.dumps(str(path))}\n".encode())
            self._path = path

    async def turn_off(self) -> None:
        """Stop for good, so that the next screen does not offer to share again."""
        async with self._lock:
            await self._stop()
            self._note_reach(Reach.LOCAL)

    async def stop(self) -> None:
        async with self._lock:
            await self._stop()

    async def _stop(self) -> None:
        self._urls = []
        if self._process and self._process.stdin:
            # It leaves when its input closes, so it cannot outlive the app either.
            self._process.stdin.close()
            try:
                await asyncio.wait_for(self._process.wait(), LEAVE_SECONDS)
            except TimeoutError:
                self._process.kill()
                await self._process.wait()
        for watcher in self._watchers:
            watcher.cancel()
        self._process, self._watchers = None, []
