"""Forecasts and balances, on every core."""

import subprocess
from functools import partial
from statistics import median

from companion.reports.odds.balance import balance_of
from companion.reports.workers import new_pool
from companion.session.open_session import OpenSession
from tests.benchmarks.process import call, last_release
from tests.benchmarks.timing import row, timed
from tests.gm import PROGRAM

DUEL = """character Ann elf ranger atk=3 spells=flameburst,dispel
character Bob orc ranger atk=3 spells=sheerwind,dark-shroud
new duel Ann Bob
"""


def run(_, folder):
    path, release = folder / "odds.db", last_release(folder)
    enter = [*PROGRAM, "enter", path]
    subprocess.run(enter, input=DUEL, text=True, check=True, capture_output=True, cwd=release)
    forecast = partial(call, *PROGRAM, "forecast", path, "--plays", "20000")
    laps = [(timed(forecast), timed(partial(forecast, cwd=release))) for _ in range(3)]
    now, before = map(median, zip(*laps, strict=True))
    row("`companion forecast --plays 20000`, against release 1.2", now, before, "1×")

    with OpenSession(path) as session, new_pool() as pool:

        def first_figures():
            next(balance_of(session, "ranger").run(pool))

        first = median(timed(first_figures) for _ in range(3))
    row("Balance: the first figures", first, target="1 s")
    row("`companion balance`, a class", timed(partial(call, *PROGRAM, "balance", path, "ranger")))
