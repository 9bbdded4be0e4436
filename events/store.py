"""Durable reads and appends on one log file."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlite_utils import Database

from events import schema
from events.envelope import Record
from events.errors import BadEvent, Overtaken, StoreError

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


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def _explained(action: str, path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        cause = _CAUSES.get(_code(error)) if isinstance(error, sqlite3.Error) else None
        raise StoreError(f"Cannot {action} {path}: {cause or f'it is damaged ({error})'}") from None
    except OSError as error:
        raise StoreError(f"Cannot {action} {path}: {error.strerror or error}") from None


def _connect(path: Path, mode: str) -> Database:
    # Never mode=ro: that cannot roll back the journal which a killed writer leaves.
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    if not uri.startswith("file:///"):  # SQLite takes a Windows share as a path, not as a host.
        uri = uri.replace("file://", "file:////", 1)
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=PATIENCE_MS / 1000)
    try:
        # With the default rollback journal, unlike WAL, the one file is the whole session.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
        return Database(connection, execute_plugins=False)
    except BaseException:
        connection.close()
        raise


@contextmanager
def _transaction(db: Database, begin: str) -> Iterator[None]:
    db.execute(begin)
    try:
        yield
        db.execute("COMMIT")
    finally:
        if db.conn.in_transaction:
            db.execute("ROLLBACK")


def _insert(db: Database, records: Sequence[Record]) -> None:
    db.conn.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", records)


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        if path.exists():
            raise Overtaken(f"{path} already exists") from None
        draft.rename(path)  # FAT and some network drives have no hard links.
    with suppress(OSError):  # Windows cannot open a folder, and does not need to.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


class Store:
    """An open log file. Opening one never creates it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with _explained("open", path):
            outdated = schema.format_of(path) < schema.FORMAT
            self._db, self._file = _connect(path, "rw"), path.stat()
            try:
                self.session_id = self._identify()
                if outdated:
                    with _transaction(self._db, "BEGIN IMMEDIATE"):
                        schema.migrate(self._db)
            except BaseException:
                self.close()
                raise

    @staticmethod
    def create(path: Path, session_id: str, records: Sequence[Record] = ()) -> None:
        """Make the file appear whole or not at all, and never in place of another."""
        draft = path.with_name(f".{os.urandom(6).hex()}.draft")
        with _explained("create", path):
            try:
                with closing(_connect(draft, "rwc")) as db, _transaction(db, "BEGIN IMMEDIATE"):
                    schema.lay_out(db, session_id)
                    _insert(db, records)
                _publish(draft, path)
            finally:
                with suppress(OSError):
                    draft.unlink()

    def close(self) -> None:
        self._db.close()

    def _one(self, sql: str) -> object:
        rows = self._db.execute(sql).fetchall()
        if not rows:
            raise StoreError(f"{self.path} is damaged: its session row is missing")
        return rows[0][0]

    def _identify(self) -> str:
        with _transaction(self._db, "BEGIN"):
            session_id = str(self._one("SELECT id FROM session"))
            size = self._one(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            )
            if isinstance(size, int) and self.path.stat().st_size < size:
                raise StoreError(f"{self.path} is damaged: it has been cut short")
        return session_id

    @property
    def replaced(self) -> bool:
        """Whether the path now leads to another file, as after a restore from a backup."""
        try:
            return not os.path.samestat(self._file, self.path.stat())
        except OSError:
            return False

    def has_more(self, after: int) -> bool:
        """Whether anyone has appended beyond event `after`. It never waits for a lock."""
        if self.replaced:
            return True
        try:
            self._db.execute("PRAGMA busy_timeout = 0")
            return self._one("SELECT events FROM session") != after
        except (sqlite3.Error, StoreError):
            return False
        finally:
            self._db.execute(f"PRAGMA busy_timeout = {PATIENCE_MS}")

    def read(self, after: int = 0) -> tuple[list[Record], BadEvent | None]:
        """The records beyond event `after`, as far as they can be read, and why no further."""
        records: list[Record] = []
        with _explained("read", self.path), _transaction(self._db, "BEGIN"):
            count = self._one("SELECT events FROM session")
            query = "SELECT seq, at, type, data, receipt, digest FROM events WHERE seq > ?"
            cause = "is missing"
            try:
                # Read to the end at once: a half-read cursor would block the writer.
                records.extend(map(Record._make, self._db.execute(f"{query} ORDER BY 1", [after])))
            except sqlite3.DatabaseError:
                cause = "cannot be read"
                self._db.execute("ROLLBACK")
                self._db.execute("BEGIN")
        last = after + len(records)
        return records, None if count == last else BadEvent(last + 1, cause)

    def append(self, records: Sequence[Record]) -> None:
        """Store all of `records` or none. They are on disk when this returns."""
        if not records:
            return
        # IMMEDIATE takes the write lock first, so the check still holds at the insert.
        with _explained("save to", self.path), _transaction(self._db, "BEGIN IMMEDIATE"):
            if self._one("SELECT events FROM session") != records[0].seq - 1:
                raise Overtaken(f"Another program has just added to {self.path}")
            _insert(self._db, records)

    def check(self) -> None:
        """Have SQLite examine every page, and see that the log is still guarded."""
        with _explained("check", self.path):
            verdict = self._one("PRAGMA integrity_check(1)")
            guards = len(self._db.triggers)
        if verdict != "ok":
            raise StoreError(f"{self.path} is damaged: {verdict}")
        if guards < len(schema.TRIGGERS):
            raise StoreError(f"{self.path} has lost the triggers that keep it append-only")
