"""Plays a simulation again and again, and counts what came of it."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import chain
from math import ceil, floor
from random import Random
from typing import cast

from msgspec import Struct

from companion.engine.rules.match import Match
from companion.engine.rules.question import Question, Reply
from companion.engine.rules.simulation import Simulation
from companion.reports.workers import cores, in_order

# A batch is about a twentieth of a second's work, so that nobody waits long for the last.
_TURNS_A_BATCH, _FEWEST_TURNS = 1000, 10


class Play(Struct, frozen=True):
    """How one play ended. With no winners it is a draw, unless it is a stalemate."""

    winners: tuple[str, ...]
    turns: int
    stalemate: bool


def play(simulation: Simulation, seed: int, number: int) -> Generator[None, None, Play]:
    """Yields after each turn, so that the work can be done in slices.

    Each play has dice of its own, so it comes out the same whichever process plays it.
    """
    random, choose = Random(seed % 2**64 << 64 | number).random, simulation.choose
    match = Match(simulation.checkpoint)
    game, began, limit = match.game, match.game.turn, simulation.most_turns

    def reply_to(question: Question) -> Reply:
        if (question.offers or question.picks) and (word := choose(game, question)):
            return word
        dice = question.dice
        if len(dice) == 1:
            return (floor(random() * dice[0]) + 1,)
        return tuple([floor(random() * sides) + 1 for sides in dice])

    for _ in match.play_out(reply_to):
        winners = simulation.winners(game)
        if winners is not None:
            return Play(winners, game.turn - began, stalemate=False)
        if limit and game.turn - began >= limit:
            break
        game.happenings.clear()
        yield
    return Play((), game.turn - began, stalemate=True)


def played(simulation: Simulation, seed: int, number: int) -> Play:
    """A whole play at once."""
    turns = play(simulation, seed, number)
    while True:
        try:
            next(turns)
        except StopIteration as end:
            return cast(Play, end.value)


def played_many(simulation: Simulation, seed: int, numbers: range) -> list[Play]:
    return [played(simulation, seed, number) for number in numbers]


class Plays:
    """The plays of one simulation. A `pool` makes them quicker, and changes no figure."""

    def __init__(self, simulation: Simulation, seed: int, pool: Executor | None = None) -> None:
        self.simulation, self.seed, self.pool = simulation, seed, pool
        self.sides = list(simulation.checkpoint.start.figures())
        self.count = self.turns = self.draws = self.stalemates = 0
        self.lengths: list[int] = []
        self._wins: defaultdict[str, float] = defaultdict(float)

    def chance(self, side: str) -> float:
        return self._wins[side] / max(1, self.count)

    def ranked(self) -> list[str]:
        """The sides, the likeliest winner first."""
        return sorted(self.sides, key=self.chance, reverse=True)

    def lead(self) -> float:
        """The leader's share of the plays that the best two sides won."""
        first, second = map(self.chance, self.ranked()[:2])
        return first / (first + second) if first else 0.5

    def play_until(self, wanted: int, most_turns: float) -> Iterator[None]:
        """Play until there have been that many plays, or turns. Yields often."""
        with closing(self._from_pool(wanted)) as from_pool:
            while self.count < wanted and self.turns < most_turns:
                # The first play tells how many make a batch.
                if self.pool and self.count:
                    self._add(next(from_pool))
                else:
                    self._add((yield from play(self.simulation, self.seed, self.count)))
                yield

    def _from_pool(self, wanted: int) -> Generator[Play, None, None]:
        assert self.pool
        typical = max(self.turns // self.count, _FEWEST_TURNS)
        size = min(ceil(_TURNS_A_BATCH / typical), ceil((wanted - self.count) / cores()))
        starts = range(self.count, wanted, size)
        batches = (range(start, min(start + size, wanted)) for start in starts)
        work = partial(played_many, self.simulation, self.seed)
        with closing(in_order(self.pool, work, batches, join_in=True)) as results:
            yield from chain.from_iterable(results)

    def _add(self, play: Play) -> None:
        for winner in play.winners:
            self._wins[winner] += 1 / len(play.winners)
        self.stalemates += play.stalemate
        self.draws += not (play.winners or play.stalemate)
        self.lengths.append(play.turns)
        self.turns += play.turns
        self.count += 1
