"""A program on a real pseudo-terminal (POSIX only), with its screen emulated."""

import os
import select
import struct
import subprocess
import time

import pyte
import pytest


class Terminal:
    def __init__(self, command, size=(80, 24), env=None):
        fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.screen = pyte.Screen(*size)
        self._stream, self._unseen = pyte.ByteStream(self.screen), bytearray()
        settings = {"TERM": "xterm-256color", "COLUMNS": str(size[0]), "LINES": str(size[1])}
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | settings | (env or {}),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def send(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout):
        """The next output, or nothing if there is none in time."""
        ready = select.select([self.master], [], [], timeout)[0]
        data = os.read(self.master, 1 << 16) if ready else b""
        self._unseen += data
        return data

    @property
    def text(self):
        self._stream.feed(bytes(self._unseen))
        self._unseen.clear()
        return "\n".join(self.screen.display)

    def wait_for(self, text, patience=30):
        until = time.monotonic() + patience
        while text not in self.text:
            assert time.monotonic() < until, f"{text!r} never appeared:\n{self.text}"
            self.read(0.05)
