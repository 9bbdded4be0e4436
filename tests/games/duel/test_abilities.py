"""Ann is an Orc with Atk 5 and Def 2, so her `4 2` on the dummy deals 20 − 10 = 10."""

import pytest

from tests.gm import DUMMY


def orc(role, spells=""):
    return f"orc {role} atk=3 spells={spells}"


def dealt(gm, role, line, spells=""):
    return 100 - gm.duel(orc(role, spells))(f"{line} 4 2").hp[1]


def struck(gm, role, options=""):
    """Bob, of this class, takes 50 − 9 = 41 and may react."""
    return gm.duel(orc("warrior"), f"elf {role} def=2", options=options)("10 3")


@pytest.mark.parametrize(("d4", "damage"), [(1, 11), (4, 14)])
def test_flameburst(gm, d4, damage):
    assert dealt(gm, "warrior", f"flameburst {d4}", "flameburst") == damage


@pytest.mark.parametrize(("d4", "damage"), [(3, 10), (4, 20)])
def test_sheerwind(gm, d4, damage):
    assert dealt(gm, "warrior", f"sheerwind {d4}", "sheerwind") == damage


@pytest.mark.parametrize(("d4", "damage"), [(2, 10), (3, 4 * 3 - 2 * 3)])
def test_dispel(gm, d4, damage):
    assert dealt(gm, "warrior", f"dispel {d4}", "dispel") == damage


@pytest.mark.parametrize(("d4", "left"), [(2, 83), (3, 92)])
def test_dark_shroud(gm, d4, left):
    gm.duel("elf warrior def=2 spells=dark-shroud")(f"dark-shroud {d4} 1 1", "10 1")
    assert gm.hp[0] == left
    assert gm("1 1", "10 1").hp[0] == left - 17


@pytest.mark.parametrize(("d4", "damage"), [(2, 13), (3, 16)])
def test_tension_raise(gm, d4, damage):
    gm.duel(orc("warrior", "tension-raise,flameburst"))(f"tension-raise {d4} 1 1", "1 1")
    assert ("tension-raise" in gm.offers) == (d4 == 2)
    assert gm("flameburst 3 4 2").hp[1] == 100 - damage


def test_a_spent_charge_locks_the_spells_for_a_turn(gm):
    gm.duel(orc("warrior", "tension-raise,sheerwind"))("tension-raise 3 1 1", "1 1")
    gm("sheerwind 3 1 1", "1 1", "sheerwind 4 1 1", "1 1")
    assert (gm.hp[1], gm.offers) == (80, {"warrior-strike"})
    gm.refuses("sheerwind", "Sheerwind is recharging: ready next turn")
    assert "sheerwind" in gm("1 1", "1 1").offers


@pytest.mark.parametrize(("d6s", "damage"), [("3 3 3 2", 10), ("3333", 22)])
def test_warrior_strike(gm, d6s, damage):
    assert dealt(gm, "warrior", f"warrior-strike 12 {d6s}") == damage


@pytest.mark.parametrize(("d20", "hp"), [(9, [100, 100]), (10, [105, 95])])
def test_steal_supplies(gm, d20, hp):
    assert gm.duel(orc("thief"))(f"steal-supplies {d20}").hp == hp
    assert gm("1 1", "1").offers == {"steal-supplies"}


@pytest.mark.parametrize(("d20", "hp"), [(14, [100, 59]), (15, [80, 59])])
def test_turn_tables(gm, d20, hp):
    assert struck(gm, "thief")(f"turn-tables {d20}").hp == hp


@pytest.mark.parametrize(("d4", "damage"), [(1, 11), (4, 14)])
def test_exorcism(gm, d4, damage):
    assert dealt(gm, "priest", f"exorcism {d4}") == damage


def test_heal(gm):
    struck(gm, "priest")("heal 17 no")
    assert (gm.hp[1], gm.asked) == (59, "Bob attack")
    gm("undo", "heal 17 yes")
    assert (gm.hp[1], gm.asked) == (76, "Ann attack")
    assert (gm("1 8").asked, gm.offers) == ("Bob attack", {"exorcism"})


@pytest.mark.parametrize(("d20", "left", "again"), [(9, 59, "Bob react"), (10, 79, "Bob attack")])
def test_ward(gm, d20, left, again):
    assert struck(gm, "wizard")(f"ward {d20}").hp[1] == left
    assert gm("1 8", "2 1").asked == again


@pytest.mark.parametrize(("d20", "damage"), [(1, 10), (15, 17), (16, 18)])
def test_volley(gm, d20, damage):
    assert dealt(gm, "ranger", f"volley {d20}") == damage


@pytest.mark.parametrize(("d4", "damage"), [(1, 12), (4, 18)])
def test_shining_shot(gm, d4, damage):
    assert dealt(gm, "ranger", f"shining-shot {d4}") == damage


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("flameburst 4", 14),
        ("flameburst 3 1", 11),
        ("flameburst 3 pass", 13),
        ("sheerwind 3 4", 20),
        ("sheerwind 3 3", 10),
        ("sheerwind 4", 20),
    ],
)
def test_battle_mage_skilled_mage(gm, line, damage):
    assert dealt(gm, "battle-mage", line) == damage


@pytest.mark.parametrize(("line", "left"), [("9 5 2", 85), ("10 5", 88), ("10 flameburst 4 5", 86)])
def test_hidden_dagger(gm, line, left):
    assert gm.duel(orc("assassin", "flameburst"))(f"hidden-dagger {line}").hp[1] == left
    assert gm.asked == "Bob attack"


def test_poisoned_dagger(gm):
    assert gm.duel(orc("assassin"))("poisoned-dagger 19 5 2").hp[1] == 85
    assert gm("undo", "hidden-dagger 10 poisoned-dagger 20 5").hp[1] == 75
    gm("undo", "poisoned-dagger 20").refuses("hidden-dagger", "the other dagger has struck")


@pytest.mark.parametrize(("d4", "damage"), [(1, 12), (4, 15)])
def test_summon_undead(gm, d4, damage):
    assert dealt(gm, "necromancer", f"summon-undead {d4}") == damage


@pytest.mark.parametrize("d4", [1, 4])
def test_soul_devour(gm, d4):
    assert dealt(gm, "necromancer", f"soul-devour {d4}") == 20
    for left in range(d4, 0, -1):
        when = f"in {left} turns" if left > 1 else "next turn"
        gm("1 1").refuses("soul", f"Soul Devour is recharging: ready {when}")("1 1")
    assert "soul-devour" in gm("1 1").offers


def test_a_charge_doubles_soul_devour_and_no_other_skill(gm):
    line = "tension-raise 3 summon-undead 1 soul-devour 1"
    assert dealt(gm, "necromancer", line, "tension-raise") == 10 + 2 + 20


@pytest.mark.parametrize(("d4", "left"), [(3, 59), (4, 79)])
def test_divine_light(gm, d4, left):
    assert struck(gm, "paladin")(f"divine-light {d4}").hp[1] == left
    assert gm.offers == {"divine-judgment", "pass"}


@pytest.mark.parametrize(("d4", "left"), [(2, 100), (3, 80)])
def test_divine_judgment(gm, d4, left):
    assert struck(gm, "paladin")(f"divine-judgment {d4}").hp == [left, 59]


def test_a_blow_that_does_nothing_leaves_nothing_to_react_to(gm):
    assert gm.duel(DUMMY, "elf paladin def=2")("1 8").asked == "Bob attack"


@pytest.mark.parametrize(("d4", "hp"), [(2, [0, 30]), (3, [31, 0])])
def test_all_in(gm, d4, hp):
    gm.duel(orc("mystic"), options="hp=31").refuses("all-in", "the foe has over 30 HP")
    assert gm("adjust Bob hp -1", f"all-in {d4}").hp == hp
    assert gm.state["over"]


@pytest.mark.parametrize(
    ("throws", "hp"), [("4 3", [100, 80]), ("33 12 34", [90, 90]), ("4 4", [100, 90])]
)
def test_quick_draw(gm, throws, hp):
    assert gm.duel(orc("mystic"))(f"quick-draw {throws} 4 2").hp == hp


def test_ultimate_evil(gm):
    gm.duel(orc("lich-lord"))("adjust Ann hp =10").refuses("ultimate-evil", "needs over 10 HP")
    assert gm("adjust Ann hp =11", "ultimate-evil").hp == [1, 75]


@pytest.mark.parametrize(
    ("d8s", "left"), [("2 pass", 45), ("2 1", 45), ("2 6", 65), ("7 8", 75), ("8", 75)]
)
def test_undead_army(gm, d8s, left):
    assert gm.duel(orc("lich-lord"))(f"undead-army 10 {d8s}").hp[1] == left
    assert gm.asked == "Bob attack"


@pytest.mark.parametrize(("d4", "told"), [(2, False), (3, True)])
def test_the_log_says_why_a_hidden_attacker_meets_no_reaction(gm, d4, told):
    gm.duel("elf warrior atk=3 spells=dark-shroud", "orc paladin atk=3")(f"dark-shroud {d4} 9 1")
    assert ("Bob cannot react to a hidden attacker" in gm.said) == told
    assert (gm.asked == "Bob attack") == told


@pytest.mark.parametrize(
    ("options", "line", "words"),
    [
        ("", "dispel 4", "race bonuses"),
        ("dispelled=racial", "dispel 4", "race powers"),
        ("", "tension-raise 4", "next spell's bonus"),
        ("charge=all", "tension-raise 4", "next bonus"),
    ],
)
def test_a_condition_is_worded_as_the_house_rules_play_it(gm, options, line, words):
    gm.duel("elf wizard atk=3", options=options)
    assert words in gm(line).said
    assert words in gm("5 1").markdown
