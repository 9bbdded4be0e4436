"""The standings of years of play."""

import os
from functools import partial
from unittest.mock import patch

from msgspec.structs import replace

from companion.session.open_session import OpenSession
from events.store import Store
from tests.benchmarks.process import call
from tests.benchmarks.timing import SIZES, interleaved, row, timed
from tests.gm import PROGRAM
from tests.random_play import long_night

NIGHTS, DIFFERENT = 200, 4


def resealed(records, session_id):
    """The same events, as those of another session."""
    previous = session_id
    for record in records:
        previous = record.digest_after(previous)
        yield replace(record, digest=previous)


def run(sessions, folder):
    home = folder / "nights"
    home.mkdir()
    for seed in range(DIFFERENT):
        with OpenSession(long_night(folder / f"model{seed}.db", SIZES[0], seed)) as model:
            records = list(model.file.records())
        for number in range(seed, NIGHTS, DIFFERENT):
            id = f"{number:016x}"
            Store.create(home / f"night{number}.db", id, resealed(records, id))

    standings = partial(call, *PROGRAM, "standings", "--all")
    show = partial(call, *PROGRAM, "show", sessions[SIZES[0]])
    what = f"`companion standings`, {NIGHTS} nights of {SIZES[0]:,} entries"
    with patch.dict(os.environ, COMPANION_HOME=str(home)):
        row(f"{what}, the first time", timed(standings))
        times = interleaved({"standings": standings, "show": show}, 7)
    row(f"{what}, against one `show`", times["standings"], times["show"], "3×")
