"""The layout of a log file, and the steps that bring an older file up to date."""

from collections.abc import Callable
from pathlib import Path

from sqlite_utils import Database

from events.errors import StoreError

APPLICATION_ID = 0x44494345  # "DICE"
FORMAT = 1

# MIGRATIONS[n] turns format n into n + 1, inside a transaction that the store holds.
# `Table.transform()` drops triggers: a step that uses it must run TRIGGERS again.
MIGRATIONS: dict[int, Callable[[Database], None]] = {}

TABLES = (
    """CREATE TABLE events (seq INTEGER PRIMARY KEY, at TEXT NOT NULL, type TEXT NOT NULL,
       data TEXT NOT NULL, receipt TEXT NOT NULL, digest TEXT NOT NULL)""",
    # The count is what shows that events have gone from the end of the log.
    "CREATE TABLE session (id TEXT NOT NULL, events INTEGER NOT NULL)",
)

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
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    for statement in TABLES + TRIGGERS:
        db.execute(statement)
    db.execute("INSERT INTO session VALUES (?, 0)", [session_id])


def migrate(db: Database) -> None:
    for version in range(db.execute("PRAGMA user_version").fetchone()[0], FORMAT):
        MIGRATIONS[version](db)
        db.execute(f"PRAGMA user_version = {version + 1}")


def format_of(path: Path) -> int:
    """The file's format, from its header: even opening a stranger's database can change it."""
    with path.open("rb") as file:
        header = file.read(100)
    if not header:
        raise StoreError(f"{path} is an empty file, not a session")
    if not b"SQLite format 3\0".startswith(header[:16]):
        raise StoreError(f"{path} is not a session: it is not an SQLite file")
    if len(header) < 100:
        raise StoreError(f"{path} is damaged: it has been cut short")
    version = int.from_bytes(header[60:64])
    if int.from_bytes(header[68:72]) != APPLICATION_ID or version < 1:
        raise StoreError(f"{path} is not a session: it is another program's database")
    check_format(path, version)
    return version


def check_format(path: Path, version: int) -> None:
    if version > FORMAT:
        raise StoreError(
            f"{path} is in format {version}, from a newer release; "
            f"this one reads up to format {FORMAT}. Upgrade to open it"
        )
