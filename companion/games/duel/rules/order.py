"""The order of play, as the GM may rule it. Each ruling restarts the turn that was due."""

from typing import TYPE_CHECKING

from companion.engine.rules.game import Illegal
from companion.engine.rules.happenings import Swapped, TurnGiven, TurnSkipped
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.happenings import GaveBack, Joined, TurnEnded
from companion.games.duel.rules.turn.lasting import wear_off
from companion.games.duel.rules.turn.state import Fighter, Side

if TYPE_CHECKING:
    from companion.games.duel.rules.game import Duel


def give_turn(duel: "Duel", who: str) -> None:
    side, turn = duel.side_of(who), duel.now
    duel.happenings.append(TurnGiven(who))
    if turn.side:
        _take_back(duel, turn.side)
    duel.up, duel.lead = side.id, who
    if side is turn.side and turn.foe:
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


def join(duel: "Duel", player: str, build: Build, after: str) -> bool:
    if duel.teams:
        raise Illegal("A team match cannot be joined: use new")
    if player in duel.fighters:
        raise Illegal("{} already has a seat in this match", player)
    due, circle = _side_due(duel), list(duel.sides.values())
    place = circle.index(duel.seat_of(after)) + 1 if after else len(circle)
    side = Side(player, (player,), duel.options.hp)
    duel.fighters[player] = Fighter(player, side, duel.rulebook.loadout(build))
    duel.happenings.append(Joined(player, circle[place - 1].id, build))
    _take_back(duel, due)
    duel.sides = {seat.id: seat for seat in (*circle[:place], side, *circle[place:])}
    return True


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
