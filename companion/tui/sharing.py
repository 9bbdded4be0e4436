"""Runs the players' page as a process of its own, where no viewer can delay the GM."""

import asyncio
import sys
from pathlib import Path

from companion.errors import CompanionError


class Sharing:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._process: asyncio.subprocess.Process | None = None
        self._lock = asyncio.Lock()
        self.url, self.lan = "", False

    @property
    def running(self) -> bool:
        return bool(self.url) and self._process is not None and self._process.returncode is None

    async def start(self, *, lan: bool) -> None:
        """A page that is already open to the network stays so."""
        if self.running and (self.lan or not lan):
            return
        await self.stop()
        async with self._lock:
            pipe, reach = asyncio.subprocess.PIPE, ["--lan"] * lan
            # -P keeps a stray `events` or `companion` in the current folder from being imported.
            command = ["-P", "-m", "companion", "serve", str(self._path), "--attached", *reach]
            process = self._process = await asyncio.create_subprocess_exec(
                sys.executable, *command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.STDOUT
            )
            assert process.stdout
            said = (await process.stdout.readline()).decode(errors="replace").strip()
        if not said.startswith("http"):
            await self.stop()
            raise CompanionError(f"The players' page did not start. {said}")
        self.url, self.lan = said, lan

    async def stop(self) -> None:
        async with self._lock:
            process, self._process, self.url = self._process, None, ""
            if process and process.stdin:
                # It leaves when its input closes, so it cannot outlive the app either.
                process.stdin.close()
                await process.communicate()
