"""Remembers facts about session files, so that only a file that has changed is read again."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
from sqlite_utils import Database
from sqlite_utils.db import Table

from companion.session import folder
from events.errors import StoreError
from events.store import Store

# In the data folder. It can be deleted at any time.
FILE_NAME = ".standings-cache"
# Raise it whenever the same session would give another fact.
_VERSION = b"6"
T = TypeVar("T")
logger = logging.getLogger(__name__)


class Cache(Generic[T]):
    """One kind of fact. Look files up, work out those that are missing, and `remember` them."""

    def __init__(self, kind: type[T]) -> None:
        self._kind = kind
        # How each file looked when it was looked up, which is before anyone reads it.
        self._stamps: dict[Path, str] = {}

    def look_up(self, paths: Iterable[Path]) -> dict[Path, T]:
        """The facts that still hold. Those of files that have gone are dropped."""
        self._stamps = {path: _stamp(path) for path in paths}
        found = {}
        with _table() as table:
            for row in list(table.rows_where("kind = ?", [self._kind.__name__])):
                path = Path(os.fsdecode(bytes(row["path"])))
                if not os.path.lexists(path):
                    table.delete_where("path = ?", [row["path"]])
                elif row["checksum"] == _checksum(self._stamps.get(path), row["fact"]):
                    found[path] = msgspec.json.decode(row["fact"], type=self._kind)
        return found

    def remember(self, facts: Mapping[Path, T]) -> None:
        if not facts:
            return
        encoded = {path: msgspec.json.encode(fact) for path, fact in facts.items()}
        rows = (
            {
                "kind": self._kind.__name__,
                "path": os.fsencode(path),
                "fact": fact,
                "checksum": _checksum(self._stamps[path], fact),
            }
            for path, fact in encoded.items()
        )
        with _table() as table:
            table.insert_all(rows, pk=("kind", "path"), replace=True)

    def facts(self, paths: list[Path], work_out: Callable[[Path], T]) -> dict[Path, T]:
        """The fact of each file, in the order given."""
        known = self.look_up(paths)
        fresh = {path: work_out(path) for path in paths if path not in known}
        self.remember(fresh)
        return {path: known[path] if path in known else fresh[path] for path in paths}


def forget(path: Path) -> None:
    """Drop all that is remembered of a file."""
    if (folder.home() / FILE_NAME).exists():
        with _table() as table:
            table.delete_where("path = ?", [os.fsencode(path)])


def _stamp(path: Path) -> str:
    """A file's time is too coarse to show every step, and its last digest shows no damage."""
    size = modified = head = None
    with suppress(OSError, StoreError):
        size, modified = path.stat().st_size, path.stat().st_mtime_ns
        head = Store(path).head()
    return repr((size, modified, head))


def _checksum(stamp: str | None, fact: object) -> str:
    return blake2b(repr((stamp, fact)).encode(), digest_size=16, salt=_VERSION).hexdigest()


@contextmanager
def _table() -> Iterator[Table]:
    """If the cache's file is spoilt or cannot be written, only time is lost."""
    path = folder.home() / FILE_NAME
    try:
        path.touch(0o600)  # It may tell of a session that is private.
        db = Database(path, execute_plugins=False)
        db.execute("PRAGMA secure_delete = ON")
    except (OSError, sqlite3.Error):
        db = Database(memory=True, execute_plugins=False)
    try:
        with closing(db):
            yield Table(db, "summaries")
    except (sqlite3.Error, UnicodeError, KeyError, TypeError) as error:
        logger.info("The cache is discarded: %s", error)
        with suppress(OSError):
            path.unlink()
