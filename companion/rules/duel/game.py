"""A match of Dice, Pen, & Paper: initiative, turn order and who is still in."""

from collections.abc import Callable, Sequence
from typing import Self

from companion.rules.duel.ability import ATTACK, DEFEND
from companion.rules.duel.attack import fight
from companion.rules.duel.build import Build, kit_of
from companion.rules.duel.happenings import (
    Expired,
    InitiativeRolled,
    InitiativeSettled,
    KnockedOut,
    Picked,
    TurnBegan,
    TurnEnded,
)
from companion.rules.duel.options import OPTIONS, DuelOptions
from companion.rules.duel.state import CONCEALED, Fighter, Side, Turn
from companion.rules.match import Game, Illegal, Question
from companion.rules.options import check

INITIATIVE_DIE = 6


class Duel(Game):
    """Turn 0 is initiative."""

    __slots__ = ("fighters", "now", "options", "sides", "teams", "up")

    def __init__(
        self, sides: Sequence[tuple[str, ...]], builds: Sequence[Build], options: DuelOptions
    ) -> None:
        super().__init__(turn=-1)
        check(OPTIONS, options)
        self.options = options
        self.sides = {"+".join(ids): Side("+".join(ids), ids, options.hp) for ids in sides}
        seats = [(player, side) for side in self.sides.values() for player in side.members]
        if len(builds) != len(seats):
            raise Illegal("Every player needs a character")
        self.fighters = {
            player: Fighter(player, kit_of(build), side)
            for (player, side), build in zip(seats, builds, strict=True)
        }
        self.teams = len(seats) > len(sides)
        # The side whose turn is under way, or comes next.
        self.up = ""
        self.now = self._new_turn(None)

    def copy(self) -> Self:
        twin = self.blank_copy()
        twin.options, twin.teams, twin.up = self.options, self.teams, self.up
        sides = twin.sides = {id: side.copy() for id, side in self.sides.items()}
        twin.fighters = {id: one.copy(sides[one.side.id]) for id, one in self.fighters.items()}
        if self.over:  # Otherwise `play_turn` is about to make one.
            twin.now = twin._new_turn(None)
        return twin

    def _new_turn(self, side: Side | None) -> Turn:
        return Turn(self.options, self.sides, self.fighters, self.happenings, side)

    def receipt(self) -> str:
        figures = "hp"
        for side in self.sides.values():
            figures += f" {side.hp}"
        return f"{figures} won {','.join(self.winners)}" if self.over else figures

    def standing(self) -> list[Side]:
        return [side for side in self.sides.values() if not side.out]

    def _after(self, side: Side) -> Side:
        circle = list(self.sides.values())
        seat = (circle.index(side) + 1) % len(circle)
        while circle[seat].out:
            seat = (seat + 1) % len(circle)
        return circle[seat]

    async def play_turn(self) -> None:
        self.turn += 1
        if not self.turn:
            self.now = self._new_turn(None)
            await self._initiative()
            return
        side = self.sides[self.up]
        turn = self.now = self._new_turn(side)
        attackers = turn.members(side)
        self._begin(side, attackers)
        if self.teams:
            target = await self._pick("target", side, lambda: self._targets(side))
            foe = turn.foe = self.sides[target]
            picked = await self._pick("defender", foe, lambda: self._defenders(foe))
            turn.defender = self.fighters[picked]
        elif not attackers[0].resting:
            turn.foe = self._after(side)
            turn.defender = self.fighters[turn.foe.id]
        if turn.defender:
            await fight(turn, attackers, turn.defender)
        self.end_turn()

    async def _initiative(self) -> None:
        contenders = self.standing()
        while len(contenders) > 1:
            totals = dict.fromkeys(contenders, 0)
            for side in totals:
                for player in side.members:
                    # A concession can settle it while the dice are still going round.
                    while not side.out and sum(not other.out for other in totals) > 1:
                        roll = await Question("initiative", player, (INITIATIVE_DIE,), live=True)
                        if roll:
                            totals[side] += roll[0]
                            self.happenings.append(InitiativeRolled(player, roll[0]))
                            break
            left = [side for side in totals if not side.out]
            best = max(totals[side] for side in left)
            contenders = [side for side in left if totals[side] == best]
            self.happenings.append(InitiativeSettled(tuple(side.id for side in contenders)))
        self.up = contenders[0].id

    def _begin(self, side: Side, members: list[Fighter]) -> None:
        side.turns += 1
        for fighter in self.fighters.values():
            fighter.kit = fighter.next_kit
        expired = []
        for fighter in members:
            for what, ready in fighter.waits.items():
                if ready <= side.turns:
                    fighter.end_wait(what)
                    expired.append(Expired(fighter.id, what))
        known = not self.teams or len(self.standing()) == 2
        skipped = not self.teams and members[0].resting
        foe = self._after(side).id if known else ""
        self.happenings.append(TurnBegan(self.turn, side.id, side.turns, foe, skipped))
        self.happenings += expired

    def _targets(self, side: Side) -> tuple[str, ...]:
        return tuple(other.id for other in self.standing() if other is not side)

    def _defenders(self, side: Side) -> tuple[str, ...]:
        return tuple(player for player in side.members if not self.fighters[player].resting)

    async def _pick(self, key: str, side: Side, choices: Callable[[], tuple[str, ...]]) -> str:
        while len(offers := choices()) > 1:
            if choice := await Question(key, side.id, (), offers, live=True):
                self.happenings.append(Picked(side.id, key, choice))
                return str(choice)
        return offers[0]

    def end_turn(self) -> None:
        turn = self.now
        if turn.side:
            for fighter in turn.members(turn.side):
                if fighter.concealed and not fighter.resting:
                    self._spend_shroud(fighter, ATTACK)
        if turn.defender and turn.defender.concealed:
            self._spend_shroud(turn.defender, DEFEND)
        self.happenings.append(TurnEnded({id: side.hp for id, side in self.sides.items()}))
        standing = []
        for side in self.sides.values():
            if side.hp > 0:
                standing.append(side.id)
            elif not side.out:
                self.knock_out(side)
        if len(standing) < 2:
            self.now = self._new_turn(None)
            self.finish(tuple(standing))
        elif turn.side:
            self.up = self._after(turn.side).id

    def _spend_shroud(self, fighter: Fighter, half: str) -> None:
        fighter.concealed = tuple(left for left in fighter.concealed if left != half)
        if not fighter.concealed:
            self.happenings.append(Expired(fighter.id, CONCEALED))

    def knock_out(self, side: Side, *, by_ruling: bool = False) -> None:
        side.hp, side.out = 0, True
        self.happenings.append(KnockedOut(side.id, by_ruling))

    def stop(self) -> bool:
        self.now = self._new_turn(None)
        self.finish((), stopped=True)
        return True
