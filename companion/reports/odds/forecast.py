"""Estimates who will win, by seeded play through the real rules."""

from collections.abc import Iterator
from concurrent.futures import Executor
from math import ceil, sqrt
from time import perf_counter
from typing import Any

from companion.engine.display.document import Block, Grid, Heading, Paragraph, Right
from companion.engine.display.log import Names, percent
from companion.engine.display.styled import strong
from companion.engine.parsing.words import Words
from companion.engine.replay.spec import NO_DICE
from companion.engine.rules.simulation import Simulation
from companion.errors import Refusal
from companion.language.line_up import read_new
from companion.reports.odds.handicap import LOPSIDED, HandicapSearch
from companion.reports.odds.plays import Plays
from companion.session.open_session import OpenSession
from companion.text import clip, count

PLAYS = 2000
# Bounds the time taken. It is counted in turns so that a seed always gives the same result.
MOST_TURNS = 200_000
# A handicap is looked for as soon as this many plays show that one is needed.
_BEFORE_SEARCH = 200
# With a wider margin, in points, figures that are still coming in are mostly noise.
_FIRM_MARGIN = 4
# The share of stalemates at which builds are said hardly to hurt each other.
_STALLED = 0.1


class Forecast:
    """Plays a simulation many times, in slices of work."""

    def __init__(
        self,
        simulation: Simulation,
        plays: int = PLAYS,
        seed: int = 0,
        pool: Executor | None = None,
    ) -> None:
        """A `pool` makes it quicker, with the same figures, but `run` may then overrun its time."""
        self.wanted = plays
        self._plays = Plays(simulation, seed, pool)
        self.sides, self.chance = self._plays.sides, self._plays.chance
        self.whole_match, self._most_turns = simulation.whole_match, simulation.most_turns
        self._turn_seconds = simulation.turn_seconds
        self._search: HandicapSearch | None = None
        self.done = False
        self._work = self._play()

    @property
    def plays(self) -> int:
        return self._plays.count

    def run(self, seconds: float) -> None:
        """Play for about that long. How the work is sliced makes no difference to the result."""
        until = perf_counter() + seconds
        for _ in self._work:
            if perf_counter() >= until:
                return

    def _play(self) -> Iterator[None]:
        # Very long matches get fewer plays than were wanted, and so a wider margin.
        plays, most_turns = self._plays, MOST_TURNS * max(1, self.wanted / PLAYS)
        for _ in plays.play_until(self.wanted, most_turns):
            yield
            due = plays.count and plays.count % _BEFORE_SEARCH == 0
            if due and self._search is None and self._is_lopsided():
                self._search = HandicapSearch(plays)
                yield from self._search.search()
        self.done = True

    def _is_lopsided(self) -> bool:
        return self.whole_match and self._plays.lead() > LOPSIDED and self.stalemate < _STALLED

    def _finished_search(self) -> HandicapSearch | None:
        search = self._search
        return search if search and search.done and self._is_lopsided() else None

    @property
    def margin(self) -> int:
        """In percentage points at 95%, for the worst case of an even chance."""
        return max(1, min(100, ceil(98 / sqrt(max(1, self.plays)))))

    @property
    def is_firm(self) -> bool:
        return self.done or self.margin <= _FIRM_MARGIN

    @property
    def is_even(self) -> bool:
        """Whether luck of the sample alone could have parted the sides' chances."""
        chances = [100 * self.chance(side) for side in self.sides]
        return max(chances) - min(chances) <= 2 * self.margin

    @property
    def typical_turns(self) -> int:
        return (
            sorted(self._plays.lengths)[len(self._plays.lengths) // 2] if self._plays.lengths else 0
        )

    @property
    def draws(self) -> float:
        """The share of plays in which the last sides fell together."""
        return self._plays.draws / max(1, self.plays)

    def shares(self, name: Names) -> list[tuple[str, float]]:
        """Each side's chance, then those of a draw and a stalemate if any play ended so."""
        unwon = [("Draw", self.draws), ("Stalemate", self.stalemate)]
        wins = [(name(side), self.chance(side)) for side in self.sides]
        return wins + [(label, share) for label, share in unwon if share]

    @property
    def stalemate(self) -> float:
        return self._plays.stalemates / max(1, self.plays)

    def warnings(self, name: Names) -> list[str]:
        if not self.whole_match or not self.plays:
            return []
        found, best = [], self._plays.ranked()[0]
        search = self._finished_search()
        if search or self.chance(best) - self.margin / 100 > (1 + 1 / len(self.sides)) / 2:
            found.append(f"Lopsided: {_how_many(self.chance(best))} go to {name(best)}.")
        if self.stalemate >= _STALLED or (
            self._most_turns and 2 * self.typical_turns >= self._most_turns
        ):
            found.append("These builds can hardly hurt each other: expect a long match, or no end.")
        return [*found, search.advice(name)] if search else found

    def summary(self, name: Names) -> str:
        chances = ", ".join(
            f"{clip(label, 18)} {estimate_text(share)}" for label, share in self.shares(name)
        )
        chances = "about even" if self.is_even and self.stalemate < _STALLED else chances
        return f"Chances: {chances} · {self.length()}"

    def leader(self, name: Names) -> str:
        best = self._plays.ranked()[0]
        return (
            f"{clip(name(best), 20)} {percent(self.chance(best))} ±{self.margin}"
            if self.plays
            else ""
        )

    def as_json(self, name: Names) -> dict[str, Any]:
        search = self._finished_search()
        changes = search.found[0].changes if search and search.found else {}
        return {
            "plays": self.plays,
            "wins": {name(side): self.chance(side) for side in self.sides},
            "margin": self.margin / 100,
            "typical_turns": self.typical_turns,
            "draws": self.draws,
            "stalemate": self.stalemate,
            "warnings": self.warnings(name),
            "handicap": {name(player): words for player, words in changes.items()} or None,
        }

    def length(self) -> str:
        unended = self._most_turns and self.typical_turns >= self._most_turns
        turns = f"{'over' if unended else 'about'} {count(self.typical_turns, 'turn')}"
        minutes = 5 * ceil(self.typical_turns * self._turn_seconds / 300)
        return f"{turns}, perhaps {minutes} minutes" if minutes and not unended else turns

    def page(self, name: Names) -> list[Block]:
        rows: list[tuple[str, ...]] = [
            (label, percent(share), "█" * round(30 * share)) for label, share in self.shares(name)
        ]
        what = "this line-up" if self.whole_match else "the rest of this game"
        blocks: list[Block] = [
            Heading("Forecast"),
            Grid(("", Right("Wins") if self.whole_match else Right("Takes the game"), ""), rows),
            *(Paragraph(strong(warning)) for warning in self.warnings(name)),
        ]
        if self._most_turns:
            limit = count(self._most_turns, "turn")
            blocks.append(
                Paragraph(f"Length: {self.length()}. No winner after {limit} is a stalemate.")
            )
        method = f"from {count(self.plays, 'seeded play')} of {what} by simple players"
        return [*blocks, Paragraph(f"An estimate, within ±{self.margin} points, {method}.")]


def estimate_text(share: float) -> str:
    """A percentage. Seeded plays cannot show that something is certain, or impossible."""
    return percent(min(0.999, max(0.001, share)))


def _how_many(share: float) -> str:
    return "nearly all matches" if share >= 0.95 else f"about {round(10 * share)} matches in 10"


def line_up_of(session: OpenSession, line_up: str) -> tuple[Simulation, Names]:
    """`line_up` is written as after `new`. If it is empty, the latest match is meant."""
    start = session.table.snapshot()
    if line_up:
        start = start.after(read_new(Words(line_up), start))
    simulation = start.info.spec.simulation(start) if start.info else None
    if start.info and not start.spec.has_dice:
        raise Refusal(NO_DICE)
    if simulation is None:
        raise Refusal("There is no match to forecast: start one, or name a line-up")
    return simulation, start.roster.name
