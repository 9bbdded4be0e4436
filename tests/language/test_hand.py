"""Dice in any order: labels, speakers and the hand."""

import pytest

from tests.gm import DUMMY, GM

LYCAN = "lycan ranger atk=3 spells=flameburst"


def held(gm):
    return [(die["die"], die["face"], die["player"]) for die in gm.state["held"]]


def replays(gm):
    """The script export, typed into a fresh session, leads to the same state."""
    again = GM(f"again{gm.session.history.seq}")(*gm.script)
    assert again.state == gm.session.state(gm.state["entries"])
    return gm


def test_a_handful_waits_for_its_questions(gm):
    gm.duel(LYCAN)("d10 7 d4 3 d12 11")
    assert (gm.asked, held(gm)) == ("Ann attack", [(10, 7, None), (4, 3, None)])
    assert "pass" in gm.offers and "Rolled early: d10 7 and d4 3" in gm.said
    assert (gm.restart()("flameburst").asked, held(gm)) == ("Bob defend", [])
    # 7 × 6 against 2 × 5, plus 3.
    assert replays(gm("2")).hp == [100, 65]
    assert held(gm("undo 2")) == [(10, 7, None), (4, 3, None)]


@pytest.mark.parametrize(
    "line",
    ["d10 7", "d10=7", "D10:7", "d10: 7", "d10 = 7", "Ann: d10 7", "ann:7", "Ann 7", "Ann : 7"],
)
def test_ways_to_label_a_die(gm, line):
    assert gm.duel(DUMMY)(line, "2").hp == [100, 96]


def test_what_is_left_is_dropped_and_counts_in_no_report(gm):
    gm.duel(LYCAN)("d12 1 d10 7 d4 3 Bob: d8 2", "pass")
    assert (gm.state["unused"], "dropped: d4 3" in gm.said) == (["d4 3"], True)
    assert gm.restart().state["unused"] == ["d4 3"]
    assert "### d4" not in gm.markdown
    assert "unused" not in gm("note next").state


def test_initiative_in_any_order(gm):
    gm.seat(DUMMY, DUMMY, DUMMY)
    assert held(gm("new duel Ann Bob Cat", "Cat: 6 Bob: 2")) == [(6, 6, "Cat"), (6, 2, "Bob")]
    assert replays(gm("3")).asked == "Cat attack"


def test_dice_one_to_a_line(gm):
    gm("new well Ann Bob", "4").refuses("4 2", "1 die so far").refuses("442", "1 die so far")
    assert replays(gm("4", "2")).chips == [9, 8]
    gm.refuses("4 4", "2 dice").refuses("111 4", "1 die").refuses("7", "not on a d6")


def test_quick_draw_takes_the_defenders_die_second(gm):
    gm.duel("elf mystic atk=3")("quick-draw", "Bob: 4")
    assert replays(gm("1")).hp == [90, 100]


def test_a_reroll_takes_only_a_die_typed_for_it(gm):
    gm.duel("elf battle-mage atk=3")("d4 1 d4 4 flameburst")
    assert (gm.asked, held(gm)) == ("Ann reroll", [(4, 4, None)])
    assert "+2 damage" in replays(gm("d4 2")).said


def test_an_ability_after_a_labelled_d10_counts_before_it(gm):
    assert gm.duel(LYCAN)("1", "d10 7 volley 14 2").hp == [100, 82]
    assert gm("1 8", "1", "d4 2", "5 flameburst Bob: 8").hp == [100, 80]
    replays(gm)


@pytest.mark.parametrize("word", ["-", "unrolled"])
def test_a_race_die_that_nobody_rolled(gm, word):
    assert gm.duel(LYCAN).offers == set()
    assert replays(gm(word, "7 2")).hp == [100, 89]
    assert "### d12" not in gm.markdown


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bob: 4", "Bob is not being asked: Ann's attack"),
        ("Bob: warrior-strike", "Bob is not being asked"),
        ("Ann: 7 3", "Ann is not being asked: Bob's defence"),
        ("d7 3", "no d7"),
        ("d100 30", "no d100"),
        ("d4 5", "5 is not on a d4"),
        ("d4", "needs its face"),
        ("Cat: d10 3", "Cat has no part in this turn"),
        ("Bob: d10 3", "Bob is defending, and rolls no d10"),
        ("Ann: d8 3", "Ann is attacking, and rolls no d8"),
        ("Ann:", "Nothing follows Ann"),
        ("Bob Ann 4", "follows another name"),
        ("\x1b[31m4", "control character"),
        ("Zed: 4", "does not fit"),
        ("- 4", "nothing for - to pass over"),
        ("d4 1 " * 33, "limit is 32 held dice"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(gm, line, cause):
    gm.duel(DUMMY, DUMMY, DUMMY).refuses(line, cause)


def test_refusals_in_the_well(gm):
    gm("new well Ann Bob").refuses("d8 3", "no d8").refuses("Bob: d6 3", "Ann's throw, not Bob's")
    gm.refuses("Bob: 442", "Bob is not being asked")


def test_correcting_a_held_die_changes_what_it_later_answers(gm):
    gm.duel(LYCAN)("d10 7 d4 3 d12 11", "flameburst", "2", "5 1")
    assert gm("fix 5 d10 9 d4 1 d12 1").hp == [92, 82]
    assert "set_aside" not in gm.restart().state
    assert replays(gm)("undo").hp == [92, 65]


def test_a_held_die_never_slips_into_another_turn(gm):
    gm.duel("orc ranger atk=3", "lycan wizard atk=3")("1", "8", "d10 4", "1", "fix 5 10")
    assert (gm.script[-2:], gm.asked) == (["pass d10 4", "1"], "Ann defend")


def test_new_words_are_still_good_names(gm):
    gm("new poisoned Usual d20 Exactly", "112 d20 exactly")
    assert gm.script[-1] == "1 1 2 left right"
