"""What a reaction can and cannot achieve against the damage in hand."""

from companion.engine.display.log import Names
from companion.engine.rules.question import Question
from companion.games.duel.prose.wording import range_text
from companion.games.duel.rules.content.ability import Ability
from companion.games.duel.rules.turn.state import Fighter, Turn
from companion.text import signed


def _outcomes(turn: Turn, ability: Ability) -> dict[int, tuple[int, int]]:
    """By each roll that works: the HP that its side gains, and that the foe loses."""
    definition = ability.definition
    if definition is None:
        # Only Divine Rejuvenation has code of its own, and it heals by its roll.
        return {face: (face, 0) for face in range(1, ability.throws[0][0] + 1)}
    outcomes = {}
    for face in definition.rolls:
        gain, damage = (
            amount.of(face, turn.taken) if amount else 0
            for amount in (definition.gain, definition.damage)
        )
        if ability.redirects and turn.options.tables == "redirect":
            gain += damage
        outcomes[face] = (gain - (definition.cost or 0), damage)
    return outcomes


def gist(turn: Turn, user: Fighter, ability: Ability) -> str:
    """Such as "gain 12 HP, saves", for an offer. Empty if it moves no HP."""
    outcomes, hp, parts = _outcomes(turn, ability), user.side.hp, []
    gains = [gain for gain, _ in outcomes.values()]
    damages = [damage for _, damage in outcomes.values()]
    if max(gains) > 0:
        parts.append(f"gain {range_text(min(gains), max(gains))} HP")
        saving = [face for face, (gain, _) in outcomes.items() if hp + gain > 0]
        if hp <= 0 and len(saving) == len(outcomes):
            parts.append("saves")
        elif hp <= 0:
            parts.append(f"saves on {saving[0]}+" if saving else "too little to survive")
    if max(damages):
        parts.append(f"the foe loses {range_text(min(damages), max(damages))} HP")
        if max(damages) >= turn.foes(user)[0].hp:
            parts.append("can knock out")
    return ", ".join([*parts, "miss a turn"] if ability.confirm else parts)


def headline(turn: Turn, question: Question, name: Names) -> str:
    user = turn.fighters[question.player]
    took, hp = f"{name(user.id)} took {turn.taken} this turn", user.side.hp
    if hp > 0:
        return f"{took}: react, or pass"
    known = user.loadout.abilities
    offered = (_outcomes(turn, known[id]) for id in question.offers if id in known)
    best = sum(max(0, *(gain for gain, _ in outcomes.values())) for outcomes in offered)
    hope = f"needs {1 - hp} to stay in" if hp + best > 0 else "cannot be saved"
    return f"{took}, is at {signed(hp) if hp else 0} HP and {hope}: react, or pass"
