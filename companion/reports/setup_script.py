"""A script that gives a new session this one's homebrew, characters and routines."""

from collections.abc import Iterator

from companion.engine.snapshot import Snapshot
from companion.session.queries import SessionQueries


def lines(session: SessionQueries) -> Iterator[str]:
    yield "# Homebrew, characters and routines. To use them: companion enter SESSION FILE\n"
    snapshot = Snapshot(session.snapshot().catalog)
    for entry in session.carried_over():
        yield f"{entry.spell(snapshot)}\n"
        snapshot = snapshot.after(entry)
