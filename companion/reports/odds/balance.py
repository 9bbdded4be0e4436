"""Tells whether a class, a race, a spell or a skill is fair, by seeded duels against the others."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import chain, combinations, pairwise
from math import ceil, sqrt
from statistics import fmean
from typing import Any
from zlib import crc32

from msgspec import Struct

from companion.engine.display.document import Block, Grid, Paragraph, Right
from companion.engine.display.log import percent
from companion.engine.display.styled import strong
from companion.engine.rules.simulation import Contest
from companion.reports.odds.plays import played
from companion.reports.workers import in_order
from companion.session.open_session import OpenSession
from companion.text import clip, count, listed

DUELS = 1000
# The first round is short, so that there are figures at once.
_FIRST_ROUND, _LATER_ROUNDS, _DUELS_A_JOB = 4, 50, 300
_BAR_WIDTH, _FEW = 24, 2


class Pairing(Struct, frozen=True):
    one: str
    other: str
    # Which of the seeded duels to play.
    numbers: range


def _points(contest: Contest, seed: int, pairings: list[Pairing]) -> list[tuple[Pairing, float]]:
    """For each pairing, how many duels `one` wins. A duel that nobody wins counts as half."""
    found = []
    for pairing in pairings:
        points = 0.0
        for number in pairing.numbers:
            simulation = contest.match(pairing.one, pairing.other, seed % 2**64 << 32 | number)
            # Each pair has dice of its own, so that their luck evens out in the mean.
            dice = crc32(f"{pairing.one} {pairing.other}".encode()) << 32 | number
            winners = played(simulation, seed, dice).winners
            first = next(iter(simulation.checkpoint.start.figures()))
            points += (first in winners) if winners else 0.5
        found.append((pairing, points))
    return found


class Balance:
    """The others also play each other, less often, so that each has a figure of its own."""

    def __init__(self, contest: Contest, duels: int = DUELS, seed: int = 0) -> None:
        self.contest, self.wanted, self._seed = contest, duels, seed
        self._others = [id for id in contest.names if id != contest.subject]
        self._points: defaultdict[tuple[str, str], float] = defaultdict(float)
        self._duels: Counter[tuple[str, str]] = Counter()
        self.done = False

    def run(self, pool: Executor) -> Generator[None, None, None]:
        """Yields whenever the figures have moved. The first duels are played here, at once."""
        work, jobs = partial(_points, self.contest, self._seed), self._jobs()
        first = [work(next(jobs))]
        with closing(in_order(pool, work, jobs)) as results:
            for result in chain(first, results):
                for pairing, points in result:
                    self._add(pairing.one, pairing.other, points, len(pairing.numbers))
                yield
        self.done = True

    def _add(self, one: str, other: str, points: float, duels: int) -> None:
        for pair, won in (((one, other), points), ((other, one), duels - points)):
            self._points[pair] += won
            self._duels[pair] += duels

    def _jobs(self) -> Iterator[list[Pairing]]:
        ends = [*range(_FIRST_ROUND, self.wanted, _LATER_ROUNDS), self.wanted]
        for start, stop in pairwise([0, *ends]):
            subject = self.contest.subject
            yield from _in_jobs(Pairing(subject, id, range(start, stop)) for id in self._others)
            yield from _in_jobs(self._among_others(start, stop))

    def _among_others(self, start: int, stop: int) -> Iterator[Pairing]:
        """In all, each of them plays the rest about as often as it plays the subject."""
        each = ceil(self.wanted / max(1, len(self._others) - 1))
        first, last = (ceil(each * end / self.wanted) for end in (start, stop))
        for place, (one, other) in enumerate(combinations(self._others, 2) if last > first else ()):
            # Each pair meets in another part of the spread.
            offset = place * each % self.wanted
            yield Pairing(one, other, range(offset + first, offset + last))

    def share(self, one: str, other: str) -> float:
        return self._points[one, other] / max(1, self._duels[one, other])

    def figure(self, id: str) -> float:
        """Its mean share against all the others that it has met so far."""
        met = [other for other in self.contest.names if self._duels[id, other]]
        return fmean(self.share(id, other) for other in met) if met else 0.5

    @property
    def duels(self) -> int:
        """How many the subject has played against each opponent."""
        return min(self._duels[self.contest.subject, id] for id in self._others)

    @property
    def margin(self) -> int:
        """Of the mean, in percentage points at 95%."""
        return min(100, ceil(98 / sqrt(max(1, self.duels * len(self._others)))))

    def verdict(self) -> str:
        """Where it stands among the published ones, or nothing until they all have a figure."""
        contest, own = self.contest, self.figure(self.contest.subject)
        if not all(self._duels[pair] for pair in combinations(self._others, 2)):
            return ""
        published = sorted((id for id in self._others if id in contest.published), key=self.figure)
        article = "the " if contest.kind in ("class", "race") else ""
        weaker = [article + contest.names[id] for id in published if self.figure(id) <= own]
        stronger = [article + contest.names[id] for id in published if self.figure(id) > own]
        every = (
            f"every other {contest.kind}"
            if contest.subject in contest.published
            else f"every {contest.kind}"
        )
        if len(stronger) <= min(_FEW, len(weaker) // 3):
            return f"stronger than {every}" + (f" but {listed(stronger)}" if stronger else "")
        if len(weaker) <= min(_FEW, len(stronger) // 3):
            return f"weaker than {every}" + (f" but {listed(weaker)}" if weaker else "")
        return f"in the middle: stronger than {weaker[-1]}, weaker than {stronger[0]}"

    def summary(self) -> str:
        subject, verdict = self.contest.subject, self.verdict()
        wins = f"{self.contest.names[subject]} wins {percent(self.figure(subject))} ±{self.margin}"
        return f"{wins}, and is {verdict}" if verdict else wins

    def as_json(self) -> dict[str, Any]:
        subject = self.contest.subject
        return {
            "against": {id: self.share(subject, id) for id in self._others},
            "wins": self.figure(subject),
            "margin": self.margin / 100,
            "duels": self.duels,
            "others": {id: self.figure(id) for id in self._others},
            "verdict": self.verdict(),
        }

    def page(self) -> list[Block]:
        contest, rows = self.contest, []
        for id in sorted(self._others, key=self.figure, reverse=True):
            share = self.share(contest.subject, id)
            bar = ("█" * round(_BAR_WIDTH * share)).ljust(_BAR_WIDTH, "░")
            rows.append((contest.names[id], percent(share), bar, percent(self.figure(id))))
        name = clip(contest.names[contest.subject], 14)
        method = (
            f"{count(self.duels, 'duel')} against each{'' if self.done else ' so far'}, by simple "
            f"players, with only the {contest.kind} differing. The last column is how often each "
            "of them wins against all the rest."
        )
        return [
            Paragraph(strong(f"{self.summary()}.")),
            Grid(("Against", Right(f"{name} wins"), "", Right("Their own")), rows),
            Paragraph(method),
        ]


def _in_jobs(pairings: Iterable[Pairing]) -> Iterator[list[Pairing]]:
    job: list[Pairing] = []
    for pairing in pairings:
        job.append(pairing)
        if sum(len(one.numbers) for one in job) >= _DUELS_A_JOB:
            yield job
            job = []
    if job:
        yield job


def balance_of(session: OpenSession, typed: str, duels: int = DUELS, seed: int = 0) -> Balance:
    now = session.table.snapshot()
    return Balance(now.catalog.homebrew.contest(typed, now, session.matches.set_ups()), duels, seed)
