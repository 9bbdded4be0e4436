"""A script that gives a new session this one's homebrew, characters and routines."""

from collections.abc import Iterator

from companion.engine.replay.snapshot import Snapshot
from companion.session.open_session import OpenSession


def lines(session: OpenSession, _zone: object = None) -> Iterator[str]:
    yield "# Homebrew, characters and routines. To use them: companion enter SESSION FILE\n"
    snapshot = Snapshot(session.table.snapshot().catalog)
    for entry in session.table.carried_over():
        yield f"{entry.spell(snapshot)}\n"
        snapshot = snapshot.after(entry)
