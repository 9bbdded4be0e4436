"""Renames a player in every session, once it is known that each of them will take it."""

import os
from pathlib import Path

from msgspec import Struct

from companion.engine.entries.players import Rename
from companion.engine.parsing import names
from companion.engine.parsing.word_lookup import suggestion
from companion.engine.parsing.words import QUOTES
from companion.errors import CompanionError, Refusal
from companion.reports.record.gathering import Progress, summaries_of
from companion.session import folder
from companion.session.open_session import OpenSession
from companion.text import clip, count, listed, name_key


class Renamed(Struct, frozen=True):
    sessions: list[str]
    # What to tell the user, a sentence each.
    told: list[str]
    # A message for each file that may have the old name still.
    problems: list[str]


def rename_player(old: str, new: str, progress: Progress) -> Renamed:
    """If it is cut off, running it again renames the rest."""
    old, new = old.strip().strip(QUOTES), names.checked(new.strip().strip(QUOTES))
    summaries, unread = summaries_of(folder.recent(), progress)
    paths = [path for path, one in summaries.items() if name_key(old) in map(name_key, one.people)]
    if not paths:
        known = {name for one in summaries.values() for name in one.people}
        raise Refusal(f"No session has a player called {clip(old)}{suggestion(old, known)}")
    for done, path in enumerate(paths):
        progress(done, 2 * len(paths))
        _check(path, old, new)
    renamed, had_redo = [], []
    problems = [f"{problem}. It was not looked at" for problem in unread]
    for done, path in enumerate(paths, len(paths)):
        progress(done, 2 * len(paths))
        try:
            with OpenSession(path) as session:
                could_redo = session.steps.next_redo()
                if entry := _entry(session, old, new):
                    session.submit(entry)
                    had_redo += [session.name] if could_redo else []
                renamed.append(session.name)
        except CompanionError as error:
            problems.append(f"{error}. Put that right, and rename {old} again")
    told = [f"{old} is now {new} in {count(len(renamed), 'session')}"]
    if had_redo:
        told.append(f"Like any new step, it has ended redo in {listed(had_redo)}")
    return Renamed(renamed, told, problems)


def _entry(session: OpenSession, old: str, new: str) -> Rename | None:
    roster = session.table.snapshot().roster
    who = roster.lookup(old)
    return Rename.of(who, new, roster) if who and roster.name(who) != new else None


def _check(path: Path, old: str, new: str) -> None:
    try:
        with OpenSession(path) as session:
            if entry := _entry(session, old, new):
                session.preview(entry)
        if not os.access(path, os.W_OK):
            raise CompanionError("Its file is read-only")
    except CompanionError as error:
        raise Refusal(f"Nothing was renamed. In {path.stem}: {error}") from None
