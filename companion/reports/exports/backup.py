"""Every session in one zip of jsonl exports, and the restore that adds those that are missing."""

import os
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from datetime import date
from io import BufferedIOBase
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, NoReturn, cast

from msgspec import Struct

from companion.errors import CompanionError
from companion.language.script import lines_in
from companion.reports.exports import archive, written
from companion.session import folder
from companion.session.history import SessionHistory
from companion.text import clip, count, listed, printable
from events.errors import BadEvent, StoreError
from events.store import Store

MOST_SESSIONS = 20_000
LARGEST_SESSION = 1 << 30
# Digests are random, so no real export packs nearly as tightly as a file of blanks does.
_TIGHTEST_PACKING = 500
_KIND, _ENDING = "backup", ".jsonl"
_HEADER = re.compile(rb'\{"companion": ?"')
# What reading a spoilt, locked or exotic zip raises.
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)

# It is told how many sessions are done, and of how many.
Progress = Callable[[int, int], None]


class Outcome(Struct):
    """The names of the sessions that were backed up or restored, and a sentence on each other."""

    path: Path
    done: list[str] = []
    skipped: list[str] = []
    problems: list[str] = []

    @property
    def backed_up(self) -> str:
        return printable(f"Backed up {count(len(self.done), 'session')} to {self.path}")

    @property
    def restored(self) -> str:
        return f"Restored {count(len(self.done), 'session')}: {listed(self.done)}".removesuffix(
            ": "
        )


def usual_path() -> Path:
    return Path("exports", f"companion-backup-{date.today()}.zip")


def back_up(path: Path, progress: Progress, *, force: bool = False) -> Outcome:
    """A damaged session goes in as far as it is sound. An earlier backup is then not replaced."""
    sessions, outcome = folder.recent(), Outcome(path)
    if not sessions:
        raise CompanionError(f"There are no sessions to back up in {folder.home()}")
    replacing = False

    def may_replace(there: Path) -> bool:
        nonlocal replacing
        replacing = not force
        return force or bool(written.versions_of(there, _KIND))

    def write(file: IO[bytes]) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
            for done, session in enumerate(sessions):
                progress(done, len(sessions))
                _add(zipped, session, outcome)
        if replacing and outcome.problems:
            raise CompanionError(
                f"{outcome.problems[0]}. The earlier backup may have it whole, so {path} is kept: "
                "give another path"
            )

    outcome.path = written.write_whole(
        path, write, kind=_KIND, version="zip", may_replace=may_replace
    )
    return outcome


def _add(zipped: zipfile.ZipFile, path: Path, outcome: Outcome) -> None:
    name = printable(path.stem)
    try:
        store = Store(path)
        records, damage = store.read()  # In one transaction, so it is whole even during play.
        history = SessionHistory(store.session_id)
        try:
            history.load_timeline(records)
        except BadEvent as bad:
            records, damage = records[: bad.seq - 1], bad
        lines = archive.jsonl_lines(path, store.session_id, store.format, records)
        header = next(lines)
    except (StoreError, CompanionError) as error:
        outcome.problems.append(printable(f"{name} is left out. {error}"))
        return
    if damage:
        outcome.problems.append(f"{name} is damaged, and is backed up only until its {damage}")
    member = name if folder.is_name(name) else folder.unused_name(like=name)
    with zipped.open(member + _ENDING, "w", force_zip64=True) as file:
        file.writelines(line.encode() for line in chain([header], lines))
    outcome.done.append(name)


def restore(path: Path, progress: Progress) -> Outcome:
    """Nothing is written unless the whole archive looks like a backup."""
    outcome = Outcome(path)
    with ExitStack() as stack:
        try:
            zipped = stack.enter_context(zipfile.ZipFile(path))
            members = _sessions_in(zipped, path)
        except _BAD_ZIP as error:
            cause = getattr(error, "strerror", None) or "it is not a backup, or is damaged"
            raise CompanionError(f"Cannot restore from {path}: {cause}") from None
        present = _by_session_id(folder.recent())
        for done, (name, member) in enumerate(members):
            progress(done, len(members))
            try:
                with zipped.open(member) as file:
                    lines = lines_in(cast(BufferedIOBase, file), archive.LONGEST_EVENT)
                    export = archive.read_export(Path(name + _ENDING), lines)
                _restore_one(name, export, present[export.session_id], outcome)
            except (CompanionError, StoreError, *_BAD_ZIP) as error:
                outcome.problems.append(printable(f"{name} was not restored: {error}"))
    return outcome


def _sessions_in(zipped: zipfile.ZipFile, path: Path) -> list[tuple[str, zipfile.ZipInfo]]:
    """Each session's name and member. A backup may have been unpacked and zipped again."""

    def refuse(cause: str) -> NoReturn:
        raise CompanionError(printable(f"Cannot restore from {path}: {cause}. Nothing was written"))

    if len(zipped.infolist()) > MOST_SESSIONS:
        refuse(f"the limit is {MOST_SESSIONS:,} files")
    members = []
    for member in zipped.infolist():
        inner, shown = PurePosixPath(member.filename.replace("\\", "/")), clip(member.filename)
        if inner.is_absolute() or ".." in inner.parts or ":" in member.filename:
            refuse(f"“{shown}” points outside the folder")
        if member.is_dir() or inner.name.startswith("."):
            continue  # What macOS adds to a zip.
        if member.file_size > min(LARGEST_SESSION, _TIGHTEST_PACKING * member.compress_size):
            refuse(f"“{shown}” would unpack to {member.file_size:,} bytes, which no session does")
        with zipped.open(member) as file:
            is_export = inner.suffix == _ENDING and _HEADER.match(file.read(20))
        if not is_export or not folder.is_name(inner.stem):
            refuse(f"“{shown}” is not a session's export, so this is not a backup")
        members.append((inner.stem, member))
    if not members:
        refuse("it holds no sessions")
    return members


def _by_session_id(paths: Iterable[Path]) -> defaultdict[str, list[Store]]:
    stores = defaultdict(list)
    for path in paths:
        with suppress(StoreError):
            store = Store(path)
            stores[store.session_id].append(store)
    return stores


def _restore_one(name: str, export: archive.Export, copies: list[Store], outcome: Outcome) -> None:
    for copy in copies:
        if _has_all_of(copy, export):
            here = "" if copy.path.stem == name else printable(f", as {copy.path.stem}")
            outcome.skipped.append(f"{name} is here already{here}")
            return
    free = folder.unused_name(like=name) if name.lower().endswith(".db") else name
    if os.path.lexists(folder.locate(free, creating=True)):
        free = folder.unused_name(like=name)
    archive.create(folder.locate(free, creating=True), export)
    outcome.done.append(name if free == name else f"{name} (as {free})")


def _has_all_of(copy: Store, export: archive.Export) -> bool:
    """A copy that has since been damaged does not count."""
    with suppress(StoreError):
        return copy.read()[0][: len(export.records)] == export.records
    return False
