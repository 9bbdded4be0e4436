"""The one query behind every offer, sheet and refusal."""

from companion.games.duel.rules.content.ability import (
    ATTACK,
    DEFEND,
    REACT,
    Ability,
    Cooldown,
    Reason,
    Requirement,
    Unavailable,
)
from companion.games.duel.rules.turn.state import ALL_SPELLS, Fighter, Turn


def why_not(turn: Turn, user: Fighter, ability: Ability, phase: str = "") -> Reason | None:
    """Why `user` cannot use `ability` in `phase` or, with no phase, once its moment comes."""
    if ability.id not in user.loadout.abilities:
        return Unavailable.UNKNOWN
    if waits := user.waits:
        if user.resting:
            return Unavailable.RESTING
        on_spells = waits.get(ALL_SPELLS, 0) if ability.spell else 0
        if ready := max(waits.get(ability.id, 0), on_spells):
            return Cooldown(ready)
    if not ability.spell and user.side.id in turn.dispelled:
        return Unavailable.DISPELLED
    if (spent := turn.spent.get(user.id)) and ability.id in spent:
        return spent[ability.id]
    if ability.uses and user.tries.get(ability.id, 0) >= ability.uses:
        return Unavailable.USED_UP
    if phase == DEFEND and ATTACK in turn.fighters[turn.blow.attacker].concealed:
        return Unavailable.SHROUDED
    if phase and phase not in ability.phases:
        return Unavailable.PHASE
    dying = phase == REACT and user.side.hp <= 0
    if dying and turn.options.dying == "ward" and ability.id != "ward":
        return Unavailable.DYING
    # What a reaction requires is not known until the blows have landed.
    if ability.requires and (phase or ability.phases != (REACT,)):
        for need in ability.requires:
            if not need.holds(turn, user):
                return need
    return None


def offers(turn: Turn, user: Fighter, phase: str) -> tuple[str, ...]:
    """The ids of the abilities that `user` may use now in `phase`."""
    spent = turn.spent.get(user.id, ())
    found: tuple[str, ...] = ()
    for ability in user.loadout.by_phase[phase]:
        if ability.id not in spent and why_not(turn, user, ability, phase) is None:
            found += (ability.id,)
    return found


def usable(turn: Turn, player: str) -> tuple[str, ...]:
    """The player's abilities that suit their part in this turn, on offer or not."""
    fighter = turn.fighters.get(player)
    if fighter is None or turn.side is None or fighter.side.out:
        return ()
    if fighter.side is turn.side:
        phases = [ATTACK]
    elif turn.foe in (None, fighter.side) and turn.defender in (None, fighter):
        phases = [DEFEND, REACT]
    else:
        return ()
    return tuple(ability.id for phase in phases for ability in fighter.loadout.by_phase[phase])


def why_never_offered(turn: Turn, user: Fighter, ability: str) -> str:
    """Once the turn is over, why an ability that was called early was never on offer."""
    called = user.loadout.abilities.get(ability)
    if called is None or turn.side is None or turn.ended:
        return "the turn ended first"
    if user.side is not turn.side and user is not turn.defender:
        return "they did not defend"
    defends = DEFEND if DEFEND in called.phases else REACT
    phase = ATTACK if user.side is turn.side else defends
    why = why_not(turn, user, called, phase)
    if isinstance(why, Unavailable):
        return why.value
    if phase != ATTACK and not turn.open:
        return "there was no defence phase"
    return why.unmet if isinstance(why, Requirement) else "its moment did not come"
