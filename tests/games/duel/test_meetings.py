"""Where rules meet: Dispel against everything, dying blows, rings and teams."""

import pytest

from tests.gm import DUMMY

# Def 3 on points alone.
DISPELLER = "dwarf warrior def=3 spells=dispel"
TROLL = "troll atk=5"


@pytest.mark.parametrize(
    ("build", "attack", "damage"),
    [
        pytest.param("orc warrior", "10", 27, id="race-modifier"),
        pytest.param("lycan warrior", "12 10", 27, id="race-roll"),
        pytest.param("spriggan warrior", "12 10", 27, id="second-attack"),
        pytest.param("orc ranger", "volley 20 10", 27, id="skill-bonus"),
        pytest.param("orc lich-lord", "undead-army 10", 27, id="undead-army-and-its-re-roll"),
        pytest.param("orc wizard", "flameburst 4 10", 31, id="spells-stay"),
        pytest.param("orc thief", "steal-supplies 10 10", 32, id="moved-hp-stays"),
    ],
)
def test_dispel_in_defence(gm, build, attack, damage):
    gm.duel(f"{build} atk=3", DISPELLER)(attack, "dispel 3 1")
    assert (gm.hp[1], gm.asked) == (100 - damage, "Bob attack")


def test_dispel_drops_a_dagger_and_the_defenders_race_roll(gm):
    gm.duel("orc assassin atk=3 spells=dispel", "human paladin def=1")
    assert gm("poisoned-dagger 20 dispel 3 10").asked == "Bob defend"
    assert (gm("5").hp[1], gm.asked) == (75, "Bob attack")


def test_dispel_leaves_a_wait_and_a_spent_charge(gm):
    gm.duel("orc necromancer atk=3 spells=tension-raise", DISPELLER)
    gm("tension-raise 3 soul-devour 2 1", "dispel 3 8", "1 8")
    assert (gm.hp[1], gm.offers) == (100, {"summon-undead"})


def test_dispel_stops_skilled_mage_but_not_the_five_spells(gm):
    gm.duel(DISPELLER, "elf battle-mage atk=3", options="dispel=foe")("dispel 3 1")
    assert gm.offers == {"dispel", "dark-shroud"}
    assert gm("dark-shroud 1").asked == "Bob defend"


def test_dispel_is_not_offered_against_the_dispelled(gm):
    gm.duel(DISPELLER, DISPELLER)("dispel 3 1").refuses("dispel", "already in force")


def test_a_concealed_attacker_meets_no_ability_or_reaction(gm):
    gm.duel("orc lich-lord atk=3 spells=dark-shroud", "human wizard def=2")
    gm("dark-shroud 3 undead-army 10", "1").refuses("dispel", "the attacker is hidden")
    assert gm("1").asked == "Bob reroll"
    assert gm("pass").asked == "Bob attack"


def test_a_paladin_is_saved_from_a_lethal_blow(gm):
    gm.duel(TROLL, "elf paladin def=0", options="hp=60")("10 1")
    assert (gm.hp, gm.asked) == ([60, 0], "Bob react")
    assert (gm("divine-light 4 pass").hp[1], gm.state["over"]) == (60 - 79 + 39, False)


def test_a_double_knock_out_is_a_draw(gm):
    gm.duel(TROLL, "elf thief def=0", options="hp=30")("10 1", "turn-tables 15")
    assert (gm.hp, gm.state["over"], gm.state["winners"]) == ([0, 0], True, [])


def test_a_lethal_instant_ends_the_turn_with_no_reaction(gm):
    gm.duel("orc lich-lord atk=3", "elf priest def=2", options="hp=25")("ultimate-evil")
    assert gm.state["winners"] == ["Ann"]


@pytest.mark.parametrize(("role", "next_up"), [("thief", "Cat react"), ("paladin", "Bob attack")])
def test_attacks_on_the_fallen_go_on_only_if_they_could_be_saved(gm, role, next_up):
    gm.teams(TROLL, TROLL, f"elf {role} def=0", DUMMY, options="hp=40")
    assert gm("Cat 10 1").asked == next_up


def test_a_priest_resting_in_a_team(gm):
    gm.teams(DUMMY, DUMMY, "elf priest def=2", "elf priest def=2")("Cat 1 8 1 8", "heal 9 yes")
    assert gm("Ann").asked == "Dan attack"
    assert gm("1 8").asked == "Ann attack"
    assert gm("1").asked == "Dan defend"
    # Cat is ready as the team's next turn begins; until then Dan may not heal.
    assert gm("8 1 8", "Ann").asked == "Cat attack"


def test_teams_pick_a_target_only_when_there_are_several(gm):
    gm.teams(TROLL, *[DUMMY] * 5, options="hp=75")
    assert (gm.asked, gm.offers) == ("Ann+Bob target", {"Cat+Dan", "Eve+Fay"})
    assert gm("Dan Dan 10 1").hp == [75, 0, 75]
    assert gm.asked == "Ann+Bob defender"


def test_only_tied_sides_roll_initiative_again(gm):
    gm.seat(DUMMY, DUMMY, DUMMY)
    assert gm("new duel Ann Bob Cat", "5 2 5", "3").asked == "Cat initiative"
    assert gm("3", "1 2").asked == "Cat attack"
    assert gm("1").asked == "Ann defend"


def test_the_next_player_goes_out_in_a_ring(gm):
    gm.duel(TROLL, DUMMY, DUMMY, options="hp=75")("10 1")
    assert gm.asked == "Cat attack"
    assert gm("1 1", "1").asked == "Cat defend"


def test_the_current_player_goes_out_in_a_ring(gm):
    gm.duel("elf mystic atk=3", DUMMY, DUMMY, options="hp=30")("all-in 1")
    assert (gm.hp, gm.asked) == ([0, 30, 30], "Bob attack")
    assert gm("1 1", "1").asked == "Bob defend"


def test_the_previous_player_goes_out_in_a_ring(gm):
    gm.duel(DUMMY, DUMMY, DUMMY, DUMMY)("1 1", "concede Ann")
    assert gm("1 1", "1 1").asked == "Dan attack"
    assert gm("1").asked == "Bob defend"


@pytest.mark.parametrize("seat", range(3))
def test_a_wait_lasts_equally_long_from_every_seat(gm, seat):
    builds = [DUMMY] * 3
    builds[seat] = "dwarf necromancer atk=2"
    gm.duel(*builds)(*["1 8"] * seat, "soul-devour 2")
    ready = ["soul-devour" in gm(*["1 8"] * 3).offers for _ in range(3)]
    assert ready == [False, False, True]
