"""Every stored event as JSON lines: written out, read back, and checked."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import asdict

from companion.errors import CompanionError
from companion.language.script import decoded, file_lines
from companion.session.history import MOST_STEPS, TOO_MANY_STEPS, SessionHistory
from companion.session.open_session import OpenSession
from companion.session.storage.file import store_errors
from events import schema
from events.envelope import Record, canonical
from events.errors import BadEvent
from events.store import Head, Store

# A correction's line carries the edits to a whole match, so this is far above a typed line.
LONGEST_EVENT = 20_000_000
# How each kind of file begins.
ZIP, SQLITE = re.compile(b"PK"), re.compile(b"SQLite format 3\0")
JSONL = re.compile(rb'\W{0,3}\{"companion": ?"')
Progress = Callable[[list[Record]], Iterable[Record]]


def dump_lines(session: OpenSession, _zone: object = None) -> Iterator[str]:
    return jsonl_lines(session.file.path, session.id, session.file.format, session.file.records())


def jsonl_lines(path: Path, session_id: str, format: int, records: list[Record]) -> Iterator[str]:
    if len(records) > MOST_STEPS:
        raise CompanionError(f"It could not be imported, as {TOO_MANY_STEPS}: copy {path}")
    header = {"companion": session_id, "format": format, "events": len(records)}
    # ASCII, so that no tool can mistake a character in a note for the end of a line.
    yield json.dumps(header) + "\n"
    for record in records:
        yield json.dumps(asdict(record) | {"data": json.loads(record.data)}) + "\n"


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise CompanionError(f"{path} already exists: import makes a new session")


def begins_with(path: Path, start: re.Pattern[bytes]) -> bool:
    """A pipe is not looked at, since it can be read only once."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return bool(start.match(file.read(32)))
    return False


def import_file(path: Path, source: Path, progress: Progress = iter) -> OpenSession:
    """Make a session at `path` from a jsonl export or a session file, once all has replayed."""
    _check_free(path)
    if begins_with(source, ZIP) or source.is_dir():
        raise CompanionError(f"{source} may hold many sessions: use companion restore FILE")
    export = read_file(source, source)
    check(export, progress)
    with store_errors():
        Store.create(path, export.session_id, export.records)
    return OpenSession(path)


class Export(Struct, frozen=True):
    """A jsonl export or a session file, as it was read. Nothing in it has been replayed."""

    source: Path
    session_id: str
    # How many events its header says that it has.
    promised: object
    records: list[Record]

    @property
    def head(self) -> Head:
        return Head.of(self.records[-1]) if self.records else Head(0, self.session_id)


def read_file(path: Path, source: Path) -> Export:
    """The jsonl export or session file at `path`. Errors call it `source`."""
    if not begins_with(path, SQLITE):
        with file_lines(path, LONGEST_EVENT) as lines:
            return _read_export(source, lines)
    with store_errors():
        store = Store(path)
        records, unreadable = store.read()
    if unreadable:
        raise CompanionError(f"{source} is damaged: {unreadable}")
    return Export(source, store.session_id, len(records), records)


def _read_export(source: Path, lines: Iterable[str]) -> Export:
    rows = _objects(source, lines)
    _, header = next(rows, (0, {}))
    session_id, version = header.get("companion"), header.get("format")
    if not (isinstance(session_id, str) and session_id.isalnum() and isinstance(version, int)):
        raise CompanionError(f"{source} is not a jsonl export: its first line is not the header")
    with store_errors():
        schema.check_format(source, version)
    promised = header.get("events")
    if isinstance(promised, int) and promised > MOST_STEPS:
        raise CompanionError(f"{source} has {promised:,} steps: {TOO_MANY_STEPS}")
    records: list[Record] = []
    for number, row in rows:
        if len(records) == MOST_STEPS:
            raise CompanionError(f"{source} is too long: {TOO_MANY_STEPS}")
        records.append(_record(row, f"{source}:{number}"))
    return Export(source, session_id, promised, records)


def check(export: Export, progress: Progress = iter) -> None:
    """Replay all of the export, and raise if it is not sound and whole."""
    records, source = export.records, export.source
    _audit(export.session_id, progress(records), source)
    if len(records) != export.promised:
        raise CompanionError(
            f"{source} is incomplete: it has {len(records)} events, not {export.promised}"
        )


def verify(path: Path, progress: Progress = iter) -> OpenSession:
    """Check the file, and replay every step that it holds against its receipt."""
    with store_errors():
        store = Store(path)
        records, unreadable = store.read()
        _audit(store.session_id, progress(records), path)
        if unreadable:
            raise CompanionError(f"{path} is damaged: {unreadable}")
        store.check()
    return OpenSession(path)


def _audit(session_id: str, records: Iterable[Record], source: Path) -> None:
    try:
        SessionHistory(session_id).audit(records)
    except BadEvent as bad:
        raise CompanionError(f"{source} is damaged: {bad}") from None


def _objects(source: Path, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            if len(line) > LONGEST_EVENT:
                raise CompanionError("The line is too long to be an event")
            row = json.loads(decoded(line))
        except CompanionError as error:
            raise CompanionError(f"{source}:{number}: {error}") from None
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            hint = ". A script is for companion enter SESSION FILE" if number == 1 else ""
            raise CompanionError(f"{source}:{number}: This is not a line of a jsonl export{hint}")
        yield number, row


def _record(row: dict[str, Any], where: str) -> Record:
    kinds = dict.fromkeys(Record.__struct_fields__, str) | {"seq": int, "data": dict}
    for field, kind in kinds.items():
        if type(row.get(field)) is not kind:
            raise CompanionError(f"{where}: The event's {field} is missing or malformed")
    try:
        data = canonical(row["data"])
    except RecursionError:
        raise CompanionError(f"{where}: The event's data is nested too deeply") from None
    return convert(row | {"data": data}, Record)
