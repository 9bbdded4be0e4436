import pytest

from tests.gm import DUMMY

RANGER = "orc ranger atk=3 spells=flameburst,dispel"


def test_option_hp(gm):
    assert gm.duel(DUMMY, options="hp=250").hp == [250, 250]
    assert gm.teams(*[DUMMY] * 4).hp == [500, 500]
    gm.refuses("rematch hp=0", "1 to 9999").refuses("rematch hp=10000", "1 to 9999")


@pytest.mark.parametrize(("value", "left"), [("pierce", 90), ("pooled", 95)])
def test_option_bonus(gm, value, left):
    assert gm.duel(RANGER, options=f"bonus={value}")("volley 20 1 2").hp[1] == left


@pytest.mark.parametrize(("value", "left"), [("each", {"shining-shot"}), ("one", set())])
def test_option_skills(gm, value, left):
    assert gm.duel(RANGER, options=f"skills={value}")("volley 1 flameburst 1").offers == left


@pytest.mark.parametrize(("value", "defending"), [("turn", {"dispel"}), ("round", set())])
def test_option_spells(gm, value, defending):
    gm.duel(RANGER, options=f"spells={value}")("flameburst 1").refuses(
        "dispel", "spell|ready next turn"
    )
    assert gm("1 8", "1").offers == defending
    assert "dispel" in gm("1").offers


def test_option_shroud(gm):
    shrouder = "elf warrior def=2 spells=dark-shroud"
    assert gm.duel(RANGER, shrouder)("10 dark-shroud 3 3").hp[1] == 80
    gm("rematch shroud=miss", "6 1", "10 dark-shroud 3")
    assert (gm.hp[1], gm.asked) == (100, "Bob attack")


def test_an_attack_on_the_concealed_can_only_prepare_when_blows_miss(gm):
    gm.duel("elf wizard atk=0", "vampyre wizard atk=5", options="shroud=miss")
    gm("dark-shroud 3 1 8")
    assert (gm.asked, gm.offers) == ("Bob prepare", {"dark-shroud", "tension-raise", "pass"})
    assert (gm("tension-raise 3").hp, gm.asked) == ([100, 104], "Ann attack")


@pytest.mark.parametrize(("value", "left"), [("both", 76), ("foe", 51)])
def test_option_dispel(gm, value, left):
    assert gm.duel(RANGER, options=f"dispel={value}")("volley 10 dispel 3 10 2").hp[1] == left


@pytest.mark.parametrize(("value", "hp"), [("off", 103), ("on", 100)])
def test_option_cap(gm, value, hp):
    gm.duel("orc thief atk=3", options=f"cap={value}")
    assert gm("adjust Ann hp =98", "steal 10").hp[0] == hp


def test_every_option_is_recorded_when_the_match_starts(gm):
    gm.duel(DUMMY)
    stored = next(record.data for record in gm.session.file.records() if record.type == "new")
    assert '"cap":"off","charge":"devour","dispel":"both","dispelled":"bare"' in stored


@pytest.mark.parametrize(("value", "dealt"), [("devour", 22), ("spells", 12), ("all", 14)])
def test_option_charge(gm, value, dealt):
    gm.duel("elf necromancer atk=3 spells=tension", options=f"charge={value}")
    assert gm("tension 4 summon 1 soul 1 1 8").hp[1] == 100 - dealt


@pytest.mark.parametrize(("value", "over"), [("react", False), ("ward", True)])
def test_option_dying(gm, value, over):
    gm.duel(RANGER, "elf paladin atk=5", options=f"hp=40 dying={value}")("10 1")
    assert gm.state["over"] == over
    assert gm.duel(RANGER, "elf wizard atk=5", options=f"hp=40 dying={value}")("10 1").offers


@pytest.mark.parametrize(("value", "left"), [("bare", 76), ("racial", 60)])
def test_option_dispelled(gm, value, left):
    assert gm.duel(RANGER, options=f"dispelled={value}")("dispel 3 10 2").hp[1] == left


@pytest.mark.parametrize(("value", "hp"), [("reflect", [16, 0]), ("redirect", [16, 15])])
def test_option_tables(gm, value, hp):
    gm.duel(RANGER, "elf thief atk=5", options=f"hp=40 tables={value}")
    assert gm("10 1 turn-tables 15").hp == hp


@pytest.mark.parametrize(("value", "asked", "left"), [("off", "defend", 100), ("on", "attack", 50)])
def test_option_ambush(gm, value, asked, left):
    gm.duel("orc assassin atk=3 spells=dark", options=f"ambush={value}")("dark 4 10")
    assert (gm.asked, gm.hp[1]) == (f"Bob {asked}", left)
    assert gm("undo", "dark 4 hidden 10 10").hp[1] == 75


@pytest.mark.parametrize(("value", "offers"), [("each", {"steal-supplies"}), ("round", set())])
def test_option_skills_round(gm, value, offers):
    gm.duel("orc thief atk=3", options=f"skills={value}")("steal 1 1 8", "1")
    assert gm.offers == offers
    assert "steal-supplies" in gm("8").offers
