"""Keys to repaint on a real pty, launch, and memory."""

import shutil
import sys
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from companion import Refusal
from companion.table.table import Table
from tests import random_play
from tests.benchmarks.timing import interleaved, mib, p95, row
from tests.gm import DUMMY, PROGRAM
from tests.terminal import Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
ROUNDS = 60
# A repaint is over when the program has been silent for this long.
QUIET = 0.06


def launched(command, size=(80, 24)):
    terminal, seen = Terminal(command, size), b""
    while "▶".encode() not in seen:
        seen += terminal.read(30)
    return terminal


def repaint(terminal, keys):
    """Seconds from sending `keys` to the last byte that they bring."""
    while terminal.read(0):
        pass
    started = perf_counter()
    terminal.send(keys)
    terminal.read(30)
    ended = perf_counter()
    while terminal.read(QUIET):
        ended = perf_counter()
    return ended - started


def entered(terminal, line):
    repaint(terminal, line)
    return repaint(terminal, "\r")


class Night:
    """The app on a copy of a session, with a second reader to know what may be typed."""

    def __init__(self, path, copy, stack, size):
        self.table = stack.enter_context(Table(Path(shutil.copy(path, copy))))
        self.terminal = stack.enter_context(launched([*PROGRAM, "play", copy], size))
        self.rng = Random(1)

    def enter(self, line):
        seq, seconds = self.table.ledger.seq, entered(self.terminal, line)
        while not self.table.refresh():
            self.terminal.read(0.05)
        assert self.table.ledger.seq == seq + 1, line
        return seconds

    def answer(self):
        if self.table.ledger.state()["prompt"] is None:
            for line in random_play.set_up(self.rng, short=False):
                self.enter(line)
        return self.enter(random_play.answer(self.rng, self.table.ledger.state()["prompt"]))

    def undo(self):
        seconds = repaint(self.terminal, "\x1a")
        repaint(self.terminal, "\x19")
        self.table.refresh()
        return seconds

    def correct(self):
        """Anywhere in the session; then it is taken back."""
        while True:
            line = random_play.correction(self.rng, self.table.ledger, reach=10**6)
            with suppress(Refusal):
                self.table.preview(line)
                seconds = self.enter(line)
                self.enter("undo")
                return seconds


def latencies(sessions, folder, size):
    samples = defaultdict(list)
    with ExitStack() as stack:
        bare = stack.enter_context(launched(BARE, size))
        nights = {
            n: Night(path, folder / f"play{n}.db", stack, size) for n, path in sessions.items()
        }
        for lap in range(ROUNDS):
            samples["bare"].append(entered(bare, f"4 4 {lap}"))
            for entries, night in nights.items():
                samples["Enter", entries].append(night.answer())
                if lap % 2:
                    samples["Undo", entries].append(night.undo())
                    samples["A correction", entries].append(night.correct())
        peak = mib(nights[max(nights)].terminal.process, "VmHWM")
    for what, target in (("Enter", "2×"), ("Undo", "3×"), ("A correction", "5×")):
        for entries in sessions:
            for name, pick in (("median", median), ("95th", p95))[: 2 if what == "Enter" else 1]:
                title = f"{what} to repaint, {size[0]}×{size[1]}, {entries:,} entries, {name}"
                row(title, pick(samples[what, entries]), pick(samples["bare"]), target)
    return peak


def read_back(folder):
    with Table(folder / "long-match.db", "defer") as table:
        cast = [f"character {name} {DUMMY}" for name in ("Ann", "Bob")]
        table.enter_all(
            [*cast, "new duel Ann Bob hp=9999", "6 1", *["7", "2"] * 248], lambda _: None
        )
    with launched([*PROGRAM, "play", table.path]) as ours, launched(BARE) as bare:
        keys = ["7", " 2", "\x15"] * 20
        pairs = [(repaint(ours, key), repaint(bare, key)) for key in keys]
    row("A key to its read-back, 500-entry match, median", *map(median, zip(*pairs, strict=True)))


def run(sessions, folder):
    peaks = [latencies(sessions, folder, size) for size in ((80, 24), (160, 50))]
    read_back(folder)
    row(f"Peak memory of the screen, {max(sessions):,} entries", max(peaks), None, "150 MiB", "MiB")
    with ExitStack() as stack:

        def launch(command):
            terminal = stack.enter_context(launched(command))
            terminal.process.kill()

        ours = [*PROGRAM, "play", sessions[min(sessions)]]
        times = interleaved({"ours": lambda: launch(ours), "bare": lambda: launch(BARE)}, 15)
    row(f"Launch to the first question, {min(sessions):,} entries", *times.values(), "1.3×")
