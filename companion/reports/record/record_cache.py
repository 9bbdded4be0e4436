"""Remembers each session file's counted matches, so that only a changed file is replayed."""

import logging
import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import msgspec

from companion.reports.record.counted import CountedMatch, counted_matches
from companion.session import folder
from events.store import Store

FILE_NAME = ".standings-cache"
# Raise it whenever the same session would give another summary.
_VERSION = b"3"
logger = logging.getLogger(__name__)


class Stamp(msgspec.Struct, frozen=True):
    """How a file looked. Damage in its middle leaves the last digest, but not the time."""

    digest: str
    size: int
    modified: int

    @classmethod
    def of(cls, path: Path) -> "Stamp":
        digest, file = Store(path).last_digest(), path.stat()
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


def summarise(path: Path, stamp: Stamp) -> FileSummary:
    # Imported here because a warm cache needs none of the games.
    from companion.session.open_session import OpenSession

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
        )


def _checksum(body: bytes) -> bytes:
    return blake2b(body, digest_size=16, salt=_VERSION).hexdigest().encode()


class SummaryCache:
    """A file in the data folder. If it is missing, spoilt or unwritable, only time is lost."""

    def __init__(self) -> None:
        self._file = folder.home() / FILE_NAME
        self._summaries = {summary.path: summary for summary in self._read()}
        self._changed = False

    def _read(self) -> list[FileSummary]:
        with suppress(OSError, msgspec.DecodeError):
            checksum, _, body = self._file.read_bytes().partition(b"\n")
            if checksum == _checksum(body):
                return msgspec.json.decode(body, type=list[FileSummary])
        return []

    def get(self, path: Path, stamp: Stamp) -> FileSummary | None:
        summary = self._summaries.get(os.fsencode(path))
        return summary if summary and summary.stamp == stamp else None

    def put(self, summary: FileSummary) -> None:
        self._summaries[summary.path] = summary
        self._changed = True

    def save(self) -> None:
        kept = [summary for path, summary in self._summaries.items() if os.path.lexists(path)]
        if not self._changed and len(kept) == len(self._summaries):
            return
        body = msgspec.json.encode(kept)
        draft = self._file.with_name(f".{os.urandom(6).hex()}.draft")
        try:
            draft.write_bytes(_checksum(body) + b"\n" + body)
            draft.replace(self._file)
        except OSError as error:
            logger.info("The standings were not cached: %s", error)
        finally:
            with suppress(OSError):
                draft.unlink()
