"""Teams of any size, a boss, a choice of foe, and latecomers."""

import pytest

from companion.games.duel.bosses import BOSSES
from companion.games.duel.character_form import READY_MADE
from companion.games.duel.entries.builds import spell_build
from companion.reports.odds.forecast import Forecast, line_up_of
from tests.gm import DUMMY

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve"]


@pytest.fixture
def five(gm):
    return gm(*(f"character {name} troll atk=4" for name in NAMES))


def test_three_against_two_each_on_their_own_hp(five):
    five("new teams Ann Bob Cat vs Dan Eve hp=90 / 200", "1 1 1 6 6", "turn Cat", "Eve")
    # Each has Atk 7 and Def 1. Cat goes first, and then the others as they are listed.
    assert five.asked == "Cat attack"
    assert five("2 4").asked == "Ann attack"
    assert five("3 1", "1 8").state["hp"] == {"Ann+Bob+Cat": 90, "Dan+Eve": 200 - 10 - 20}
    assert "House rules: teams of 3 and 2; each side has its own HP" in five.markdown


def test_teams_of_one_pick_their_foe(five):
    assert five("new teams Ann vs Bob vs Cat", "6 1 1").asked == "Ann target"


def test_a_ring_can_gang_up_on_the_leader(five):
    five("new ring Ann Bob Cat target=any", "6 1 1", "Cat 2 4", "Cat 2 4")
    assert five.state["hp"] == {"Ann": 100, "Bob": 100, "Cat": 80}
    assert five("fix 9 Ann 2 4").state["hp"] == {"Ann": 90, "Bob": 100, "Cat": 90}
    assert five.state["game"] == "duel" and "each picks whom to attack" in five.markdown


def test_a_team_of_one_that_rests_loses_its_turn_and_still_defends(five):
    five("character Eve elf priest atk=4", "new teams Ann Bob vs Eve", "6 6 1")
    assert five("5 1 5 1", "heal 9 yes").asked == "Ann attack"
    assert five("5").asked == "Eve defend"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("new teams Ann Bob vs Cat hp=1/2/3", "3 figures, and there are 2 sides"),
        ("new duel Ann Bob Cat hp=100/200", "2 figures, and there are 3 sides"),
        ("new duel Ann Bob hp=100/0", "it takes 1 to 9999"),
        ("new duel Ann Bob hp=100/", "it takes 1 to 9999"),
        ("new well Ann Bob chips=3/4", "will not do"),
        ("character Rex troll atk=1 points=21", "1 to 20"),
    ],
)
def test_refusals(five, line, cause):
    five.refuses(line, cause)


def test_a_duel_with_teams_by_vs_is_a_ring_that_suggests_teams(five):
    five("new duel Ann Bob vs Cat")
    assert len(five.state["hp"]) == 3 and "new teams Ann Bob vs Cat" in five.said
    assert "teams" not in five("new duel Ann vs Bob vs Cat").said


def test_a_rematch_leaves_each_side_its_hp(five):
    five("new duel Ann Bob hp=150/60", "6 1", "swap Ann Bob", "join Cat", "rematch")
    assert list(five.state["hp"].items()) == [("Bob", 60), ("Ann", 150), ("Cat", 60)]


def test_gains_stop_at_a_sides_own_hp(gm):
    gm("character Ann vampyre warrior atk=3", f"character Bob {DUMMY}")
    assert gm("new duel Ann Bob hp=50/400 cap=on", "6 1").state["hp"]["Ann"] == 50


def test_a_latecomer_in_mid_turn_sits_down_as_it_ends(five):
    five("new duel Ann Bob", "1 6", "2", "join Cat")
    assert "will join when this turn ends" in five.said and "Cat" not in five.state["hp"]
    five.refuses("join Cat", "already has a seat")
    assert five("4").state["hp"] == {"Ann": 90, "Bob": 100, "Cat": 100}
    assert five.asked == "Cat attack"


@pytest.mark.parametrize(
    ("before", "after", "first"),
    [([], "1 1 6", "Cat"), (["6"], "1", "Ann"), (["6"], "turn Bob", "Bob")],
)
def test_a_latecomer_during_initiative(five, before, after, first):
    five("new duel Ann Bob", *before, "join Cat", after)
    assert five.asked == f"{first} attack" and len(five.state["hp"]) == 3


def test_a_blow_that_wins_is_not_undone_by_a_latecomer(five):
    five("new duel Ann Bob hp=10", "6 1", "9", "join Cat", "1")
    assert five.state["winners"] == ["Ann"] and len(five("rematch").state["hp"]) == 3


@pytest.mark.slow
@pytest.mark.parametrize("heroes", [3, 4, 5])
@pytest.mark.parametrize("boss", BOSSES, ids=lambda boss: boss.name)
def test_the_ready_made_bosses_are_about_even(gm, boss, heroes):
    builds = {**dict(zip(NAMES[:heroes], READY_MADE.values(), strict=False)), boss.name: boss.build}
    gm(*(f"character {name} {spell_build(build)}" for name, build in builds.items()))
    line_up = f"teams {' '.join(NAMES[:heroes])} vs {boss.name} hp={boss.hp_against(heroes)}"
    forecast = Forecast(line_up_of(gm.session, line_up)[0], plays=400)
    forecast.run(600)
    assert 0.4 < forecast.chance(boss.name.lower()) < 0.6
