"""Effects that last for several turns: how they are laid, what they do, and when they end."""

from msgspec.structs import replace

from companion.games.duel.rules import happenings as h
from companion.games.duel.rules.turn.state import Fighter, Side, Turn

ON_THE_FOE = ("poison", "foe-atk", "foe-def", "stun")
_ON_THE_USER_ALONE = ("atk", "def")


def planned(
    turn: Turn, user: Fighter, ability: str, key: str, amount: int, turns: int, *, in_time: bool
) -> h.Lasting:
    """The effect as it would be laid now. It is `in_time` if this turn's blow has yet to land."""
    side = turn.foes(user)[0] if key in ON_THE_FOE else user.side
    counts_now = in_time and side is turn.side and key in ("atk", "foe-atk")
    first = side.turns if counts_now else side.turns + 1
    who = user.id if key in _ON_THE_USER_ALONE else ""
    return h.Lasting(ability, key, amount, user.id, side.id, who, first, first + turns - 1)


def still_holding(turn: Turn, effect: h.Lasting) -> h.Lasting | None:
    """The same effect of the same ability, if it is already there."""
    wanted = (effect.ability, effect.key, effect.who)
    laid = turn.sides[effect.side].lasting
    return next((one for one in laid if (one.ability, one.key, one.who) == wanted), None)


def lay(turn: Turn, effect: h.Lasting) -> None:
    """One that still holds goes on without a break, with the new amount and the new end."""
    side, old = turn.sides[effect.side], still_holding(turn, effect)
    effect = replace(effect, first=min(old.first, effect.first)) if old else effect
    side.lasting = (*(one for one in side.lasting if one is not old), effect)


def move_hp(turn: Turn, side: Side) -> None:
    """As the side's turn ends: its gains, and then its losses."""
    for effect in side.in_force("regen"):
        turn.happenings.append(h.Ticked(effect, turn.gain(side, effect.amount)))
    for effect in side.in_force("poison"):
        turn.happenings.append(h.Ticked(effect, side.move_hp(side.hp - effect.amount)))


def wear_off(turn: Turn, side: Side) -> None:
    """End what has had its last turn. An ability has worn off once none of it is left there."""
    before = dict.fromkeys(one.ability for one in side.lasting)
    side.lasting = tuple(one for one in side.lasting if one.last > side.turns)
    left = {one.ability for one in side.lasting}
    turn.happenings += [h.WoreOff(side.id, ability) for ability in before if ability not in left]


def turns_left(turn: Turn, effect: h.Lasting) -> int:
    """How many of its side's turns it has yet to count for, the one under way among them."""
    side = turn.sides[effect.side]
    coming = side.turns if side is turn.side else side.turns + 1
    return effect.last - max(effect.first, coming) + 1
