"""What a new session starts with: its name and title, and perhaps an earlier night's table."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from companion.engine.entries.new_match import new_match, rematch_terms
from companion.engine.entries.remarks import Title
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.errors import CompanionError, Refusal
from companion.games import CATALOG
from companion.session import folder
from companion.session.open_session import OpenSession
from companion.text import listed


def named(typed: str) -> tuple[str, list[Entry]]:
    """A free name for the session. Text that cannot name a file becomes its title instead."""
    typed = typed.strip()
    if typed and not typed.lower().endswith(".db") and not folder.is_name(typed):
        return folder.unused_name(like=typed), [Title(text=typed)]
    if folder.locate(typed).exists():
        raise Refusal("A session has that name already: choose another, or resume it")
    return typed, []


class Repeat(Struct, frozen=True):
    """The entries that set an earlier night's table again and start a match, and what they are."""

    entries: list[Entry]
    about: list[str]


def same_as_last(paths: Iterable[Path]) -> Repeat:
    """From the first of the sessions that can be opened and has had a match."""
    for path in paths:
        try:
            session = OpenSession(path)
        except CompanionError:
            continue
        with session:
            if session.table.match_number():
                return _repeat(session)
    raise Refusal("There has been no match to repeat: start one with New session")


def _repeat(session: OpenSession) -> Repeat:
    last, now = session.table.snapshot(), Snapshot(CATALOG)
    carried = session.table.carried_over()
    for entry in carried:
        now = now.after(entry)
    spec, sides, options = rematch_terms(last)
    for option in spec.options:
        if not option.values and option.key in options:
            # A player who was renamed has another id in the new session.
            options[option.key] = now.roster.id_of(last.roster.name(str(options[option.key])))
    new = new_match(spec, sides, options, now)
    about = [f"From {session.title}", f"{spec.title}: {listed('+'.join(side) for side in sides)}"]
    if terms := spec.terms(new):
        about.append(terms)
    if rules := spec.house_rules(new):
        about.append(f"House rules: {'; '.join(rules)}")
    if carried:
        about.append("Characters, routines and homebrew come along.")
    return Repeat([*carried, new], about)
