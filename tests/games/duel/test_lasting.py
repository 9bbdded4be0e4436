"""Homebrew that lasts: poison, healing, changed stats, stuns, uses and several dice."""

import pytest

from companion.web.view import view_of
from tests.gm import DUMMY, GM

VENOM = "define skill venom when=attack die=4 poison=roll turns=3"
# Neither does the other any harm.
MISS = "1 8"


def druid(gm, *definitions, foe=DUMMY):
    skills = ",".join(line.split()[2] for line in definitions)
    return gm(*definitions, f"define class druid skills={skills}").duel("dwarf druid atk=2", foe)


def test_poison_bites_as_each_turn_of_its_victim_ends_and_then_wears_off(gm):
    assert druid(gm, VENOM)(f"venom 3 {MISS}").hp == [100, 100]
    assert "Venom: −3 HP, 3 more turns" in str(view_of(gm.session))
    assert [gm(MISS).hp[1] for _ in range(7)] == [97, 97, 94, 94, 91, 91, 91]
    assert gm.markdown.count("Venom wears off") == 1
    assert GM("again")(*gm.restart().script).state == gm.state


def test_a_second_dose_replaces_the_first_even_if_it_is_smaller(gm):
    assert druid(gm, VENOM)(f"venom 4 {MISS}", MISS, f"venom 1 {MISS}", MISS).hp == [100, 95]


def test_poison_knocks_out_and_counts_for_whoever_laid_it(gm):
    druid(gm, VENOM)("adjust Bob hp =3", f"venom 3 {MISS}", MISS)
    assert gm.state["winners"] == ["Ann"]
    assert "Venom" in gm.markdown.partition("Match 1")[2]


def test_gains_come_before_losses(gm):
    gm(VENOM, "define spell bloom when=attack regen=2 turns=2")
    gm("define class druid skills=venom").duel("dwarf druid atk=2", f"{DUMMY} spells=bloom")
    assert gm("adjust Bob hp =3", MISS, f"bloom {MISS}").hp == [100, 3]
    assert gm(f"venom 4 {MISS}", MISS).hp == [100, 1]


def test_a_stunned_turn_passes_with_no_question_and_says_why(gm):
    druid(gm, "define skill net when=attack die=2d10 needs=9 stun=yes", foe="vampyre warrior atk=2")
    assert gm(f"net 10 4 {MISS}").asked == "Ann attack" and gm.hp == [100, 100]
    assert "stunned" in gm.said
    assert gm("fix Ann net 1 2").asked == "Bob attack"


def test_rage_is_two_attacks_and_has_one_use(gm):
    druid(gm, "define skill rage when=attack atk=+2 turns=2 uses=1")
    assert gm("rage 5 1").hp == [100, 85]
    assert gm(MISS).offers == set()
    gm.refuses("rage", "Rage")
    assert gm("5 1", MISS, "5 1").hp == [100, 65]


def test_an_offer_says_how_many_uses_are_left(gm):
    druid(gm, "define skill rage when=attack atk=+2 uses=2")
    assert "2 uses left" in str(view_of(gm.session))
    assert "1 use left" in str(view_of(gm("rage 5 1", MISS).session))


@pytest.mark.parametrize("lines", [("1", "venom 3", "8"), (MISS, "forgot Ann venom 3")])
def test_it_can_be_called_late(gm, lines):
    assert druid(gm, VENOM)(*lines, MISS).hp == [100, 97]


def test_a_ruling_ends_it_and_a_skipped_turn_moves_no_hp(gm):
    assert druid(gm, VENOM)(f"venom 3 {MISS}", "skip", MISS, MISS).hp == [100, 97]
    assert gm("adjust Bob clear venom", MISS, MISS).hp == [100, 97]


def test_a_race_has_skills(gm):
    gm(VENOM, "define race treant class=no skills=venom").duel("treant atk=2")
    assert gm.offers == {"venom"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("spell x when=attack gain=1 turns=2", "turns="),
        ("spell x when=attack poison=1 turns=10", "turns=10 will not do: it takes 1 to 9"),
        ("spell x when=attack foe-atk=-10", "foe-atk=-10 will not do"),
        ("spell x when=attack die=5d6 gain=roll", "die=5d6 will not do"),
        ("spell x when=attack die=2d6 needs=13 gain=roll", "needs=13 will not do"),
        ("spell x when=attack gain=1 uses=0", "uses=0 will not do"),
        ("spell x when=attack gain=2d6", "Give its dice with die=, and put gain=roll"),
        ("race x skills=ward,heal,volley", "2 for a race"),
    ],
)
def test_a_bad_definition_names_its_key(gm, line, cause):
    gm.refuses(f"define {line}", cause)


def test_a_change_to_the_foes_defence_falls_on_the_foe(gm):
    gm("define skill crack when=attack foe-def=-3 turns=2", "define class smith skills=crack")
    # Atk 3 against Def 5 − 3, and then Atk 2 against her own Def 4.
    assert gm.duel("dwarf smith atk=3")("crack 10 5", "10 3").hp == [92, 80]


@pytest.mark.parametrize(("effect", "hp"), [("poison", [100, 95]), ("regen", [107, 100])])
def test_a_second_dose_loses_no_tick(gm, effect, hp):
    gm(f"define skill dose when=defend die=6 {effect}=roll turns=2")
    gm("define class leech skills=dose").duel("dwarf leech atk=3")("1 8")
    # The second dose is laid in Bob's own turn, whose tick the first had earned.
    gm("1 dose 2 8", "1 8", "1 dose 5 8")
    assert (gm("1 8") if effect == "regen" else gm).hp == hp
