"""The shortcuts that make corrections quick never change what they come to."""

from tests.gm import DUMMY


def test_later_matches_are_found_after_a_correction_has_moved_them(gm):
    gm("new well Ann Bob", "111", "new well Ann Bob", "444", "new well Ann Bob", "114")
    assert gm("insert 2 note hi").session.matches.starts() == [1, 4, 6]
    assert gm("drop 2", "drop 2").session.matches.starts() == [1, 2, 4]
    assert gm("undo 3").session.matches.starts() == [1, 3, 5]


def test_a_correction_reaches_a_character_that_only_a_later_match_plays(gm):
    gm.seat("troll atk=3", DUMMY)
    gm("new well Ann Bob", "111", "new duel Ann Bob", "6 1", "10 1")
    assert gm.hp == [100, 45]
    assert gm("fix 1 character Ann troll atk=1").hp == [100, 65]
    assert gm("undo").hp == [100, 45]


def test_a_correction_is_worked_out_afresh_once_the_history_has_grown(gm):
    command = gm("new well Ann Bob", "111").session.read("fix 2 114")
    gm.session.preview(command)
    gm("444").session.submit(command)
    assert gm.chips == gm.restart().chips == [8, 6]


def test_a_turn_is_given_again_if_the_first_passes_with_no_question(gm):
    """Cat now survives, so Ann is given the turn; but she cannot find Bob, and is given another."""
    gm.duel(DUMMY, "troll atk=5 spells=dark-shroud", DUMMY, options="hp=70 shroud=miss")
    gm("1 1", "dark-shroud 1 10 1", "9 1", "fix 7 dark-shroud 4 1 1", "resume")
    assert gm.hp == [70, 50, 67] and "unused" not in gm.state
