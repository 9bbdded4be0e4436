"""Exact odds, against every roll played through the real rules."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import astuple

from companion.engine.display.log import percent
from companion.engine.rules.match import Match
from companion.games.duel.odds import blow_odds, offer_odds
from companion.games.duel.rules.content.rulebook import PUBLISHED
from companion.games.duel.rules.happenings import Landed, Used


def outcomes(checkpoint, reply, kind, chance=Fraction(1)):
    """Each `kind` of happening that can come next, with its chance. Every re-roll is taken."""
    match = Match(checkpoint)
    match.game.happenings.clear()
    match.reply(reply)
    found = next((h for h in match.game.happenings if isinstance(h, kind)), None)
    question = match.question
    if found:
        yield found, chance
    elif not question.dice:
        yield from outcomes(match.checkpoint, "yes", kind, chance)
    elif not (question.ability == "quick-draw" and isinstance(reply, tuple)):
        throws = list(product(*(range(1, sides + 1) for sides in question.dice)))
        # Four d6 only ever add up, so their order need not be tried.
        for faces, ways in Counter(tuple(sorted(t)) if len(t) == 4 else t for t in throws).items():
            yield from outcomes(match.checkpoint, faces, kind, chance * ways / len(throws))


ABILITIES = [(role.id, skill) for role in PUBLISHED[1].classes.values() for skill in role.skills]
ABILITIES += [(role, spell) for role in ("wizard", "battle-mage") for spell in PUBLISHED[1].spells]


@pytest.mark.parametrize(("role", "ability"), ABILITIES)
def test_each_offers_chance(gm, role, ability):
    gm.duel(f"elf {role} atk=3", options="hp=30")
    if ability not in gm.offers:
        gm("1 8", "5 1")
    match = gm.session.table.snapshot().match
    ends = list(outcomes(match.checkpoint, ability, Used))
    worked = sum(chance for used, chance in ends if used.worked) / sum(c for _, c in ends)
    assert offer_odds(match)[ability] == worked


def test_chances_worked_by_hand(gm):
    gm.duel("elf battle-mage atk=3", "elf warrior atk=3")
    assert offer_odds(gm.session.table.snapshot().match)["sheerwind"] == Fraction(7, 16)
    # 4d6 average 14, but totals of 21 to 24 (20, 10, 4 and 1 ways) count only as 20.
    chance = offer_odds(gm("1 8").session.table.snapshot().match)["warrior-strike"]
    assert chance == (14 - Fraction(56, 1296)) / 20


@pytest.mark.parametrize(
    ("attacker", "defender", "options", "declared"),
    [
        ("orc ranger", "elf thief", "", "note none"),
        ("orc ranger", "human thief", "bonus=pooled", "volley 9"),
        ("lycan lich-lord", "ogre thief", "", "10 undead-army"),
        ("orc assassin", "human thief", "", "hidden-dagger 10"),
        ("orc ranger spells=dispel", "ogre thief", "", "volley 20 dispel 3"),
        ("orc ranger", "ogre wizard", "", "9 11 dark-shroud 4"),
    ],
)
def test_a_blows_odds(gm, attacker, defender, options, declared):
    gm.duel(f"{attacker} atk=3", f"{defender} atk=2", options=f"hp=30 {options}")(declared)
    match = gm.session.table.snapshot().match
    (sides,) = match.question.dice
    blows = [
        pair
        for face in range(1, sides + 1)
        for pair in outcomes(match.checkpoint, (face,), Landed, Fraction(1, sides))
    ]
    assert astuple(blow_odds(match)) == (
        sum(chance for blow, chance in blows if blow.damage),
        sum(chance * blow.damage for blow, chance in blows),
        sum(chance for blow, chance in blows if blow.hp.after <= 0),
    )


def test_rounding_never_hides_a_chance():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
