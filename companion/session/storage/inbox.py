"""Passes each stored event to the other programs that are playing the same file.

A program reads the file only now and then. If the file is deleted or replaced in between, its
inbox is the only place where it can find what the others had stored. A program that plays alone
writes nothing here. Inboxes are a safeguard, so one that cannot be written never stops play.
"""

import logging
import os
import weakref
from collections.abc import Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from time import time

import msgspec

from companion.session import folder
from events.envelope import Record
from events.store import Head

FOLDER_NAME = ".inboxes"
# An older inbox is deleted, as left by a killed program. If its owner is running, it makes another.
_LIFE_SECONDS = 2 * 24 * 3600
logger = logging.getLogger(__name__)


class Inbox:
    """One program's inbox for the session file at `path`. Its file lasts until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._folder = folder.home().absolute() / FOLDER_NAME
        self._key = blake2b(os.fsencode(os.path.realpath(path)), digest_size=8).hexdigest()
        self._file = self._folder / f"{self._key}-{int(time())}-{os.urandom(4).hex()}"
        self._offset = 0
        self._received: list[Record] = []
        self._remove = weakref.finalize(self, _remove, self._file)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._file.touch(0o600)
            self._remove_abandoned()

    @property
    def is_open(self) -> bool:
        return os.path.lexists(self._file)

    def close(self) -> None:
        self._remove()

    def _remove_abandoned(self) -> None:
        for file in self._folder.glob("*-*-*"):
            made = file.name.split("-")[1]
            if made.isdecimal() and int(made) < time() - _LIFE_SECONDS:
                _remove(file)

    def send(self, records: Sequence[Record]) -> None:
        """Add `records` to every other inbox for this file."""
        others: list[Path] = []
        with suppress(OSError):
            others = [file for file in self._folder.glob(f"{self._key}-*") if file != self._file]
        for other in others:
            try:
                # With no O_CREAT, an inbox that has just been closed is not made again.
                with os.fdopen(os.open(other, os.O_WRONLY | os.O_APPEND), "ab") as file:
                    file.write(msgspec.json.Encoder().encode_lines(records))
            except OSError as error:
                logger.info("Not sent to %s: %s", other, error)

    def after(self, head: Head) -> list[Record]:
        """The records that have been received and go on from `head`, in order."""
        with suppress(OSError), self._file.open("rb") as file:
            file.seek(self._offset)
            for line in file:
                if line.endswith(b"\n"):
                    self._offset += len(line)
                    with suppress(msgspec.DecodeError):
                        self._received.append(msgspec.json.decode(line, type=Record))
        self._received = [record for record in self._received if record.seq > head.seq]
        following = []
        for record in sorted(self._received, key=lambda record: record.seq):
            if record.seq == head.seq + 1 and record.digest == record.digest_after(head.digest):
                following.append(record)
                head = Head.of(record)
        return following


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
        file.parent.rmdir()  # Only the last to leave succeeds.
