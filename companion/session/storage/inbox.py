"""Passes each stored event to the other programs that are playing the same file.

A program reads the file only now and then. If the file is deleted or replaced in between, its
inbox is the only place where it can find what the others had stored. An inbox is a folder with a
file for each message, which its owner deletes on reading. A program that plays alone writes nothing
here. Inboxes are a safeguard, so one that cannot be written never stops play.
"""

import logging
import os
import shutil
import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.session import folder
from events.envelope import Record
from events.files import draft_beside
from events.store import Head

FOLDER_NAME = ".inboxes"
# A database that the owner keeps locked. The system lets go of it even if the owner is killed.
_LOCK = "lock"
logger = logging.getLogger(__name__)


class Message(Struct, frozen=True):
    records: Sequence[Record] = ()
    # Where the file is about to be moved to, if it is.
    moving_to: bytes = b""


class Inbox:
    """One program's inbox for the session file at `path`. Its folder lasts until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._folder = _inboxes() / f"{_key(path)}-{os.urandom(4).hex()}"
        self._records: list[Record] = []
        self._destinations: list[Path] = []
        self._closing = ExitStack()
        weakref.finalize(self, self._closing.close)
        self._closing.callback(remove_abandoned, self._folder.parent)
        with suppress(OSError, sqlite3.Error):
            self._folder.mkdir(0o700, parents=True)
            self._closing.enter_context(_locked(self._folder))

    @property
    def is_open(self) -> bool:
        return os.path.lexists(self._folder)

    def close(self) -> None:
        self._closing.close()

    def send(self, records: Sequence[Record]) -> None:
        """Add `records` to every other inbox for this file."""
        send(self.path, Message(records), self._folder)

    def destinations(self) -> list[Path]:
        """Where other programs have said that they are moving the file to."""
        self._collect()
        return self._destinations

    def after(self, head: Head) -> list[Record]:
        """The records that have been received and go on from `head`, in order."""
        self._collect()
        self._records = [record for record in self._records if record.seq > head.seq]
        following = []
        for record in sorted(self._records, key=lambda record: record.seq):
            if record.seq == head.seq + 1 and record.digest == record.digest_after(head.digest):
                following.append(record)
                head = Head.of(record)
        return following

    def _collect(self) -> None:
        with suppress(OSError):
            for file in self._folder.glob("*.json"):
                with suppress(msgspec.DecodeError):
                    message = msgspec.json.decode(file.read_bytes(), type=Message)
                    self._records += message.records
                    if message.moving_to:
                        self._destinations.append(Path(os.fsdecode(message.moving_to)))
                file.unlink()


def send(path: Path, message: Message, own: Path | None = None) -> None:
    """Give the message to each program that is playing the file, but for the owner of `own`."""
    for inbox in _in_use(_inboxes(), f"{_key(path)}-*", own):
        try:
            draft = draft_beside(inbox / _LOCK)
            draft.write_bytes(msgspec.json.encode(message))
            draft.rename(draft.with_suffix(".json"))
        except OSError as error:
            logger.info("Not sent to %s: %s", inbox, error)


def remove_abandoned(inboxes: Path | None = None) -> None:
    """Delete the inboxes, of any session, whose programs have gone."""
    inboxes = inboxes or _inboxes()
    _in_use(inboxes, "*")
    with suppress(OSError):
        inboxes.rmdir()  # Only the last to leave succeeds.


def _in_use(inboxes: Path, pattern: str, own: Path | None = None) -> list[Path]:
    """The inboxes with such a name whose owners are running. The others are deleted."""
    found = []
    with suppress(OSError):
        for inbox in (inbox for inbox in inboxes.glob(pattern) if inbox != own):
            if _has_owner(inbox):
                found.append(inbox)
            elif inbox.is_dir():
                shutil.rmtree(inbox, ignore_errors=True)
            else:
                inbox.unlink()
    return found


def _has_owner(inbox: Path) -> bool:
    try:
        with _locked(inbox):
            return False
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY


@contextmanager
def _locked(inbox: Path) -> Iterator[None]:
    lock = sqlite3.connect(inbox / _LOCK, timeout=0, isolation_level=None, check_same_thread=False)
    with closing(lock):
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


def _inboxes() -> Path:
    return folder.home().absolute() / FOLDER_NAME


def _key(path: Path) -> str:
    return blake2b(os.fsencode(os.path.realpath(path)), digest_size=8).hexdigest()
