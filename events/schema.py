"""The layout of a log file, and the steps that bring an older file up to date."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from msgspec.structs import fields
from sqlite_utils import Database

from events.envelope import Record
from events.errors import Unreadable

APPLICATION_ID = 0x44494345  # "DICE"
FORMAT = 4
_SMALLEST_DATABASE = 512


def _new_events_only(db: Database) -> None:
    """A migration that changes no table: the new number only makes older releases refuse."""


# MIGRATIONS[n] turns format n into n + 1, inside the transaction of the first append: a file
# that is only read is never changed, so every older format must also be readable as it stands.
# `Table.transform()` drops triggers: a step that uses it must run TRIGGERS again.
MIGRATIONS: dict[int, Callable[[Database], None]] = dict.fromkeys((1, 2, 3), _new_events_only)

TRIGGERS = (
    """CREATE TRIGGER no_update BEFORE UPDATE ON events
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER no_delete BEFORE DELETE ON events
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    # REPLACE fires neither of those, but it cannot offer the next number.
    """CREATE TRIGGER in_order BEFORE INSERT ON events
       WHEN NEW.seq IS NOT (SELECT events + 1 FROM session)
       BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER counted AFTER INSERT ON events
       BEGIN UPDATE session SET events = NEW.seq; END""",
)


def lay_out(db: Database, session_id: str) -> None:
    """Make the tables and triggers of an empty log."""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    columns = {column.name: column.type for column in fields(Record)}
    db.create_table("events", columns, pk="seq", not_null=columns.keys() - {"seq"})
    # The count is what shows that events have gone from the end of the log.
    db.table("session").insert({"id": session_id, "events": 0}, not_null={"id", "events"})
    for trigger in TRIGGERS:
        db.execute(trigger)


def stored_format(db: Database) -> int:
    return int(db.execute("PRAGMA user_version").fetchall()[0][0])


def migrate(db: Database, path: Path) -> None:
    stored = stored_format(db)
    check_format(path, stored)
    for version in range(stored, FORMAT):
        MIGRATIONS[version](db)
        db.execute(f"PRAGMA user_version = {version + 1}")


def format_of(path: Path) -> int:
    """The file's format, from its header: even opening a stranger's database can change it."""
    if path.stat().st_size < _SMALLEST_DATABASE or path.is_dir():
        start = path.read_bytes()[:16] if path.stat().st_size else b""
        if not start:
            raise Unreadable(f"{path} is an empty file, not a session")
        if b"SQLite format 3\0".startswith(start):
            raise Unreadable(f"{path} is damaged: it has been cut short")
        raise Unreadable(f"{path} is not a session: it is not an SQLite file")
    # Through SQLite, since closing any other handle on the file drops this process's locks on it.
    with closing(sqlite3.connect(uri_of(path, "mode=ro&immutable=1"), uri=True)) as header:
        try:
            # This lets the header be read while a commit has yet to lengthen the file.
            header.execute("PRAGMA writable_schema = ON")
            (application,) = header.execute("PRAGMA application_id").fetchone()
            (version,) = header.execute("PRAGMA user_version").fetchone()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            raise Unreadable(f"{path} is not a session: it is not an SQLite file") from None
    if application != APPLICATION_ID or version < 1:
        raise Unreadable(f"{path} is not a session: it is another program's database")
    check_format(path, version)
    return int(version)


def uri_of(path: Path, query: str) -> str:
    uri = f"{path.absolute().as_uri()}?{query}"
    # SQLite takes a Windows share as a path, not as a host.
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def check_format(path: Path, version: int) -> None:
    if version > FORMAT:
        raise Unreadable(
            f"{path} is in format {version}, from a newer release; "
            f"this one reads up to format {FORMAT}. Upgrade to open it"
        )
