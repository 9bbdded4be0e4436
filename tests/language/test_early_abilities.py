"""An ability that is called before its time waits with its dice."""

import pytest

from companion.session.devices.phones import Phones
from tests.gm import DUMMY, GM

RANGER = "elf ranger atk=3 spells=flameburst,dispel"
WIZARD = "elf wizard atk=5"


def test_a_reaction_waits_for_the_blow(gm):
    gm.duel(RANGER, WIZARD)("Bob: ward 12")
    assert gm.state["held"] == [{"die": 20, "face": 12, "player": "Bob", "for": "ward"}]
    gm("9", "4")
    assert (gm.hp, gm.asked, gm.state["held"]) == ([100, 84], "Bob attack", [])


def test_the_die_is_nothing_elses(gm):
    gm.duel(DUMMY, "elf paladin atk=5 spells=dispel")("Bob: divine-light 4", "d8 1", "9")
    assert gm.hp == [100, 91] and gm.offers == {"divine-judgment", "pass"}


def test_it_is_used_before_the_held_d8(gm):
    gm.duel(RANGER, WIZARD)("Bob: d8 4 dispel 3", "9")
    assert gm.hp == [100, 73]


def test_it_passes_over_nothing_in_a_routine(gm):
    gm.duel("lycan ranger atk=3 spells=flameburst")("usual Ann flameburst volley", "volley 14", "2")
    assert gm.state["prompt"]["usual"] == "flameburst"


def test_the_speaker_is_needed_only_where_it_could_be_another_players(gm):
    gm.duel("lycan ranger atk=3 spells=dispel", WIZARD)
    gm.refuses("dispel 3", "If it is Bob's, say: Bob: dispel …")
    assert gm("ward 12").state["held"][0]["player"] == "Bob"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bob: ward", "give its d20 on the same line"),
        ("Bob: ward 21", "21 is not on a d20"),
        ("Bob: ward 3 ward 4", "already waiting"),
        ("undead", "no die to wait with"),
    ],
)
def test_refusals(gm, line, cause):
    gm.duel("lycan lich-lord atk=3", WIZARD).refuses(line, cause)


def test_one_that_is_recharging_is_refused_at_once(gm):
    gm.duel(RANGER, WIZARD)("9 4 ward 12", "1 8").refuses("Bob: ward 12", "recharging")


def test_the_script_and_a_correction_keep_it_waiting(gm):
    gm.duel(RANGER, WIZARD)("Bob: ward 12", "1", "8")
    assert gm.state["unused"] and gm.script[-3] == "Bob: ward 12"
    assert gm("fix 6 9").hp == [100, 86]
    assert gm("fix 6 1").hp == [100, 100]


def test_a_phones_early_d8_is_dropped_with_a_blow_that_needs_none(gm):
    gm.teams("elf assassin atk=3", DUMMY, DUMMY, DUMMY)("Cat")
    ask = next(a for a in Phones(gm.session).asks().values() if a.player == "cat" and a.closes)
    gm.session.submit(ask.input(0, [4], ""))
    gm("hidden 15 7")
    assert gm.state["unused"] == ["Cat's d8 4"] and gm("5").asked == "Cat defend"
    assert GM("again")(*gm.script).state == gm.state
