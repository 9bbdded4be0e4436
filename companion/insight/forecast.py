"""Estimates who will win, by seeded play through the real rules."""

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from random import Random
from time import perf_counter
from typing import Any

from companion.errors import Refusal
from companion.insight.odds import percent
from companion.insight.players import choose
from companion.projection.play import Frame
from companion.projection.state import figures
from companion.rules import games
from companion.rules.duel.game import Duel
from companion.rules.match import Mark, Match
from companion.rules.well.happenings import GameWon
from companion.story.document import Block, Grid, Heading, Paragraph
from companion.story.line import stressed
from companion.story.wording import Names
from companion.text import clip, count

PLAYS = 2000
# Own turns for each 100 HP: typical builds need under ten.
SLOW, STALEMATE = 30, 60


def starting_point(frame: Frame) -> Mark:
    """The Well game in hand or, for anything else, the latest match's line-up afresh."""
    if frame.setup is None or frame.mark is None:
        raise Refusal("There is no match to forecast: start one, or name a line-up")
    if frame.running and not frame.setup.builds:
        return frame.mark
    return games.start(frame.setup.game, frame.sides, frame.setup.builds, frame.setup.options).mark


class Forecast:
    """Plays on from `mark`: a duel to its end, the Well to the end of the game in hand."""

    def __init__(self, mark: Mark, plays: int = PLAYS, seed: int = 0) -> None:
        self.wanted, self.plays = plays, 0
        game = Match(mark).game
        self.sides = list(figures(game))
        self.is_duel = isinstance(game, Duel)
        self._scale = (
            len(self.sides) * max(1, game.options.hp / 100) if isinstance(game, Duel) else 0
        )
        self._wins: defaultdict[str, float] = defaultdict(float)
        self._lengths: list[int] = []
        self._stalemates = 0
        self._work = self._play(mark, Random(seed))

    @property
    def done(self) -> bool:
        return self.plays >= self.wanted

    def run(self, seconds: float) -> None:
        """Play for about that long. How the work is sliced makes no difference to the result."""
        until = perf_counter() + seconds
        for _ in self._work:
            if perf_counter() >= until:
                return

    def _play(self, mark: Mark, dice: Random) -> Iterator[None]:
        while not self.done:
            match = Match(mark)
            game, began, winners = match.game, match.game.turn, None
            while winners is None:
                turn = game.turn
                while game.turn == turn and not game.over:
                    match.reply(choose(match, dice))
                if not self.is_duel:
                    winners = next(
                        (tuple(h.shares) for h in game.happenings if type(h) is GameWon), None
                    )
                elif game.over or game.turn - began > STALEMATE * self._scale:
                    winners = game.winners
                    self._stalemates += not game.over
                game.happenings.clear()
                yield
            for winner in winners:
                self._wins[winner] += 1 / len(winners)
            self._lengths.append(game.turn - began)
            self.plays += 1

    def chance(self, side: str) -> float:
        return self._wins[side] / max(1, self.plays)

    @property
    def margin(self) -> int:
        """In percentage points at 95%, for the worst case of an even chance."""
        return max(1, min(100, round(98 / sqrt(max(1, self.plays)))))

    @property
    def typical_turns(self) -> int:
        return sorted(self._lengths)[len(self._lengths) // 2] if self._lengths else 0

    @property
    def stalemate(self) -> float:
        return self._stalemates / max(1, self.plays)

    def warnings(self, name: Names) -> list[str]:
        if not self.is_duel or self.plays < 20:
            return []
        found, best = [], max(self.sides, key=self.chance)
        if self.chance(best) - self.margin / 100 > (1 + 1 / len(self.sides)) / 2:
            found.append(
                f"Lopsided: about {percent(self.chance(best))} of matches go to {name(best)}."
            )
        if self.stalemate >= 0.1 or self.typical_turns >= SLOW * self._scale:
            found.append("These builds can hardly hurt each other: expect a long match, or no end.")
        return found

    def summary(self, name: Names) -> str:
        chances = ", ".join(
            f"{clip(name(side), 18)} {percent(self.chance(side))}" for side in self.sides
        )
        return f"Estimate (±{self.margin} points): {chances} · {self._length()}"

    def leader(self, name: Names) -> str:
        best = max(self.sides, key=self.chance)
        return (
            f"{clip(name(best), 20)} {percent(self.chance(best))} ±{self.margin}"
            if self.plays
            else ""
        )

    def as_json(self, name: Names) -> dict[str, Any]:
        return {
            "plays": self.plays,
            "wins": {name(side): self.chance(side) for side in self.sides},
            "margin": self.margin / 100,
            "typical_turns": self.typical_turns,
            "stalemate": self.stalemate,
            "warnings": self.warnings(name),
        }

    def _length(self) -> str:
        return f"about {count(self.typical_turns, 'turn')} · {percent(self.stalemate)} stalemates"

    def page(self, name: Names) -> list[Block]:
        rows: list[tuple[str, ...]] = [
            (name(side), percent(self.chance(side)), "█" * round(30 * self.chance(side)))
            for side in self.sides
        ]
        what = "this line-up" if self.is_duel else "the rest of this game"
        blocks: list[Block] = [
            Heading("Forecast"),
            Grid(("", ">Wins" if self.is_duel else ">Takes the game", ""), rows),
            *(Paragraph(stressed(warning)) for warning in self.warnings(name)),
        ]
        if self.is_duel:
            limit = count(round(STALEMATE * self._scale), "turn")
            blocks.append(Paragraph(f"Length: {self._length()} (no winner after {limit})."))
        method = f"from {count(self.plays, 'seeded play')} of {what} by simple players"
        return [*blocks, Paragraph(f"An estimate, within ±{self.margin} points, {method}.")]
