"""The state of a score sheet, and its turn: one round."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Self

from companion.engine.rules.game import Game, Illegal
from companion.engine.rules.happenings import Swapped
from companion.engine.rules.question import Figure, Question
from companion.engine.rules.sides import members_of
from companion.games.tally.rules import happenings as h
from companion.games.tally.rules.options import TallyOptions

NEXT = "next"


class ScoreSheet(Game[h.TallyHappening]):
    def __init__(self, sides: Iterable[str], options: TallyOptions) -> None:
        super().__init__()
        self.options = options
        self.totals = dict.fromkeys(sides, 0)
        # The scores of each round so far, by side. The last may be under way.
        self.rounds: tuple[dict[str, int], ...] = ()
        # The sides in seat order, with any who join from the next round.
        self.next_seats = tuple(self.totals)
        self.withdrawn: tuple[str, ...] = ()

    def copy(self) -> Self:
        """A round is never changed once it has ended, so the rounds are shared."""
        twin = copy(self)
        twin.happenings, twin.totals = [], dict(self.totals)
        return twin

    def figures(self) -> dict[str, int]:
        return self.totals

    def receipt(self) -> str:
        figures = "scores " + " ".join(map(str, self.totals.values()))
        return f"{figures} won {','.join(self.winners)}" if self.over else figures

    def sides_in_play(self) -> tuple[str, ...]:
        return self.next_seats

    def sides_for_rematch(self) -> tuple[str, ...]:
        return tuple(side for side in self.next_seats if side not in self.withdrawn)

    def playing(self) -> list[str]:
        return [side for side in self.totals if side not in self.withdrawn]

    def leaders(self) -> tuple[str, ...]:
        best_of = max if self.options.wins == "high" else min
        best = best_of((self.totals[side] for side in self.playing()), default=0)
        return tuple(side for side in self.playing() if self.totals[side] == best)

    async def play_turn(self) -> None:
        self.turn += 1
        scores: dict[str, int] = {}
        self.rounds += (scores,)
        self._seat()
        self.happenings.append(h.RoundBegan(self.turn))
        while open_to := tuple(side for side in self.playing() if side not in scores):
            offers = (NEXT,) if scores else ()
            reply = await Question("score", open_to[0], (), offers, live=True, open_to=open_to)
            if isinstance(reply, Figure):
                scores[reply.side] = reply.amount
                self.totals[reply.side] += reply.amount
                self.happenings.append(h.Scored(reply.side, reply.amount, self.totals[reply.side]))
            elif reply:
                scores |= dict.fromkeys(open_to, 0)
                self.happenings.append(h.Blanked(open_to))
        self.happenings.append(h.RoundEnded(dict(self.totals)))
        goal = self.options.goal
        reached = goal is not None and max(self.totals.values()) >= goal
        if reached or self.turn == self.options.rounds or not self.playing():
            self.finish(self.leaders())

    def _seat(self) -> None:
        self.totals = {side: self.totals.get(side, 0) for side in self.next_seats}

    def side_of(self, who: str) -> str:
        side = next((s for s in self.totals if who in (s, *members_of(s))), None)
        if side is None:
            raise Illegal("{} has no column in this round", who)
        return side

    def stop(self) -> bool:
        """With neither a goal nor a count of rounds, this is the ordinary ending."""
        self.finish(self.leaders(), stopped=bool(self.options.goal or self.options.rounds))
        return True

    def adjust(self, who: str, change: Callable[[int], int]) -> bool:
        side = self.side_of(who)
        before = self.totals[side]
        self.totals[side] = change(before)
        self.happenings.append(h.TotalAdjusted(side, before, self.totals[side]))
        return False

    def concede(self, who: str) -> bool:
        side = self.side_of(who)
        if side in self.withdrawn:
            raise Illegal("{} has left already", side)
        self.withdrawn += (side,)
        left = self.sides_for_rematch()
        self.happenings.append(h.Withdrew(side, left[0] if len(left) == 1 else ""))
        return False

    leave = concede

    def join(self, player: str, after: str) -> bool:
        """Before a round has a score, it is the next round."""
        if player in self.withdrawn:
            raise Illegal("{} has left this match: undo that, or drop it in the history", player)
        if player in self.players():
            raise Illegal("{} already has a seat in this match", player)
        seats = self.next_seats
        beside = (
            place for place, side in enumerate(seats, 1) if after in (side, *members_of(side))
        )
        place = next(beside, len(seats))
        self.next_seats = (*seats[:place], player, *seats[place:])
        if not self.rounds[-1]:
            self._seat()
        self.happenings.append(h.Admitted(player, self.turn + bool(self.rounds[-1])))
        return False

    def swap(self, who: str, other: str) -> bool:
        first, second = self.side_of(who), self.side_of(other)
        if first == second:
            raise Illegal("That is one side: swap takes two")
        traded = {first: second, second: first}
        self.next_seats = tuple(traded.get(side, side) for side in self.next_seats)
        self._seat()
        self.happenings.append(Swapped(first, second))
        return False
