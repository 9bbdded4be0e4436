"""A match of Dice, Pen, & Paper: initiative, turn order and who is still in."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Self

from msgspec.structs import replace

from companion.engine.rules.game import Game, Illegal, Place
from companion.engine.rules.hand import Hand, HeldDie, places_reserved
from companion.engine.rules.question import Faces, Question
from companion.engine.rules.sides import side_id
from companion.games.duel.rules import happenings as h
from companion.games.duel.rules import order
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.content.ability import ATTACK, DEFEND
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.rules.turn import lasting
from companion.games.duel.rules.turn.attack import fight
from companion.games.duel.rules.turn.blow import DICE, GUARD_DIE, WEAPON_DIE
from companion.games.duel.rules.turn.eligibility import usable, why_never_offered
from companion.games.duel.rules.turn.state import CONCEALED, Fighter, Side, Turn

INITIATIVE_DIE = 6


class Duel(Game[h.DuelHappening]):
    """A duel, a ring or a team match. Turn 0 is initiative."""

    def __init__(
        self,
        sides: Sequence[tuple[str, ...]],
        builds: Sequence[Build],
        options: DuelOptions,
        rulebook: Rulebook,
        *,
        teams: bool,
    ) -> None:
        super().__init__(turn=-1)
        self.options, self.rulebook, self.teams = options, rulebook, teams
        self.sides = {
            side_id(ids): Side(side_id(ids), ids, hp, hp)
            for ids, hp in zip(sides, options.starting_hp(len(sides)), strict=True)
        }
        seats = [(player, side) for side in self.sides.values() for player in side.members]
        if len(builds) != len(seats):
            raise Illegal("Every player needs a character")
        self.fighters = {
            player: Fighter(player, side, rulebook.loadout(build))
            for (player, side), build in zip(seats, builds, strict=True)
        }
        # Those who take their seats when the turn under way ends.
        self.joiners: tuple[order.Joiner, ...] = ()
        # The side whose turn is under way, or comes next.
        self.up = ""
        # From a `turn` ruling, for the next turn: who attacks first, and the picks that stand.
        self.lead = ""
        self.standing_picks: tuple[tuple[str, str], ...] = ()
        self.now = self._new_turn(None)

    def _new_turn(self, side: Side | None) -> Turn:
        return Turn(self.options, self.sides, self.fighters, self.happenings, side)

    def copy(self) -> Self:
        """Shares what is never changed in place, since replay copies the game for every turn."""
        twin = copy(self)
        twin.happenings = []
        twin.sides = {id: replace(side) for id, side in self.sides.items()}
        twin.fighters = {
            id: replace(one, side=twin.sides[one.side.id]) for id, one in self.fighters.items()
        }
        twin.now = twin._new_turn(None)
        return twin

    def receipt(self) -> str:
        figures = "hp " + " ".join([str(side.hp) for side in self.sides.values()])
        return f"{figures} won {','.join(self.winners)}" if self.over else figures

    def figures(self) -> dict[str, int]:
        return {id: side.shown_hp for id, side in self.sides.items()}

    def sides_for_rematch(self) -> tuple[str, ...]:
        return (*self.sides, *(joiner.player for joiner in self.joiners))

    def seat_of(self, who: str) -> Side:
        """The side that a player's or a team's id stands for."""
        side = self.fighters[who].side if who in self.fighters else self.sides.get(who)
        if side is None:
            raise Illegal("{} is not in this match", who)
        return side

    def side_of(self, who: str) -> Side:
        """Like `seat_of`, but the side must still be in."""
        side = self.seat_of(who)
        if side.out:
            raise Illegal("{} is already out: undo or fix the entry that did it", side.id)
        return side

    def picks(self) -> tuple[tuple[str, str], ...]:
        """Who this turn is against, once that is settled."""
        defender = self.now.defender
        return (("target", defender.side.id), ("defender", defender.id)) if defender else ()

    def place_of(self, question: Question) -> Place:
        return Place(
            self.now.lead, self.picks(), None if question.key == "race" else self.now.attack
        )

    def first_dice(self, offer: str) -> Faces:
        """The dice that are asked for straight after an offer is picked."""
        ability = self.rulebook.abilities.get(offer)
        return ability.throws[0] if ability and ability.throws else ()

    def first_die(self, offer: str) -> int:
        """The size of those dice, or 0 if there are none."""
        return next(iter(self.first_dice(offer)), 0)

    def known(self, player: str) -> tuple[str, ...]:
        """The abilities of a player's character. A team has none."""
        return tuple(self.fighters[player].loadout.abilities) if player in self.fighters else ()

    def holds_back(self, question: Question, others: Hand) -> bool:
        first_dice = map(self.first_die, question.offers)
        return any(die.fits(sides, question.player) for sides in first_dice for die in others)

    def why_unused(self, die: HeldDie) -> str:
        return die.ability and why_never_offered(self.now, self.fighters[die.player], die.ability)

    def side_in_turn(self) -> str:
        return self.now.side.id if self.now.side else ""

    def check_held(self, held: HeldDie, earlier: Hand) -> None:
        die, player, ability = held.die, held.player, held.ability
        if ability and (
            ability not in usable(self.now, player)
            or len(places_reserved(earlier, player, ability)) >= len(self.first_dice(ability))
        ):
            raise Illegal("{} cannot call that ability in this turn", player)
        if die not in DICE:
            raise Illegal(f"This game has no d{die}: it uses d4, d6, d8, d10, d12 and d20")
        if not player:
            return
        side, turn = self.side_of(player), self.now
        if turn.side is None:
            return
        fighter, attacks = self.fighters[player], side is turn.side
        may_defend = turn.foe in (None, side) and turn.defender in (None, fighter)
        if not attacks and not may_defend:
            raise Illegal("{} has no part in this turn", player)
        other_sides_die = GUARD_DIE if attacks else WEAPON_DIE
        own = (known.throws[0][0] for known in fighter.loadout.abilities.values() if known.throws)
        if die == other_sides_die and die not in own:
            doing = "attacking" if attacks else "defending"
            raise Illegal(f"{{}} is {doing}, and rolls no d{die}", player)

    def standing(self) -> list[Side]:
        """The sides that are still in."""
        return [side for side in self.sides.values() if not side.out]

    def after(self, side: Side) -> Side:
        """The next side that is still in."""
        circle = list(self.sides.values())
        seat = (circle.index(side) + 1) % len(circle)
        while circle[seat].out:
            seat = (seat + 1) % len(circle)
        return circle[seat]

    async def play_turn(self) -> None:
        order.seat_joiners(self)  # Any who came during initiative.
        self.turn += 1
        if not self.turn:
            self.now = self._new_turn(None)
            await self._initiative()
            return
        side = self.sides[self.up]
        turn = self.now = self._new_turn(side)
        attackers, targets = turn.members(side), self._targets(side)
        if self.lead:
            attackers.sort(key=lambda member: member.id != self.lead)
        turn.lead, standing = attackers[0].id, dict(self.standing_picks)
        self.lead, self.standing_picks = "", ()
        rests = self._begin(side, attackers, targets)
        if not (turn.stunned or rests):
            target = targets[0]
            if targets[1:]:
                target = await self._pick("target", side, lambda: self._targets(side), standing)
            foe = turn.foe = self.sides[target]
            picked = foe.members[0]
            if foe.members[1:]:
                picked = await self._pick("defender", foe, lambda: self._defenders(foe), standing)
            turn.defender = self.fighters[picked]
            await fight(turn, attackers, turn.defender)
        if side.lasting and not rests:
            lasting.move_hp(turn, side)
        self.end_turn()

    async def _initiative(self) -> None:
        contenders = self.standing()
        while len(contenders) > 1:
            totals = dict.fromkeys(contenders, 0)
            self.now.to_roll = tuple(player for side in contenders for player in side.members)
            for side in totals:
                for player in side.members:
                    self.now.to_roll = self.now.to_roll[1:]
                    # A concession can settle it while the dice are still going round.
                    while not side.out and sum(not other.out for other in totals) > 1:
                        roll = await Question(
                            "initiative", player, (INITIATIVE_DIE,), live=True, preliminary=True
                        )
                        if roll:
                            totals[side] += roll[0]
                            self.happenings.append(h.InitiativeRolled(player, roll[0]))
                            break
            left = [side for side in totals if not side.out]
            best = max(totals[side] for side in left)
            contenders = [side for side in left if totals[side] == best]
            self.now.tied = len(contenders) > 1
            self.happenings.append(h.InitiativeSettled(tuple(side.id for side in contenders)))
        self.up = contenders[0].id

    def _begin(self, side: Side, members: list[Fighter], targets: tuple[str, ...]) -> bool:
        """Count the turn, and end the waits that it ends. Returns whether the whole side rests."""
        side.turns += 1
        for fighter in self.fighters.values():
            if fighter.next_loadout:
                fighter.loadout = fighter.next_loadout
        expired = []
        for fighter in members:
            for what, ready in fighter.waits.items():
                if ready <= side.turns:
                    fighter.end_wait(what)
                    self.now.expired += ((fighter, what, ready),)
                    expired.append(h.Expired(fighter.id, what))
        rests = all(member.resting for member in members)
        foe = "" if targets[1:] else targets[0]
        stuns = side.in_force("stun") if side.lasting else []
        self.now.stunned, stunned_by = bool(stuns), stuns[0].ability if stuns else ""
        self.happenings.append(h.TurnBegan(self.turn, side.id, foe, rests, stunned_by))
        self.happenings += expired
        return rests

    def _targets(self, side: Side) -> tuple[str, ...]:
        if self.teams or self.options.target == "any":
            return tuple(other.id for other in self.standing() if other is not side)
        return (self.after(side).id,)

    def _defenders(self, side: Side) -> tuple[str, ...]:
        """Those who are not resting. Someone who is alone defends even so."""
        return tuple(id for id in side.members if not self.fighters[id].resting) or side.members

    async def _pick(
        self, key: str, side: Side, choices: Callable[[], tuple[str, ...]], standing: dict[str, str]
    ) -> str:
        if standing.get(key) in choices():
            return standing[key]
        while len(offers := choices()) > 1:
            if choice := await Question(key, side.id, picks=offers, live=True, preliminary=True):
                self.happenings.append(h.Picked(side.id, key, choice))
                return str(choice)
        return offers[0]

    def end_turn(self) -> None:
        turn = self.now
        if turn.side and turn.side.lasting:
            lasting.wear_off(turn, turn.side)
        if turn.side and not turn.stunned:
            for fighter in turn.members(turn.side):
                if fighter.concealed and not fighter.resting:
                    self._spend_shroud(fighter, ATTACK)
        if turn.defender and turn.defender.concealed:
            self._spend_shroud(turn.defender, DEFEND)
        self.happenings.append(h.TurnEnded({id: side.hp for id, side in self.sides.items()}))
        for side in self.sides.values():
            if side.hp <= 0 and not side.out:
                self.knock_out(side)
        if len(standing := self.standing()) < 2:
            self.now = self._new_turn(None)
            self.finish(tuple(side.id for side in standing))
        elif turn.side:
            order.seat_joiners(self)
            self.up = self.after(turn.side).id

    def _spend_shroud(self, fighter: Fighter, half: str) -> None:
        fighter.concealed = tuple(left for left in fighter.concealed if left != half)
        if not fighter.concealed:
            self.happenings.append(h.Expired(fighter.id, CONCEALED))

    def knock_out(self, side: Side, *, by_ruling: bool = False) -> None:
        side.hp, side.out, side.lasting = 0, True, ()
        self.happenings.append(h.KnockedOut(side.id, by_ruling))

    def rule_out(self, side: Side) -> bool:
        """Put a side out by a ruling. Returns whether that has ended the turn."""
        self.knock_out(side, by_ruling=True)
        if side in (self.now.side, self.now.foe) or len(self.standing()) < 2:
            self.end_turn()
            return True
        return False

    def adjust(self, who: str, change: Callable[[int], int]) -> bool:
        side = self.side_of(who)
        side.hp = side.shown_hp
        self.happenings.append(h.HpAdjusted(side.move_hp(max(0, change(side.hp)))))
        return side.hp == 0 and self.rule_out(side)

    def concede(self, who: str) -> bool:
        side = self.side_of(who)
        self.happenings.append(h.Conceded(side.move_hp(0)))
        return self.rule_out(side)

    def give_turn(self, who: str) -> bool:
        order.give_turn(self, who)
        return True

    def skip(self) -> bool:
        order.skip(self)
        return True

    def swap(self, who: str, other: str) -> bool:
        order.swap(self, who, other)
        return True

    def stop(self) -> bool:
        self.now = self._new_turn(None)
        self.finish((), stopped=True)
        return True
