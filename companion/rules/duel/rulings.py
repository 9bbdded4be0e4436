"""What the GM may overrule in a duel. Each says whether it has ended the turn."""

from collections.abc import Callable

from companion.rules.duel.build import Build, kit_of
from companion.rules.duel.game import Duel
from companion.rules.duel.happenings import Cleared, Conceded, HpAdjusted
from companion.rules.duel.state import CHARGED, CONCEALED, DISPELLED, Fighter, Side
from companion.rules.match import Illegal


def side_of(duel: Duel, who: str) -> Side:
    """The side that a player's or a team's id stands for, if it is still in."""
    side = duel.fighters[who].side if who in duel.fighters else duel.sides.get(who)
    if side is None:
        raise Illegal("{} is not in this match", who)
    if side.out:
        raise Illegal("{} is already out: undo or fix the entry that did it", side.id)
    return side


def _named(duel: Duel, who: str) -> list[Fighter]:
    return [one for one in duel.now.members(side_of(duel, who)) if who in (one.id, one.side.id)]


def _leave(duel: Duel, side: Side) -> bool:
    duel.knock_out(side, by_ruling=True)
    if side in (duel.now.side, duel.now.foe) or len(duel.standing()) < 2:
        duel.end_turn()
        return True
    return False


def adjust(duel: Duel, who: str, change: Callable[[int], int]) -> bool:
    side = side_of(duel, who)
    side.hp = side.shown_hp
    duel.happenings.append(HpAdjusted(side.move_hp(change(side.hp))))
    return side.hp == 0 and _leave(duel, side)


def concede(duel: Duel, who: str) -> bool:
    side = side_of(duel, who)
    duel.happenings.append(Conceded(side.move_hp(0)))
    return _leave(duel, side)


def clearable(duel: Duel, who: str) -> list[str]:
    """The waits and conditions that a player or a team is under."""
    found = [DISPELLED] if side_of(duel, who).id in duel.now.dispelled else []
    for fighter in _named(duel, who):
        found += fighter.waits
        found += [CHARGED] * fighter.charged + [CONCEALED] * bool(fighter.concealed)
    return list(dict.fromkeys(found))


def clear(duel: Duel, who: str, what: str) -> bool:
    if what not in clearable(duel, who):
        raise Illegal("{} is under no such wait or condition", who)
    for fighter in _named(duel, who):
        fighter.end_wait(what)
        if what == CHARGED:
            fighter.charged = False
        elif what == CONCEALED:
            fighter.concealed = ()
        elif what == DISPELLED:
            duel.now.dispelled = tuple(id for id in duel.now.dispelled if id != fighter.side.id)
    duel.happenings.append(Cleared(who, what))
    return False


def respec(duel: Duel, player: str, build: Build) -> bool:
    duel.fighters[player].next_kit = kit_of(build)
    return False
