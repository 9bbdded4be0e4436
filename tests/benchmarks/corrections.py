"""What resuming keeps and asks, how long it takes, and how much it stores."""

import shutil
from contextlib import suppress
from random import Random
from statistics import mean, median

from msgspec.structs import replace

from companion import Refusal
from companion.session.open_session import OpenSession
from tests import random_corrections, random_play
from tests.benchmarks.timing import SIZES, p95, row, timed


def kept_and_asked(folder, game):
    rng, stopped = Random(game), []
    for match in range(25):
        with OpenSession(folder / f"{game}{match}.db", "create") as session:
            random_corrections.play(rng, session, game)
            for _, resumed, _ in random_corrections.corrections(rng, session, 12):
                stopped += [resumed] if resumed.set_aside else []
                session.enter("undo")
    kept = 1 - sum(r.lost.total() for r in stopped) / sum(r.set_aside for r in stopped)
    asked = [resumed.questions for resumed in stopped]
    figures = f"{kept:.0%} kept | median {median(asked):g} asked | mean {mean(asked):.1f}"
    print(f"| Resuming {len(stopped)} corrections, {game} | {figures} | |", flush=True)


def resumed_at_once(session, rng):
    """Seconds for a random correction with its resume, saved; then it is taken back."""
    while True:
        with suppress(Refusal):
            command = session.read(random_corrections.correction(rng, session) or "drop 0")
            if session.preview(command).corrected.set_aside:
                seconds = timed(lambda: session.submit(replace(command)))  # noqa: B023
                session.enter("undo")
                return seconds


def growth(folder, line_up):
    """The size of a 2,000-entry match's file, before and after 100 fixes with their resumes."""
    rng = Random(0)
    with OpenSession(folder / f"{line_up.split()[0]}-long.db", "defer") as session:

        def lines():
            yield from (f"character {name} {random_play.build(rng)}" for name in random_play.NAMES)
            yield f"new {line_up}"
            while session.entries < SIZES[0] and (prompt := session.state()["prompt"]):
                yield random_play.answer(rng, prompt)

        session.enter_all(lines())
        before, fixes = session.file.path.stat().st_size, 0
        while fixes < 100:
            number = rng.randint(12, session.entries)
            dice = session.state(number - 1)["prompt"]["dice"]
            with suppress(Refusal):
                faces = " ".join(str(rng.randint(1, sides)) for sides in dice)
                command = replace(session.read(f"fix {number} {faces}"))
                if not session.preview(command).corrected.set_aside:
                    session.submit(command)
                    fixes += 1
        what = f"File after 100 fixes, {line_up.split()[0]} of {session.entries:,} entries"
        row(what, session.file.path.stat().st_size / 2**20, before / 2**20, "1.5 MB", "MiB")


def run(sessions, folder):
    for game in ("poisoned", "duel", "teams"):
        kept_and_asked(folder, game)
    with OpenSession(shutil.copy(sessions[SIZES[0]], folder / "resumed.db")) as session:
        rng = Random(0)
        times = [resumed_at_once(session, rng) for _ in range(60)]
    for name, pick in (("median", median), ("95th", p95)):
        row(
            f"A correction with its resume, {SIZES[0]:,} entries, {name}",
            pick(times),
            target="100 ms",
        )
    for line_up in ("well Ann Bob Cat games=999", "duel Ann Bob Cat hp=9999"):
        growth(folder, line_up)
