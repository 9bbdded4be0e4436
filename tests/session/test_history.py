"""Undo, redo and corrections."""

from tests.gm import DUMMY, GM

RANGER = "orc ranger atk=3 spells=flameburst"
WIZARD = "elf wizard def=2"


def test_undo_and_redo_cross_matches_and_restarts(gm):
    states = [gm.state]
    for line in ("new well Ann Bob chips=1 games=1", "111", "note hm", "rematch chips=5", "444"):
        states.append(gm(line).state)
    for state in states[-2::-1]:
        assert gm("undo").restart().state == state
    assert gm("redo 5").restart().state == states[-1]


def test_a_new_step_ends_what_can_be_redone_but_a_refusal_does_not(gm):
    gm("new well Ann Bob", "111", "undo").refuses("777", "d6")
    assert gm("redo").chips == [7, 10]
    gm("undo", "note no").refuses("redo", "nothing to redo")


def test_undo_turn(gm):
    start = gm.duel(RANGER).state
    second = gm("fl 3", "7", "2").state
    assert gm("5", "note hm", "adjust Ann hp +1", "undo turn").state == second
    assert gm("undo turn").state == start
    assert gm("redo 3").state == second
    assert gm("undo turn", "undo turn").asked == "Ann initiative"
    gm.refuses("undo turn", "No turn has been played")


def test_undo_turn_in_the_poisoned_well_takes_the_picks_and_the_throw(gm):
    start = gm("new poisoned Ann Bob Cat", "345").state
    assert gm("334", "left", "right", "left", "undo turn").state == start


def test_a_fix_replays_what_followed_and_reports_the_change(gm):
    wrong = gm.duel(RANGER)("7", "2", "5", "1").state
    assert "Bob 75 → 65 HP" in gm("fix 5 9").said
    assert gm.state == GM("right").duel(RANGER)("9", "2", "5", "1").state
    assert gm.restart()("undo").state == wrong


def test_in_the_well_throws_fit_whoever_threw_them(gm):
    gm("new well Ann Bob Cat", "111", "333", "555")
    assert (gm("drop 2").chips, gm.asked) == ([10, 7, 7], "Cat throw")
    assert gm("insert 2 112", "fix 1 new well Dan Eve").state["chips"] == {"Dan": 4, "Eve": 7}


def test_a_new_question_in_the_way_is_passed(gm):
    gm.duel(RANGER, WIZARD)("1", "8", "5", "1")
    gm("fix 5 10")
    assert gm.script[-2:] == ["pass 5", "1"]
    assert gm.state["entries"] == 8 and "set_aside" not in gm.state


def test_a_pass_whose_question_has_gone_is_ignored(gm):
    gm.duel(RANGER, WIZARD)("10", "8", "pass", "5", "fix 5 1")
    assert (gm.script[4:], "set_aside" in gm.state) == (["1", "8", "5"], False)


def test_what_no_longer_fits_is_left_out_and_one_undo_restores_it(gm):
    gm.duel(RANGER, WIZARD)("10", "8", "ward 12", "note ouch", "adjust Ann hp -1", "5")
    before = gm("new well Cat Dan", "111").state
    assert gm("fix 5 1").state["unused"] == ["ward 12"]
    assert gm.script[4:9] == ["1", "8", "note ouch", "adjust Ann hp -1", "5"]
    assert gm.restart()("undo").state == before


def test_as_much_of_an_entry_comes_back_as_fits(gm):
    gm("new well Ann Bob chips=4 games=1", "111", "444 114", "fix 2 444")
    assert (gm.state["unused"], gm.state["winners"]) == (["1 1 4"], ["Ann", "Bob"])


def test_a_correction_can_change_the_winner(gm):
    gm("new well Ann Bob chips=4 games=1", "111", "144")
    assert "Bob now wins the match, not Ann" in gm("fix 2 444").said


def test_throws_whose_match_start_is_dropped_go_to_the_match_before(gm):
    gm("new well Ann Bob", "111", "new well Cat Dan", "444", "drop 3")
    assert gm.state["chips"] == {"Ann": 7, "Bob": 7}


def test_a_fixed_character_reaches_every_later_match(gm):
    gm.duel(DUMMY)("10 1", "rematch", "6 1", "10 2")
    assert "Match 1: Bob 85 → 25 HP" in gm("fix 1 character Ann troll atk=5").said
    assert gm.restart().hp == [100, 30]


def test_a_correction_that_would_spoil_a_later_line_up_is_refused(gm):
    gm.duel(DUMMY).refuses("drop 2", r"entry 3 \(new duel Ann Bob\) invalid: Bob has no character")
    gm.refuses("fix 4 7 1", "7 is not on a d6")


def test_answers_follow_a_player_through_an_inserted_rename(gm):
    gm.duel(DUMMY)("10", "1", "insert 5 rename Ann Anna")
    assert gm.state["hp"] == {"Anna": 100, "Bob": 85}


def test_the_state_at_any_entry(gm):
    states = [gm.state] + [gm(line).state for line in ("new well Ann Bob", "111", "456")]
    assert [gm.session.state(at) for at in range(4)] == states


def test_rulings_follow_a_player_through_a_rename_that_is_inserted_or_dropped(gm):
    gm("new well Ann Bob Cat", "111", "adjust Ann chips +3", "222", "rematch first=Ann")
    gm("insert 2 rename Ann Zoe")
    assert gm.script[3:] == ["adjust Zoe chips +3", "2 2 2", "rematch first=Zoe"]
    assert gm("drop 2").script[2:] == ["adjust Ann chips +3", "2 2 2", "rematch first=Ann"]


def test_a_correction_never_hands_an_entry_to_someone_of_a_longer_name(gm):
    gm("new well Ann Anna Bob", "adjust Ann chips -3", "fix 1 new well Dan Anna Bob")
    assert (gm.chips, gm.state["unused"]) == ([10, 10, 10], ["adjust Ann chips -3"])
    gm(f"character Anna {DUMMY}").duel(DUMMY).refuses("drop 3", "Ann has no character")
