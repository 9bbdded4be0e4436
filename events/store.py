"""Durable reads and appends on one log file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from sqlite_utils import Database

from events import schema
from events.envelope import Record
from events.errors import BadEvent, Diverged, Overtaken, StoreError, Unreadable
from events.files import draft_beside, move_new, sync_folder

PATIENCE_MS = 2000

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_LOCKED: "another program has it locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only, or it has been moved",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is read-only, or out of reach",
    sqlite3.SQLITE_IOERR: "the disk refused it, and may be full",
    sqlite3.SQLITE_CORRUPT: "it is damaged or has been cut short",
    sqlite3.SQLITE_NOTADB: "it is damaged",
}
_NO_LOG = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def _explained(action: str, path: Path) -> Iterator[None]:
    """Turns errors from SQLite and the system into a `StoreError` that names the cause."""
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = _code(error) if isinstance(error, sqlite3.Error) else 0
        kind = Unreadable if code in _NO_LOG else StoreError
        cause = _CAUSES.get(code, f"it is damaged ({error})")
        raise kind(f"Cannot {action} {path}: {cause}") from None
    except OSError as error:
        kind = (
            Unreadable if isinstance(error, FileNotFoundError | NotADirectoryError) else StoreError
        )
        raise kind(f"Cannot {action} {path}: {error.strerror or error}") from None


def _connect(path: Path, mode: str, *, wait: bool = True) -> Database:
    # Never mode=ro: that cannot roll back the journal which a killed writer leaves.
    uri, timeout = schema.uri_of(path, f"mode={mode}"), PATIENCE_MS / 1000 if wait else 0
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=timeout)
    try:
        # With the default rollback journal, unlike WAL, the one file is the whole session.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
        return Database(connection, execute_plugins=False)
    except BaseException:
        connection.close()
        raise


@contextmanager
def transaction(db: Database, begin: str) -> Iterator[None]:
    """Commit the block or roll it back. Unlike `db.atomic()`, it can begin with the write lock."""
    db.execute(begin)
    with db.conn:
        yield


def _insert(db: Database, records: Iterable[Record]) -> None:
    db.table("events").insert_all(map(asdict, records))


def stat_signature(path: Path) -> tuple[int, ...]:
    """Figures that change when the file is written to or replaced, unless within a clock tick."""
    file = path.stat()
    return file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns


class Head(Struct, frozen=True):
    """The number and digest of a log's last event. An empty log's digest is its session's id."""

    seq: int
    digest: str

    @classmethod
    def of(cls, record: Record) -> "Head":
        return cls(record.seq, record.digest)


class Store:
    """A log file. Opening one never creates it.

    Each use has a connection of its own: one that is kept goes on trusting its cached pages
    after another file has been copied over this one.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        # The file's `stat_signature` when its header was last checked.
        self._vetted: tuple[int, ...] = ()
        with self._using("open") as db:
            # The file as it last held this log, for finding or replacing it once it has gone.
            self.status = path.stat()
            self.session_id = str(self._one(db, "SELECT id FROM session"))
            self.format = schema.stored_format(db)

    @staticmethod
    def create(
        path: Path, session_id: str, records: Iterable[Record] = (), mode: int | None = None
    ) -> None:
        """Make the file appear whole or not at all, and never in place of another.

        `mode` gives its permissions, if they are not to be the usual ones.
        """
        draft = draft_beside(path)
        with _explained("create", path):
            try:
                if mode is not None:
                    draft.touch(0o600)
                    with suppress(OSError):  # Some disks have no permissions.
                        draft.chmod(mode | 0o600)
                with closing(_connect(draft, "rwc")) as db, transaction(db, "BEGIN IMMEDIATE"):
                    schema.lay_out(db, session_id)
                    _insert(db, records)
                move_new(draft, path)
            except FileExistsError:
                raise Overtaken(f"{path} already exists") from None
            finally:
                with suppress(OSError):
                    draft.unlink()

    @contextmanager
    def _using(self, action: str, begin: str = "BEGIN", *, wait: bool = True) -> Iterator[Database]:
        """A transaction on whatever is at the path now, provided that it is a whole log."""
        with _explained(action, self.path):
            look = stat_signature(self.path)
            if look != self._vetted:
                schema.format_of(self.path)
                self._vetted = look
            with closing(_connect(self.path, "rw", wait=wait)) as db, transaction(db, begin):
                size = self._one(db, "PRAGMA page_count") * self._one(db, "PRAGMA page_size")
                if self.path.stat().st_size < size:
                    raise Unreadable(f"{self.path} is damaged: it has been cut short")
                yield db

    def _one(self, db: Database, sql: str) -> Any:
        rows = db.execute(sql).fetchall()
        if not rows:
            raise Unreadable(f"{self.path} is damaged: its session row is missing")
        return rows[0][0]

    def _count(self, db: Database, head: Head) -> object:
        """How many events the file has. Raises `Diverged` if `head` is not among them."""
        if head.seq:
            found = db.execute("SELECT digest FROM events WHERE seq = ?", [head.seq]).fetchall()
        else:
            found = db.execute("SELECT CAST(id AS TEXT) FROM session").fetchall()
        if found != [(head.digest,)]:
            raise Diverged(f"{self.path} has been replaced")
        self.status = self.path.stat()
        return self._one(db, "SELECT events FROM session")

    def has_more(self, head: Head) -> bool:
        """Whether anyone has appended beyond `head`. It never waits for a lock."""
        with self._using("read", wait=False) as db:
            return self._count(db, head) != head.seq

    def holds(self, head: Head) -> bool:
        """Whether the file has the log that ends at `head`, and perhaps more."""
        with suppress(Diverged), self._using("read") as db:
            self._count(db, head)
            return True
        return False

    def _head(self, db: Database) -> Head:
        rows = db.execute("SELECT seq, digest FROM events ORDER BY seq DESC LIMIT 1").fetchall()
        return Head(*rows[0]) if rows else Head(0, self.session_id)

    def head(self) -> Head:
        """The number and digest in the last row, which are not verified."""
        with self._using("read") as db:
            return self._head(db)

    def last_of(self, types: Sequence[str]) -> tuple[str, str]:
        """The type and time in the last row of one of those types, which is not verified."""
        marks = ", ".join("?" * len(types))
        query = (
            f"SELECT type, CAST(at AS TEXT) FROM events WHERE type IN ({marks}) ORDER BY seq DESC"
        )
        with self._using("read") as db:
            rows = db.execute(f"{query} LIMIT 1", types).fetchall()
        return (rows[0][0], rows[0][1]) if rows else ("", "")

    def may_hold(self, kind: str) -> bool:
        """Whether any row is an event of that type, or has one inside it."""
        query = "SELECT 1 FROM events WHERE instr(data, ?) LIMIT 1"
        with self._using("read") as db:
            return bool(db.execute(query, [f'"type":"{kind}"']).fetchall())

    def read(self, head: Head | None = None) -> tuple[list[Record], BadEvent | None]:
        """The records after `head` (by default all), and the damage that stopped them, if any."""
        records, head = list[Record](), head or Head(0, self.session_id)
        with self._using("read") as db:
            count = self._count(db, head)
            self.format = schema.stored_format(db)
            query = "SELECT seq, at, type, data, receipt, digest FROM events WHERE seq > ?"
            cause = "is missing"
            try:
                # Read to the end at once: a half-read cursor would block the writer.
                for row in db.execute(f"{query} ORDER BY 1", [head.seq]):
                    if bytes in map(type, row):
                        cause = "has been changed since it was stored"
                        break
                    records.append(Record(*row))
            except sqlite3.DatabaseError:
                cause = "cannot be read"
                db.execute("ROLLBACK")
                db.execute("BEGIN")
        last = head.seq + len(records)
        return records, None if count == last else BadEvent(last + 1, cause)

    def append(self, head: Head, records: Iterable[Record]) -> None:
        """Store all of `records` after `head`, or none. They are on disk when this returns."""
        inserted = None
        try:
            # IMMEDIATE takes the write lock first, so the check still holds at the insert.
            with self._using("save to", "BEGIN IMMEDIATE") as db:
                if self._count(db, head) != head.seq:
                    raise Overtaken(f"Another program has just added to {self.path}")
                schema.migrate(db, self.path)
                _insert(db, records)
                inserted = self._head(db)
        except StoreError:
            # SQLite also fails a commit that has taken effect, if the sync after it fails.
            if not (inserted and self._has_committed(inserted)):
                raise
            sync_folder(self.path.parent)
        self.format = schema.FORMAT

    def _has_committed(self, head: Head) -> bool:
        with suppress(StoreError):
            return self.holds(head)
        return False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep every other program out of the file, so that it can be moved."""
        with self._using("move", "BEGIN EXCLUSIVE"):
            yield

    def check(self) -> None:
        """Have SQLite examine every page, and see that the append-only triggers are there."""
        with self._using("check") as db:
            verdict = self._one(db, "PRAGMA integrity_check(1)")
            guards = len(db.triggers)
        if verdict != "ok":
            raise StoreError(f"{self.path} is damaged: {verdict}")
        if guards < len(schema.TRIGGERS):
            raise StoreError(f"{self.path} has lost the triggers that keep it append-only")
