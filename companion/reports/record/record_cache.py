"""Remembers each session file's counted matches, so that only a changed file is replayed."""

import logging
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

import msgspec
from sqlite_utils import Database

from companion.reports.record.counted import CountedMatch, counted_matches
from companion.session import folder
from companion.session.open_session import OpenSession
from events.errors import StoreError
from events.store import Store

FILE_NAME = ".standings-cache"
# Raise it whenever the same session would give another summary.
_VERSION = b"4"
logger = logging.getLogger(__name__)


class Stamp(msgspec.Struct, frozen=True):
    """How a file looked. Damage in its middle leaves the last digest, but not the time."""

    digest: str
    size: int
    modified: int

    @classmethod
    def of(cls, path: Path) -> "Stamp":
        store, file, digest = Store(path), path.stat(), ""
        with suppress(StoreError):  # The replay will find the damage, and name it.
            digest = str(store.head().digest)
        return cls(digest, file.st_size, file.st_mtime_ns)


class FileSummary(msgspec.Struct, frozen=True):
    path: bytes
    stamp: Stamp
    session_id: str
    # The number, digest and time of the last sound event.
    seq: int
    digest: str
    played: str
    matches: list[CountedMatch]
    damage: str
    # The name of everyone whom it knows.
    people: list[str]


def summarise(path: Path, stamp: Stamp) -> FileSummary:
    with OpenSession(path) as session:
        return FileSummary(
            path=os.fsencode(path),
            stamp=stamp,
            session_id=session.id,
            seq=session.history.seq,
            digest=session.history.digest,
            played=max((record.at for record in session.file.records()), default=""),
            matches=counted_matches(session),
            damage=session.file.damage,
            people=list(session.table.players().values()),
        )


def _checksum(body: object) -> str:
    return blake2b(repr(body).encode(), digest_size=16, salt=_VERSION).hexdigest()


def _database() -> closing[Database]:
    return closing(Database(folder.home() / FILE_NAME, execute_plugins=False))


@contextmanager
def _discarded_on_error() -> Iterator[None]:
    """If the cache's file is spoilt or cannot be written, only time is lost."""
    try:
        yield
    except (sqlite3.Error, UnicodeError, KeyError) as error:
        logger.info("The standings cache is discarded: %s", error)
        with suppress(OSError):
            (folder.home() / FILE_NAME).unlink()


def cached_summaries() -> dict[bytes, FileSummary]:
    """The summaries by path. Those of files that have gone are dropped from the cache."""
    found = {}
    with _discarded_on_error(), _database() as db:
        table = db.table("summaries")
        for row in list(table.rows):
            if row["checksum"] == _checksum(row["summary"]):
                summary = msgspec.json.decode(row["summary"], type=FileSummary)
                if os.path.lexists(summary.path):
                    found[summary.path] = summary
                    continue
            table.delete_where("path = ?", [row["path"]])
    return found


def remember(summaries: Iterable[FileSummary]) -> None:
    bodies = {summary.path: msgspec.json.encode(summary) for summary in summaries}
    rows = [{"path": p, "summary": body, "checksum": _checksum(body)} for p, body in bodies.items()]
    with _discarded_on_error(), _database() as db:
        db.table("summaries").insert_all(rows, pk="path", replace=True)
