"""Looks for the smallest handicap that evens out a lopsided line-up."""

from collections.abc import Iterator

from companion.engine.display.log import Names
from companion.engine.rules.simulation import Handicap
from companion.reports.odds.plays import Plays

# The leader's share above which a handicap is looked for, and at or under which one will do.
LOPSIDED, FAIR = 0.75, 0.60
# After this many plays, a share that is further than this from even is taken as settled.
_SCREENING = ((30, 0.30), (120, 0.15))
_CONFIRMING = 500
# The search stops here, as it may with thousands of HP.
_MOST_TURNS = 60_000
# The points taken from the strong side, and those given to the weak one.
Steps = tuple[int, int]


class HandicapSearch:
    def __init__(self, lopsided: Plays) -> None:
        self._lopsided = lopsided
        self._strong, self._weak = lopsided.ranked()[:2]
        self._turns = 0
        self._tried: dict[Steps, Plays] = {}
        self.done = False
        # The handicap that will do, and the leader's share under it.
        self.found: tuple[Handicap, float] | None = None

    def search(self) -> Iterator[None]:
        """Yields often, so that the work can be done in slices."""
        candidates: list[Steps] = []
        yield from self._walk_edge(candidates)
        confirmed: set[Steps] = set()
        while candidates and not self.found:
            steps = taken, given = min(candidates, key=sum)
            candidates.remove(steps)
            if steps in confirmed or (handicap := self._handicap(*steps)) is None:
                continue
            confirmed.add(steps)
            plays = self._plays_under(steps, handicap)
            yield from self._screen(plays)
            if self._may_be_fair(plays):
                yield from self._play(plays, _CONFIRMING)
            decided = plays.count == _CONFIRMING and plays.stalemates * 10 <= plays.count
            if decided and plays.lead() <= FAIR:
                self.found = handicap, plays.lead()
            elif self._share(plays) > FAIR and not self._gave_up:
                candidates += [(taken + 1, given), (taken, given + 1)]
        self.done = True

    def _walk_edge(self, candidates: list[Steps]) -> Iterator[None]:
        """Gather the handicaps that may do, along the edge of those that are too small.

        Taking more, or giving more, only helps the weak side, so the rest need not be played.
        """
        taken = given = 0
        while self._handicap(0, given + 1):
            given += 1
        while given >= 0 and not self._gave_up and (handicap := self._handicap(taken, given)):
            plays = self._plays_under((taken, given), handicap)
            yield from self._screen(plays)
            if self._may_be_fair(plays):
                candidates.append((taken, given))
            if self._share(plays) > FAIR:
                taken += 1
            else:
                given -= 1

    def _plays_under(self, steps: Steps, handicap: Handicap) -> Plays:
        plays = Plays(handicap.simulation, self._lopsided.seed, self._lopsided.pool)
        return self._tried.setdefault(steps, plays)

    def _screen(self, plays: Plays) -> Iterator[None]:
        for wanted, settled in _SCREENING:
            yield from self._play(plays, wanted)
            if abs(self._share(plays) - 0.5) > settled:
                return

    def _may_be_fair(self, plays: Plays) -> bool:
        """Whether screening has left it near enough to even to be worth confirming."""
        return abs(self._share(plays) - 0.5) <= _SCREENING[-1][1]

    @property
    def _gave_up(self) -> bool:
        return self._turns >= _MOST_TURNS

    def _handicap(self, taken: int, given: int) -> Handicap | None:
        return self._lopsided.simulation.handicap({self._strong: -taken, self._weak: given})

    def _share(self, plays: Plays) -> float:
        """The strong side's share of the plays that either of the two won."""
        strong, weak = plays.chance(self._strong), plays.chance(self._weak)
        return strong / (strong + weak) if strong + weak else 1.0

    def _play(self, plays: Plays, wanted: int) -> Iterator[None]:
        before = plays.turns
        yield from plays.play_until(wanted, before + _MOST_TURNS - self._turns)
        self._turns += plays.turns - before

    def advice(self, name: Names) -> str:
        if self.found:
            handicap, lead = self.found
            changes = " and ".join(f"{name(id)} {words}" for id, words in handicap.changes.items())
            share = round(100 * lead)
            return f"To even it out, give {changes}: about {share} to {100 - share}."
        if self._gave_up:
            return "These matches are too long to work out a handicap for."
        return "No points= handicap brings it within 60 to 40: see help homebrew."
