"""The one query behind every offer, sheet and refusal."""

from companion.rules.duel.ability import ATTACK, DEFEND, REACT, Ability, Bar, Reason, Waiting
from companion.rules.duel.spells import SPELLS
from companion.rules.duel.state import ALL_SPELLS, RESTING, Fighter, Turn


def why_not(turn: Turn, user: Fighter, ability: Ability, phase: str = "") -> Reason | None:
    """Why `user` cannot use `ability` in `phase` or, with no phase, once its moment comes."""
    if ability.id not in user.kit.abilities:
        return Bar.UNKNOWN
    waits = user.waits
    if waits and RESTING in waits:
        return Bar.RESTING
    wait = ALL_SPELLS if ability.spell else ability.id
    if wait in waits:
        return Waiting(waits[wait])
    if not ability.spell and user.side.id in turn.dispelled:
        return Bar.DISPELLED
    if used := turn.used.get(user.id):
        if ability.id in used:
            return Bar.USED
        if ability.spell and not SPELLS.keys().isdisjoint(used):
            return Bar.CAST
        if not ability.spell and turn.options.skills == "one" and set(used) - SPELLS.keys():
            return Bar.ONE_SKILL
    if phase == DEFEND and ATTACK in turn.fighters[turn.blow.attacker].concealed:
        return Bar.SHROUDED
    if phase and phase not in ability.phases:
        return Bar.PHASE
    # What a reaction requires is not known until the blows have landed.
    if ability.requires and (phase or ability.phases != (REACT,)):
        return None if ability.requires.holds(turn, user) else ability.requires
    return None


def offers(turn: Turn, user: Fighter, phase: str) -> tuple[str, ...]:
    known = user.kit.by_phase[phase]
    return tuple([a.id for a in known if why_not(turn, user, a, phase) is None]) if known else ()
