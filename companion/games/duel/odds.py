"""Exact chances, from the same declarations and sums that the rules play by."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product

from msgspec import Struct

from companion.engine.display.board import Odds
from companion.engine.display.log import percent
from companion.engine.rules.match import Match
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, Ability
from companion.games.duel.rules.content.races import RACE_DIE, RACE_NEEDS
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE, Blow
from companion.games.duel.rules.turn.effects import is_skilled_mage


class BlowOdds(Struct, frozen=True):
    hurts: Fraction
    mean: Fraction
    knocks_out: Fraction


@cache
def chance_of(ability: Ability, *, rerolls: bool = False) -> Fraction:
    """The chance that an ability works, if every failure that may be rolled again is."""
    dice = [range(1, sides + 1) for throw in ability.throws for sides in throw]
    # Throwing until something shows leaves just those throws, all equally likely.
    worked = [ability.works(f) for f in product(*dice) if not ability.until or ability.until(f)]
    chance = Fraction(sum(worked), len(worked))
    return 1 - (1 - chance) ** 2 if rerolls else chance


def offer_odds(match: Match[Duel]) -> dict[str, Fraction]:
    """The chance that each ability on offer works."""
    duel, question = match.game, match.question
    if question is None or question.player not in duel.fighters:
        return {}
    user = duel.fighters[question.player]
    return {
        id: chance_of(ability, rerolls=is_skilled_mage(duel.now, user, ability))
        for id in question.offers
        if (ability := user.loadout.abilities.get(id))
    }


def blow_odds(match: Match[Duel]) -> BlowOdds | None:
    """At the attack and defence questions: the blow in hand, if nothing more is declared."""
    duel, question = match.game, match.question
    if question is None or question.key not in (ATTACK, DEFEND):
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


def shown(match: Match[Duel]) -> Odds:
    """What cannot fail gets no percentage."""
    chances = {id: percent(chance) for id, chance in offer_odds(match).items() if chance < 1}
    blow = blow_odds(match)
    return Odds(chances, _remark(blow) if blow else "")


def _remark(blow: BlowOdds) -> str:
    if not blow.hurts:
        return "as it stands, no damage"
    if blow.knocks_out == 1:
        return "as it stands, a knock-out"
    parts = [f"about {max(1, round(blow.mean))} damage"]
    parts += [f"{percent(1 - blow.hurts)} chance of none"] if blow.hurts < 1 else []
    parts += [f"{percent(blow.knocks_out)} chance of a knock-out"] if blow.knocks_out else []
    return f"this attack: {', '.join(parts)}"
