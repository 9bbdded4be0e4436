"""Keys to repaint on a real pty, launch, and memory."""

import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, sleep

from companion import Refusal
from companion.session.open_session import OpenSession
from tests import random_play
from tests.benchmarks.timing import interleaved, mib, p95, row
from tests.gm import DUMMY, PROGRAM
from tests.terminal import Terminal

BARE = [sys.executable, str(Path(__file__).with_name("bare_app.py"))]
ROUNDS = 60
# A repaint is over when the program has been silent for this long.
QUIET = 0.06
# Seconds enough for a balance to have its workers busy.
WORKERS_START = 4
# What is timed, its statistic, the app that it is set against, and the target.
TARGETS = (
    ("Enter", "median", median, "durable", "1.5×"),
    ("Enter", "95th", p95, "durable", ""),
    ("A quick key", "median", median, "durable", "1.5×"),
    ("Undo", "median", median, "bare", "2.5×"),
    ("A correction", "median", median, "bare", "4×"),
)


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
        self.session = stack.enter_context(OpenSession(Path(shutil.copy(path, copy))))
        self.terminal = stack.enter_context(launched([*PROGRAM, "play", copy], size))
        self.rng = Random(1)

    def enter(self, line, confirming=False):
        """Where the screen asks first, it is the second Enter that is timed."""
        seq, seconds = self.session.history.seq, entered(self.terminal, line)
        seconds = repaint(self.terminal, "\r") if confirming else seconds
        deadline = perf_counter() + 30
        while not self.session.file.refresh():
            assert perf_counter() < deadline, (line, self.terminal.text)
            self.terminal.read(0.05)
        assert self.session.history.seq == seq + 1, line
        return seconds

    def answer(self):
        if self.session.state()["prompt"] is None:
            for line in random_play.set_up(self.rng, short=False):
                self.enter(line)
        return self.enter(random_play.answer(self.rng, self.session.state()["prompt"]))

    def quick_key(self):
        """The key that completes a throw, or None if the question is not one key a die."""
        prompt = self.session.state()["prompt"]
        if not prompt or not prompt["dice"] or prompt["dice"][0] > 10 or prompt["usual"]:
            return None
        board = self.session.table.board()
        if self.session.hints.doubt_about(board.steps[0], 1, self.session.entries):
            return None
        entered(self.terminal, "quick on")
        seq = self.session.history.seq
        *first, last = (str(self.rng.randint(1, sides) % 10) for sides in prompt["dice"])
        if first:
            repaint(self.terminal, "".join(first))
        seconds = repaint(self.terminal, last)
        entered(self.terminal, "quick off")
        self.session.file.refresh()
        assert self.session.history.seq == seq + 1
        return seconds

    def undo(self):
        seconds = repaint(self.terminal, "\x1a")
        repaint(self.terminal, "\x19")
        self.session.file.refresh()
        return seconds

    def correct(self):
        """Anywhere in the session; then it is taken back."""
        while True:
            line = random_play.correction(self.rng, self.session, reach=10**6)
            with suppress(Refusal):
                command = self.session.read(line)
                self.session.preview(command)
                seconds = self.enter(line, self.session.hints.doubt_about_entry(command.number))
                self.enter("undo")
                return seconds


def latencies(sessions, folder, size):
    samples = defaultdict(list)
    with ExitStack() as stack:
        bare = stack.enter_context(launched(BARE, size))
        durable = stack.enter_context(launched([*BARE, folder / "echo.sqlite"], size))
        nights = {
            n: Night(path, folder / f"play{n}.db", stack, size) for n, path in sessions.items()
        }
        for lap in range(ROUNDS):
            samples["bare"].append(entered(bare, f"4 4 {lap}"))
            samples["durable"].append(entered(durable, f"4 4 {lap}"))
            for entries, night in nights.items():
                samples["Enter", entries].append(night.answer())
                if lap % 2:
                    samples["Undo", entries].append(night.undo())
                    samples["A correction", entries].append(night.correct())
                elif seconds := night.quick_key():
                    samples["A quick key", entries].append(seconds)
        peak = mib(nights[max(nights)].terminal.process, "VmHWM")
    where = f"{size[0]}×{size[1]}"
    for what, name, pick, against, target in TARGETS:
        for entries in sessions:
            title = f"{what} to repaint, {where}, {entries:,} entries, {name}"
            row(title, pick(samples[what, entries]), pick(samples[against]), target)
    return peak


def last_key(terminal, line):
    repaint(terminal, "\x15" + line[:-1])
    return repaint(terminal, line[-1])


def read_back(folder):
    with OpenSession(folder / "long-match.db", "defer") as session:
        cast = [f"character {name} {DUMMY}" for name in ("Ann", "Bob")]
        session.enter_all([*cast, "new duel Ann Bob hp=9999", "6 1", *["7", "2"] * 248])
    with launched([*PROGRAM, "play", session.file.path]) as ours, launched(BARE) as bare:
        keys = ["7", " 2", "\x15"] * 20
        pairs = [(repaint(ours, key), repaint(bare, key)) for key in keys]
        lines = ("Ann flails about with a 7", "warrior-strike 12 3 4 5 2 7")
        last_keys = [[last_key(ours, line) for line in lines] for _ in range(20)]
    refused, accepted = map(median, zip(*last_keys, strict=True))
    row("The read-back of a refused sentence, against an accepted line", refused, accepted, "1.5×")
    row(
        "A key to its read-back, 500-entry match, median",
        *map(median, zip(*pairs, strict=True)),
        "3×",
    )


def late_ability(session, folder):
    """Volley, called after the d10 in a duel at the end of a long session, and then undone."""
    with OpenSession(Path(shutil.copy(session, folder / "late.db"))) as duel:
        if duel.state()["prompt"]:
            duel.enter("end")
        cast = ["character Tam elf ranger atk=3", f"character Uma {DUMMY}"]
        duel.enter_all([*cast, "new duel Tam Uma hp=9999", "6 1", *["7", "2"] * 40, "9"])
    with launched([*PROGRAM, "play", duel.file.path]) as ours, launched(BARE) as bare:
        pairs = []
        for _ in range(ROUNDS // 2):
            pairs.append((entered(ours, "volley 14"), entered(bare, "volley 14")))
            entered(ours, "undo")
    title = f"A late ability to repaint, 80×24, {duel.entries:,} entries, median"
    row(title, *map(median, zip(*pairs, strict=True)), "4×")


def during_balance(session, folder):
    """Enter at the table while a balance has every core, and while it has none."""
    balance = [*PROGRAM, "balance", session, "ranger", "--plays", "100000"]
    quiet, busy = [], []
    with ExitStack() as stack:
        night = Night(session, folder / "balancing.db", stack, (80, 24))
        for _ in range(3):
            quiet += [night.answer() for _ in range(ROUNDS // 3)]
            with subprocess.Popen(balance, stderr=subprocess.DEVNULL) as process:
                sleep(WORKERS_START)
                busy += [night.answer() for _ in range(ROUNDS // 3)]
                process.kill()
    row("Enter to repaint during a balance against none, median", median(busy), median(quiet))


def run(sessions, folder):
    peaks = [latencies(sessions, folder, size) for size in ((80, 24), (160, 50))]
    read_back(folder)
    during_balance(sessions[min(sessions)], folder)
    late_ability(sessions[max(sessions)], folder)
    row(f"Peak memory of the screen, {max(sessions):,} entries", max(peaks), None, "150 MiB", "MiB")
    with ExitStack() as stack:

        def launch(command):
            terminal = stack.enter_context(launched(command))
            terminal.process.kill()

        ours = [*PROGRAM, "play", sessions[min(sessions)]]
        times = interleaved({"ours": lambda: launch(ours), "bare": lambda: launch(BARE)}, 41)
    row(f"Launch to the first question, {min(sessions):,} entries", *times.values(), "1.4×")
