"""Renames a player in every session or in none.

The sessions are separate files, so no one transaction covers them. The work is noted before it
begins, and whichever program next finds the note finishes it.
"""

import os
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.engine.commands import Command, Undo
from companion.engine.entries.players import Rename
from companion.engine.parsing import names
from companion.engine.parsing.word_lookup import suggestion
from companion.engine.parsing.words import QUOTES
from companion.engine.replay.entry import Entry
from companion.errors import CompanionError, Refusal
from companion.reports.record.gathering import Progress, summaries_of
from companion.session import folder
from companion.session.actor import GM
from companion.session.open_session import OpenSession
from companion.text import clip, name_key, printable
from events.files import draft_beside, sync_folder
from events.timeline import Step


class _Target(Struct, frozen=True):
    """A session's file in the data folder, and how many events it had before the rename."""

    file: bytes
    events: int

    @property
    def path(self) -> Path:
        return folder.home().absolute() / os.fsdecode(self.file)


class _Work(Struct, frozen=True):
    old: str
    new: str
    targets: list[_Target]
    # Set when one session could not take it after all, so that the others must give it back.
    undoing: bool = False


class Renamed(Struct, frozen=True):
    sessions: list[str]
    # A message for each file that could not be read, and so may have the old name still.
    problems: list[str]


def rename_player(old: str, new: str, progress: Progress) -> Renamed:
    old, new = old.strip().strip(QUOTES), names.checked(new.strip().strip(QUOTES))
    finish_interrupted()
    summaries, problems = summaries_of(folder.recent(), progress)
    having = [one for one in summaries if name_key(old) in map(name_key, one.people)]
    if not having:
        known = {name for one in summaries for name in one.people}
        raise Refusal(f"No session has a player called {clip(old)}{suggestion(old, known)}")
    targets = []
    for done, summary in enumerate(having):
        progress(done, 2 * len(having))
        targets.append(_checked(Path(os.fsdecode(summary.path)), old, new))
    work = _Work(old, new, targets)
    _note(work)
    _carry_out(work, lambda done, _: progress(len(having) + done, 2 * len(having)))
    return Renamed([printable(target.path.stem) for target in targets], problems)


def finish_interrupted() -> str:
    """Finish a rename that was cut off, and say so. Nothing if there is none."""
    try:
        work = msgspec.json.decode(folder.unfinished_rename().read_bytes(), type=_Work)
    except (OSError, msgspec.DecodeError):
        return ""
    try:
        _carry_out(work, lambda *_: None)
    except CompanionError as error:
        return f"Renaming {work.old} to {work.new} was cut off. {error}"
    fate = "taken back" if work.undoing else "finished"
    return f"Renaming {work.old} to {work.new} was cut off, and is now {fate} in every session"


def _entry(session: OpenSession, old: str, new: str) -> Rename | None:
    roster = session.table.snapshot().roster
    who = roster.lookup(old)
    return Rename.of(who, new, roster) if who and roster.name(who) != new else None


def _checked(path: Path, old: str, new: str) -> _Target:
    try:
        with OpenSession(path) as session:
            if entry := _entry(session, old, new):
                session.preview(entry)
            if not os.access(path, os.W_OK):
                raise CompanionError("Its file is read-only")
            return _Target(os.fsencode(path.name), session.history.seq)
    except CompanionError as error:
        raise Refusal(printable(f"Nothing was renamed. In {path.stem}: {error}")) from None


def _note(work: _Work) -> None:
    path = folder.unfinished_rename()
    draft = draft_beside(path)
    try:
        with draft.open("wb") as file:
            file.write(msgspec.json.encode(work))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise CompanionError(f"Cannot write to {path.parent}: {error.strerror}") from None
    sync_folder(path.parent)


def _carry_out(work: _Work, progress: Progress) -> None:
    """It can be run any number of times. If taking back fails too, the note stays."""
    try:
        for done, target in enumerate(work.targets):
            progress(done, len(work.targets))
            _bring_into_line(target, work)
    except CompanionError as error:
        if work.undoing:
            raise
        undoing = replace(work, undoing=True)
        _note(undoing)
        _carry_out(undoing, lambda *_: None)
        raise CompanionError(f"Nothing was renamed: {error}") from None
    folder.unfinished_rename().unlink(missing_ok=True)


def _bring_into_line(target: _Target, work: _Work) -> None:
    """Another program may be doing the same, so a step is stored only on the history as read."""
    if not target.path.exists():
        return
    with OpenSession(target.path) as session:
        while command := _next_step(session, target, work):
            if session.file.append(session.preview(command), GM.name):
                return


def _next_step(session: OpenSession, target: _Target, work: _Work) -> Command | None:
    def is_ours(step: Step[Entry]) -> bool:
        event = step.event
        renames = isinstance(event, Rename) and name_key(event.was) == name_key(work.old)
        return renames and step.seq > target.events

    timeline = session.history.timeline
    if work.undoing:
        return Undo() if timeline.done and is_ours(timeline.done[-1]) else None
    if any(map(is_ours, (*timeline.done, *timeline.undone))):
        return None
    return _entry(session, work.old, work.new)
