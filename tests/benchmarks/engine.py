"""Replay, corrections and forecasts, inside one process."""

from functools import partial
from itertools import cycle
from random import Random

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from companion.reports.odds.forecast import Forecast
from companion.session.open_session import OpenSession
from tests import random_play
from tests.benchmarks.timing import SIZES, interleaved, row

# Written out, so that the forecast's work stays the same when the random line-ups change.
TEAMS = (
    "character Ann vampyre battle-mage atk=3 spells=sheerwind,tension-raise",
    "character Bob orc thief atk=3 spells=dispel,sheerwind",
    "character Cat dwarf thief atk=3 spells=dark-shroud,flameburst",
    "character Dan golem atk=5 spells=tension-raise,sheerwind",
    "character Eve vampyre necromancer atk=5 spells=dispel,flameburst",
    "character Fay elf thief atk=3 spells=flameburst,dark-shroud",
    "new teams Ann+Bob Cat+Dan Eve+Fay bonus=pooled spells=round shroud=miss dispel=foe cap=on",
)


class Pot(Aggregate):
    def __init__(self):
        self.chips = 0

    @event("Paid")
    def pay(self, chips):
        self.chips += chips


def yardstick(events, path):
    """The `eventsourcing` package, ready to rebuild as many events with a trivial fold."""
    app = Application(
        env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    )
    pot = Pot()
    for _ in range(events - 1):
        pot.pay(1)
    app.save(pot)
    return lambda: app.repository.get(pot.id)


def replay(path):
    with OpenSession(path) as session:
        return session.history.seq


def one_match(path, entries):
    rng = Random(0)
    with OpenSession(path, "defer") as session:

        def lines():
            *cast, new = random_play.set_up(rng, "teams", short=False)
            yield from (*cast, f"{new} hp=9999")
            while session.entries < entries:
                yield random_play.answer(rng, session.state()["prompt"])

        session.enter_all(lines())


def run(sessions, folder):
    for size, path in sessions.items():
        events = replay(path)
        theirs = yardstick(events, folder / f"yardstick{size}.sqlite")
        times = interleaved({"ours": partial(replay, path), "theirs": theirs}, 9)
        row(
            f"Full replay, an event, {size:,} entries",
            *(t / events for t in times.values()),
            "1×",
            "µs",
        )

    path = folder / "one-match.db"
    one_match(path, 500)
    row("Open and replay a 500-entry match", interleaved({0: partial(replay, path)}, 15)[0])

    with OpenSession(sessions[SIZES[0]]) as session:
        # The worst kind: it reads every later entry again, since a new name changes each roster.
        # Two take turns, as the latest preview is kept.
        commands = cycle([session.read(f"insert 1 character Zed troll atk={n}") for n in (4, 5)])

        def worst():
            session.preview(next(commands))

        what = f"Work out a correction that reaches all {SIZES[0]:,} entries"
        row(what, interleaved({0: worst}, 15)[0], target="100 ms")

    with OpenSession(folder / "teams.db", "defer") as session:
        session.enter_all(TEAMS)
        usual = session.table.simulation()

    def first_hundred():
        Forecast(usual, 100).run(60)

    row(
        "Forecast: the first 100 plays of a 500 HP team match",
        interleaved({0: first_hundred}, 3)[0],
        target="420 ms",
    )
