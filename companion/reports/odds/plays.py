"""Plays a simulation again and again, and counts what came of it."""

from collections import defaultdict
from collections.abc import Iterator
from math import floor
from random import Random

from companion.engine.rules.match import Match
from companion.engine.rules.question import Question, Reply
from companion.engine.rules.simulation import Simulation


class Plays:
    def __init__(self, simulation: Simulation, seed: int) -> None:
        self.simulation, self._dice = simulation, Random(seed)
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

    def play_one(self) -> Iterator[None]:
        """Yields after each turn, so that the work can be done in slices."""
        simulation, random = self.simulation, self._dice.random
        match = Match(simulation.checkpoint)
        game, began, limit = match.game, match.game.turn, simulation.most_turns

        choose = simulation.choose

        def reply_to(question: Question) -> Reply:
            if (question.offers or question.picks) and (word := choose(game, question)):
                return word
            dice = question.dice
            if len(dice) == 1:
                return (floor(random() * dice[0]) + 1,)
            return tuple([floor(random() * sides) + 1 for sides in dice])

        winners: tuple[str, ...] = ()
        for _ in match.play_out(reply_to):
            found = simulation.winners(game)
            game.happenings.clear()
            yield
            if found is not None:
                winners = found
                self.draws += not winners
                break
            if limit and game.turn - began >= limit:
                self.stalemates += 1
                break
        for winner in winners:
            self._wins[winner] += 1 / len(winners)
        self.lengths.append(game.turn - began)
        self.turns += game.turn - began
        self.count += 1
