"""A line whose numbers may have slipped into another player's roll is refused."""

import pytest

from companion import Refusal
from tests.gm import DUMMY

NECROMANCER = "elf necromancer atk=3 spells=flameburst"


@pytest.fixture
def recharging(gm):
    """Ann is asked to attack, with a routine whose Soul Devour is recharging."""
    gm.duel(NECROMANCER, options="hp=500")
    return gm("usual Ann flameburst summon devour", "3 4 4 5", "1", "1", "8")


def refusal(gm, line):
    gm.refuses(line, "would go to")
    with pytest.raises(Refusal) as refused:
        gm(line)
    return refused.value


def test_a_spare_die_of_a_routine_does_not_spill(recharging):
    refused = refusal(recharging, "3 4 1 7")
    assert "Soul Devour" in str(refused) and "the 7 would go to Bob's defence (d8)" in str(refused)
    assert refused.suggestion == "3 4 1 Bob: 7" and refused.suggestion in str(refused)
    assert recharging(refused.suggestion).asked == "Bob attack"


def test_the_suggested_line_names_each_later_player(recharging):
    suggested = refusal(recharging, "3 4 1 1 8 2").suggestion
    assert suggested == "3 4 1 Bob: 1 8 Ann: 2"
    assert recharging(suggested).asked == "Ann attack"


def test_a_spill_that_fits_no_die_is_still_explained(recharging):
    assert not refusal(recharging, "3 4 1 10").suggestion


def test_a_line_that_stays_with_its_player_is_not_in_doubt(recharging):
    assert recharging("3 4 7").asked == "Bob defend"


def test_a_routine_that_is_all_on_offer_may_run_on(gm):
    gm.duel(NECROMANCER)("usual Ann flameburst summon devour", "3 4 1 7 2")
    assert gm.asked == "Bob attack"


def test_a_die_held_earlier_does_not_push_the_next_along(gm):
    gm.duel("elf ranger atk=3 spells=flameburst")("Bob: d8 2")
    refused = refusal(gm, "fl 3 7 4")
    assert "Bob's d8 2 was entered earlier" in str(refused)
    assert gm(refused.suggestion).asked == "Ann defend"


def test_a_die_held_on_the_same_line_raises_no_doubt(gm):
    assert gm.duel(DUMMY)("d8 2 7 4").asked == "Ann defend"


def test_dice_that_wait_for_an_ability_raise_no_doubt(gm):
    gm.duel(DUMMY, "elf wizard atk=5")("Bob: ward 12", "9 1 4")
    assert gm.asked == "Ann defend"
