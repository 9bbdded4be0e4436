"""Every session in one zip of jsonl exports, and the restore that adds what is missing here."""

import json
import zipfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date
from itertools import chain
from pathlib import Path
from typing import IO

from msgspec import Struct

from companion.errors import CompanionError
from companion.reports.exports import archive, written
from companion.reports.exports.archive import ZIP, Export, begins_with
from companion.reports.exports.unpacking import MANIFEST, Unpacker
from companion.session import folder
from companion.session.group.copies import by_session_id
from companion.session.group.nights import Played
from companion.session.history import sound_timeline
from companion.text import count, fold, listed, printable
from events.errors import StoreError
from events.store import Head, Store

# It is told how many sessions are done, and of how many.
Progress = Callable[[int, int], None]
_MOST_NAMED = 10
# An empty file in the data folder, whose time is that of the last backup.
_MARK = ".last-backup"


class BackupReport(Struct):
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
        told = f"Restored {count(len(self.done), 'session')}"
        return f"{told}: {listed(self.done)}" if self.done else told


def usual_path() -> Path:
    return Path("exports", f"companion-backup-{date.today()}.zip")


def nights_since_backup(nights: Iterable[Played]) -> int:
    mark = folder.home() / _MARK
    made = mark.stat().st_mtime if mark.exists() else 0
    return sum(night.last_roll.timestamp() > made for night in nights)


def back_up(path: Path, progress: Progress, *, force: bool = False) -> BackupReport:
    """A damaged session goes in as far as it is sound."""
    outcome, stores = BackupReport(path), dict[str, Store]()
    if not (sessions := folder.recent()):
        raise CompanionError(f"There are no sessions to back up in {folder.home()}")
    in_use: set[str] = set()
    for session in sessions:
        name = folder.unused_name(printable(session.stem), in_use)
        in_use.add(fold(name))
        try:
            stores[name] = Store(session)
        except StoreError as error:
            outcome.problems.append(printable(f"{name} is left out. {error}"))
    # The last step of each session in the backup that is being replaced, until it is met again.
    earlier: dict[Head, str] = {}

    def may_replace(there: Path) -> bool:
        if force:
            return True
        unpacker = Unpacker(there, lambda *_: None)
        earlier.update((export.head, name) for name, export in unpacker.sessions())
        is_backup = earlier and begins_with(there, ZIP)
        return bool(is_backup) and not (unpacker.problems or unpacker.other_files)

    def write(file: IO[bytes]) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
            zipped.writestr(MANIFEST, json.dumps({n: s.session_id for n, s in stores.items()}))
            for done, (name, store) in enumerate(stores.items()):
                progress(done, len(stores))
                for head in _add(zipped, name, store, outcome):
                    earlier.pop(head, None)
        _check_nothing_is_lost(path, earlier)

    outcome.path = written.write_whole(
        path, write, kind="backup", version="zip", may_replace=may_replace
    )
    with suppress(OSError):
        (folder.home() / _MARK).touch()
    return outcome


def _add(zipped: zipfile.ZipFile, name: str, store: Store, outcome: BackupReport) -> list[Head]:
    """Add one session, and return each of its steps that went in."""
    try:
        history, damage = sound_timeline(store)
        lines = archive.jsonl_lines(store.path, store.session_id, store.format, history.records)
        header = next(lines)
    except (StoreError, CompanionError) as error:
        outcome.problems.append(printable(f"{name} is left out. {error}"))
        return []
    if damage:
        outcome.problems.append(f"{name} is damaged, and is backed up only until its {damage}")
    with zipped.open(f"{name}.jsonl", "w", force_zip64=True) as file:
        file.writelines(line.encode() for line in chain([header], lines))
    outcome.done.append(name)
    return [Head(0, store.session_id), *map(Head.of, history.records)]


def _check_nothing_is_lost(path: Path, missing: Mapping[Head, str]) -> None:
    """Refuse to lose an earlier backup's steps, unless their session was deleted on purpose."""
    files = by_session_id(folder.recent(folder.deleted())) if missing else {}
    deleted = [store for stores in files.values() for store in stores]
    lost = [name for head, name in missing.items() if not any(s.holds(head) for s in deleted)]
    if lost:
        named = listed([*lost[:_MOST_NAMED], *(["others"] if lost[_MOST_NAMED:] else [])])
        raise CompanionError(
            f"{path} is kept, since it has entries of {named} that are no longer here. "
            "Restore it first, give another path, or use --force"
        )


def restore(path: Path, progress: Progress) -> BackupReport:
    """Restore all that is sound. Nothing is overwritten: a session here only ever gains steps."""
    outcome, unpacker = BackupReport(path), Unpacker(path, progress)
    present, in_use = by_session_id(folder.recent()), folder.names_in_use()
    for name, export in unpacker.sessions():
        try:
            archive.check(export)
            _restore_one(printable(name), export, present[export.session_id], in_use, outcome)
        except (CompanionError, StoreError, OSError) as error:
            outcome.problems.append(printable(f"{name} was not restored: {error}"))
    outcome.problems += unpacker.problems
    if not (outcome.done or outcome.skipped or outcome.problems):
        raise CompanionError(f"Cannot restore from {path}: it holds no sessions")
    return outcome


def _restore_one(
    name: str, export: Export, copies: list[Store], in_use: set[str], outcome: BackupReport
) -> None:
    """`copies` are the session's files here, and `in_use` the names. A new file joins both."""
    here = {copy: sound_timeline(copy) for copy in copies}
    for copy, (history, _) in here.items():
        if history.holds(export.head):
            known_as = "" if copy.path.stem == name else printable(f", as {copy.path.stem}")
            outcome.skipped.append(f"{name} is here already{known_as}")
            return
    sound = {copy: history for copy, (history, damage) in here.items() if not damage}
    for copy, history in sorted(sound.items(), key=lambda pair: -pair[1].seq):
        if export.records[: history.seq] == history.records:
            copy.append(history.head, export.records[history.seq :])
            outcome.done.append(printable(f"{copy.path.stem} (brought up to date)"))
            return
    free = folder.unused_name(name, in_use)
    path = folder.home().absolute() / f"{free}.db"
    path.parent.mkdir(parents=True, exist_ok=True)
    Store.create(path, export.session_id, export.records)
    in_use.add(fold(free))
    copies.append(Store(path))
    remarks = [] if free == name else [f"as {free}"]
    if sound:
        others = listed(printable(copy.path.stem) for copy in sound)
        remarks.append(f"kept beside {others}, from which it has parted")
    outcome.done.append(f"{name} ({', '.join(remarks)})" if remarks else name)
