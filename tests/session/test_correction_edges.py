"""The shortcuts that make corrections quick never change what they come to."""

from tests.gm import DUMMY, GM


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
    gm("1 1", "dark-shroud 1 10 1", "9 1", "fix 7 dark-shroud 4 1 1")
    assert gm.hp == [70, 50, 67] and "unused" not in gm.state


def test_a_mended_name_is_followed_through_picks_held_dice_and_a_resume(gm):
    gm(*(f"character {name} troll atk=3" for name in ("Ann", "Bob", "Cat", "Dna", "Eve", "Fay")))
    gm("new teams Ann+Bob Cat+Dna Eve+Fay", "6 6 1 1 1 1", "Cat+Dna Dna", "Dna: d8 1", "9", "9 1")
    gm("Eve Eve 9 1 9 1", "fix 4 character Dan human warrior atk=3")
    assert gm.state["hp"] == {"Ann+Bob": 500, "Cat+Dan": 396, "Eve+Fay": 423}
    assert "Dan rolled no d12" in gm.said and "unused" not in gm.state


def test_a_name_that_is_unlike_the_old_one_is_another_player(gm):
    gm("new well Ann Bob", "adjust Bob chips +1")
    assert gm("fix 1 new well Ann Rob").chips == [10, 11]
    assert gm("undo", "fix 1 new well Ann Zed").state["unused"] == ["adjust Bob chips +1"]


def test_a_pass_that_cannot_be_reached_leaves_no_passes_behind(gm):
    gm.duel("orc warrior atk=5", "elf thief atk=5")("9 1", "pass", "5 1")
    hp = gm("fix 2 character Bob elf warrior atk=5").hp
    assert hp == [70, 38] and "pass" not in gm.script


def test_a_resumes_own_answer_keeps_what_was_filled_in_before_it(gm):
    gm.duel("elf assassin atk=3", "human warrior atk=0")("hidden 15 9", "1 8")
    assert gm("fix 5 hidden 2 9").state["missing"]["key"] == "defend"
    assert gm("resume 1").hp == [100, 69] and gm.script[5] == "unrolled 1"


def test_a_throw_out_of_turn_suggests_the_ruling(gm):
    gm("new well Ann Bob").refuses("Bob: d6 4", "It is Ann's throw, not Bob's. .* turn Bob d6 4$")


def test_a_script_can_say_that_early_dice_met_their_ability_in_use(gm):
    gm.duel("elf ranger atk=3")("volley", "exactly Ann: hold volley 14 held 14")
    assert GM("again")(*gm.script).state == gm.state
