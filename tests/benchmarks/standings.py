"""The standings of years of play."""

import os
import sqlite3
import sys
from contextlib import closing
from functools import partial
from statistics import median
from unittest.mock import patch

from msgspec.structs import replace

from companion.session.group.cache import FILE_NAME
from companion.session.group.nights import latest_first
from events.store import Store
from tests.benchmarks.process import call, last_release
from tests.benchmarks.timing import SIZES, interleaved, row, timed
from tests.gm import PROGRAM

NIGHTS, DIFFERENT, LISTED = 200, 4, 500


def resealed(records, session_id):
    """The same events, as those of another session."""
    previous = session_id
    for record in records:
        previous = record.digest_after(previous)
        yield replace(record, digest=previous)


def many_nights(home, models, nights):
    home.mkdir()
    for place, model in enumerate(models):
        records, format = Store(model).read()[0], Store(model).format
        for number in range(place, nights, len(models)):
            path, id = home / f"night{number}.db", f"{number:016x}"
            Store.create(path, id, resealed(records, id))
            with closing(sqlite3.connect(path)) as db:
                db.execute(f"PRAGMA user_version = {format}")


def run(sessions, folder):
    home, release = folder / "nights", last_release(folder)
    # The last release plays the nights, so that it can read them too.
    models = [folder / f"model{seed}.db" for seed in range(DIFFERENT)]
    for seed, model in enumerate(models):
        play = f"long_night(Path({str(model)!r}), {SIZES[0]}, {seed})"
        script = f"from pathlib import Path; from tests.random_play import long_night; {play}"
        call(sys.executable, "-c", script, cwd=release)
    many_nights(home, models, NIGHTS)

    def first_time(cwd):
        (home / FILE_NAME).unlink(missing_ok=True)
        return timed(partial(call, *PROGRAM, "standings", "--all", cwd=cwd))

    standings = partial(call, *PROGRAM, "standings", "--all")
    show = partial(call, *PROGRAM, "show", sessions[SIZES[0]])
    what = f"`companion standings`, {NIGHTS} nights of {SIZES[0]:,} entries"
    with patch.dict(os.environ, COMPANION_HOME=str(home)):
        old, new = zip(*[(first_time(release), first_time(None)) for _ in range(2)], strict=True)
        row(f"{what}, the first time, against release 1.2", median(new), median(old), "1×")
        times = interleaved({"standings": standings, "show": show}, 7)
    row(f"{what}, against one `show`", times["standings"], times["show"], "1.5×")
    many_nights(folder / "years", models, LISTED)
    with patch.dict(os.environ, COMPANION_HOME=str(folder / "years")):
        for when in ("the first time", "later"):
            row(f"Put {LISTED} nights in order for the home screen, {when}", timed(latest_first))
