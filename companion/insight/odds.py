"""Exact chances, from the same declarations and sums that the rules play by."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from companion.rules.duel.ability import ATTACK, DEFEND
from companion.rules.duel.blow import GUARD_DIE, WEAPON_DIE, Blow
from companion.rules.duel.build import ABILITIES
from companion.rules.duel.game import Duel
from companion.rules.duel.races import RACE_DIE, RACE_NEEDS
from companion.rules.duel.use import is_skilled_mage
from companion.rules.match import Match

LEFT_OUT = "for what is declared so far, without further abilities, attacks or reactions"


class BlowOdds(NamedTuple):
    hurts: Fraction
    mean: Fraction
    knocks_out: Fraction


def percent(chance: Fraction | float) -> str:
    """Never rounds a possibility to 0%, or a doubt to 100%."""
    whole = int(100 * chance + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


@cache
def chance_of(ability_id: str, *, rerolls: bool = False) -> Fraction:
    """The chance that an ability works, if every failure that may be rolled again is."""
    ability = ABILITIES[ability_id]
    dice = [range(1, sides + 1) for throw in ability.throws for sides in throw]
    # Throwing until something shows leaves just those throws, all equally likely.
    worked = [ability.works(f) for f in product(*dice) if not ability.until or ability.until(f)]
    chance = Fraction(sum(worked), len(worked))
    return 1 - (1 - chance) ** 2 if rerolls else chance


def offer_odds(match: Match) -> dict[str, Fraction]:
    duel, question = match.game, match.question
    if not isinstance(duel, Duel) or question is None or question.player not in duel.fighters:
        return {}
    user = duel.fighters[question.player]
    return {
        id: chance_of(id, rerolls=is_skilled_mage(duel.now, user, ABILITIES[id]))
        for id in question.offers
        if id in user.kit.abilities
    }


def blow_odds(match: Match) -> BlowOdds | None:
    """At the attack and defence questions: the blow in hand, if nothing more is declared."""
    duel, question = match.game, match.question
    if not isinstance(duel, Duel) or question is None or question.key not in (ATTACK, DEFEND):
        return None
    turn = duel.now
    blow, defender = turn.blow, turn.defender
    assert defender
    atk = turn.stat(turn.fighters[blow.attacker], ATTACK)
    defences = [(turn.stat(defender, DEFEND), 1)]
    if turn.owes_race_roll(defender, DEFEND) and question.key == ATTACK:
        ways = {True: RACE_DIE - RACE_NEEDS + 1, False: RACE_NEEDS - 1}
        defences = [(turn.stat(defender, DEFEND, boosted=b), n) for b, n in ways.items()]
    d10s = [blow.d10] if blow.d10 else range(1, WEAPON_DIE + 1)
    d8s = Counter(_kept_d8s(blow))
    total = hurts = dealt = lethal = 0
    for d10, (defence, race_ways), (d8, d8_ways) in product(d10s, defences, d8s.items()):
        _, damage = turn.damage(defender, d10 * atk, d8 * defence)
        weight = race_ways * d8_ways
        total += weight
        hurts += weight * (damage > 0)
        dealt += weight * damage
        lethal += weight * (damage >= defender.side.hp)
    return BlowOdds(Fraction(hurts, total), Fraction(dealt, total), Fraction(lethal, total))


def _kept_d8s(blow: Blow) -> Iterator[int]:
    """Equally likely outcomes. A re-roll cannot lower the d8, so it is always taken."""
    for first, second in product(range(1, GUARD_DIE + 1), repeat=2):
        yield max(first, second) if blow.may_reroll(first) else first


def blow_text(odds: BlowOdds) -> str:
    figures = f"{percent(odds.hurts)} to hurt · mean {float(odds.mean):.1f}"
    return f"{figures} · {percent(odds.knocks_out)} knock-out, if no more abilities or reactions"
