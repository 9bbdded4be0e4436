"""The order of play, as the GM may rule it. Each ruling restarts the turn that was due."""

from typing import TYPE_CHECKING

from msgspec import Struct

from companion.engine.rules.game import Illegal
from companion.engine.rules.happenings import Swapped, TurnGiven, TurnSkipped
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.happenings import GaveBack, Joined, TurnEnded, WillJoin
from companion.games.duel.rules.turn.lasting import wear_off
from companion.games.duel.rules.turn.state import Fighter, Side

if TYPE_CHECKING:
    from companion.games.duel.rules.game import Duel


class Joiner(Struct, frozen=True):
    player: str
    build: Build
    # Whom they sit after, or nobody for the last seat.
    after: str


def give_turn(duel: "Duel", who: str) -> None:
    side, turn = duel.side_of(who), duel.now
    duel.happenings.append(TurnGiven(who, was_due=side is turn.side))
    if turn.side:
        _take_back(duel, turn.side)
    duel.up, duel.lead = side.id, who
    if duel.teams and side is turn.side and turn.foe:
        duel.standing_picks = duel.picks() or (("target", turn.foe.id),)


def skip(duel: "Duel") -> None:
    side = _side_due(duel)
    duel.happenings.append(TurnSkipped(side.id))
    _give_back(duel, side)
    wear_off(duel.now, side)
    duel.happenings.append(TurnEnded({id: other.hp for id, other in duel.sides.items()}))
    duel.up = duel.after(side).id


def swap(duel: "Duel", who: str, other: str) -> None:
    due, first, second = _side_due(duel), duel.seat_of(who), duel.seat_of(other)
    if first is second:
        raise Illegal("That is one side: swap takes two, and turn NAME says who attacks first")
    duel.happenings.append(Swapped(first.id, second.id))
    _take_back(duel, due)
    traded = {first: second, second: first}
    duel.sides = {traded.get(s, s).id: traded.get(s, s) for s in duel.sides.values()}


def join(duel: "Duel", joiner: Joiner, *, at_once: bool) -> bool:
    """Seat a latecomer, and begin the waiting turn again; or else wait for this one to end."""
    if joiner.player in duel.sides_for_rematch():
        raise Illegal("{} already has a seat in this match", joiner.player)
    if joiner.after:
        duel.seat_of(joiner.after)  # Refuses someone who is not in the match.
    duel.joiners += (joiner,)
    if not at_once:
        duel.happenings.append(WillJoin(joiner.player))
        return False
    seat_joiners(duel)
    if duel.now.side:
        _take_back(duel, duel.now.side)
    else:
        duel.turn -= 1  # Initiative begins again, with one more to roll.
    return True


def seat_joiners(duel: "Duel") -> None:
    for joiner in duel.joiners:
        player, circle = joiner.player, list(duel.sides.values())
        place = circle.index(duel.seat_of(joiner.after)) + 1 if joiner.after else len(circle)
        hp = min(side.full for side in circle)
        side = Side(player, (player,), hp, hp)
        duel.fighters[player] = Fighter(player, side, duel.rulebook.loadout(joiner.build))
        duel.happenings.append(Joined(player, circle[place - 1].id, joiner.build))
        duel.sides = {seat.id: seat for seat in (*circle[:place], side, *circle[place:])}
    duel.joiners = ()


def _side_due(duel: "Duel") -> Side:
    if duel.now.side is None:
        raise Illegal("Initiative is still being rolled: finish it, or settle it with turn NAME")
    return duel.now.side


def _take_back(duel: "Duel", side: Side) -> None:
    """Leave things as if the waiting turn had not begun."""
    _give_back(duel, side)
    for fighter, what, ready in duel.now.expired:
        fighter.waits = fighter.waits | {what: ready}
    side.turns -= 1
    duel.turn -= 1


def _give_back(duel: "Duel", side: Side) -> None:
    # The GM may have lowered the side's HP since, and giving back puts nobody out.
    if fed := min(duel.now.fed, side.hp - 1):
        duel.happenings.append(GaveBack(side.move_hp(side.hp - fed)))
