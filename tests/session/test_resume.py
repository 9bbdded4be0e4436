"""What followed a correction is replayed, and `resume` gives an answer that is missing."""

from events.corrections import Correction, Edit
from events.envelope import seal
from events.store import Store
from tests.gm import DUMMY, GM

THIEF, WIZARD = "orc thief atk=3", "dwarf wizard atk=3"
POISONED = "new poisoned Ann Bob Cat Dan Eve Fay"


def test_rolls_that_play_no_longer_needs_are_left_out_and_the_rest_return(gm):
    before = gm.duel(THIEF, WIZARD)("7", "3", "ward 12", "5", "2").state
    assert "Left out: 7 “ward 12”" in gm("fix 5 1").said
    gm.refuses("resume", "replays what followed by itself")
    assert (gm.script[4:], gm.state["unused"]) == (["1", "3", "5", "2"], ["ward 12"])
    assert "set_aside" not in gm.restart().state
    assert "Left out: “ward 12”" in gm.markdown
    resumed = gm.state
    assert (gm("undo").state, gm("redo").state) == (before, resumed)


def test_a_missing_question_stops_the_replay_until_it_is_answered(gm):
    before = gm(POISONED, "234", "356", "146", "note late", "125", "fix 3 256").state
    assert (gm.state["missing"]["key"], gm.state["set_aside"]) == ("neighbour", [4, 6])
    gm.refuses("resume 4", "Bob's pick takes left or right")
    assert gm.restart()("resume left").state["missing"] is None
    assert gm.script[2:] == ["2 5 6", "left", "1 4 6", "note late", "1 2 5"]
    gm.refuses("resume", "Nothing is waiting")
    assert gm("undo").state["entries"] == 6 != before["entries"]


def test_a_missing_question_may_be_in_an_earlier_match(gm):
    gm(POISONED, "234", "356", "146", "new well Ann Bob", "111", "fix 3 256")
    assert (gm.state["missing"]["player"], gm.asked) == ("Bob", "Bob throw")
    assert gm("resume right").script[3:] == ["right", "1 4 6", "new well Ann Bob", "1 1 1"]


def test_any_other_step_ends_the_waiting(gm):
    gm(POISONED, "234", "356", "146", "fix 3 256", "left")
    assert "leaves out 1 entry set aside: undo" in gm.said
    gm.refuses("resume", "Nothing is waiting")
    assert gm("undo", "resume left").state["entries"] == 5


def test_a_wrong_initiative_keeps_the_order_of_play(gm):
    played = gm.duel(DUMMY)("10 1", "9 1", "8").hp
    assert "Assumed: Ann goes next" in gm("fix 4 1 6").said
    assert (gm.hp, gm.script[4:]) == (played, ["turn Ann", "10 1", "9 1", "8"])
    assert gm("undo", "fix 4 3 3").hp == played


def test_a_wrong_race_has_its_die_unrolled_or_left_out(gm):
    gm.duel(DUMMY)("10 1", "9 1", "fix 1 character Ann lycan warrior atk=2")
    assert gm.script[4:] == ["unrolled 10 1", "9 1"]
    gm("12 10 1", f"fix 1 character Ann {DUMMY}")
    assert (gm.script[4:], gm.state["unused"]) == (["10 1", "9 1", "10 1"], ["12"])


def test_a_dropped_die_is_asked_for_in_its_own_turn(gm):
    gm.duel(DUMMY)("10", "1", "9", "1", "drop 5")
    assert gm.state["missing"]["key"] == "attack"
    assert gm("resume 8").script[4:] == ["8", "1", "9", "1"]


def test_rulings_and_held_dice_come_back_in_their_place(gm):
    gm.duel(THIEF, WIZARD)("7", "3", "ward 12", "adjust Ann hp -1", "5 8", "d20 3 Bob: d8 4")
    held = gm.state["held"]
    gm("fix 5 1")
    assert (gm.script[6], gm.state["held"]) == ("adjust Ann hp -1", held)


def test_the_turns_of_a_side_that_is_now_out_are_left_out(gm):
    gm.duel("troll atk=5", DUMMY, DUMMY, options="hp=50")("1 1", "10 1", "9 1", "fix 6 10 1")
    assert (gm.hp, gm.state["unused"]) == ([32, 0, 50], ["10 1"])


def test_correcting_a_misspelt_name_keeps_everything(gm):
    gm("new well Ann Bbo Cat first=Bbo", "111", "adjust Bbo chips +1", "234", "rename Bbo Rob")
    gm("swap Rob Ann", "rematch", "fix 1 new well Ann Bob Cat first=Bob")
    assert "set_aside" not in gm.state
    assert gm.restart().script[2:6] == [
        "adjust Bob chips +1",
        "2 3 4",
        "rename Bob Rob",
        "swap Rob Ann",
    ]


def test_correcting_a_characters_name_keeps_their_duel(gm):
    gm.seat(DUMMY)
    gm(f"character Bbo {WIZARD}", "usual Bbo fl", "new duel Ann Bbo", "1 6", "3 7 Ann: d8 1")
    played = gm.hp
    assert gm(f"fix 2 character Bob {WIZARD}").state["hp"] == {"Ann": played[0], "Bob": 100}
    assert GM("again")(*gm.script).state == gm.state


def test_a_name_that_is_typed_again_later_is_somebody_real(gm):
    gm("new well Ann Dan", "new well Dan Jan", "fix 1 new well Ann Jan")
    assert gm.script[-1] == "new well Dan Jan"


def test_a_correction_stores_what_it_changes(gm):
    gm.session.enter_all(["new well Ann Bob Cat chips=999", *["135"] * 900])
    gm("fix 2 111", "drop 3")
    assert max(len(record.data) for record in gm.session.file.records()) < 1500
    assert gm.restart().chips == [98, 101, 101]


def test_a_fix_that_comes_back_to_the_same_figures_says_since_when(gm):
    gm("new poisoned Ann Bob Cat Dan Eve Fay chips=3 games=1", "234", "356", "444")
    assert "as it was before the fix" in gm("fix 3 256", "resume left").said


def test_a_die_that_waited_for_an_ability_is_never_dropped_in_silence(gm):
    gm.duel(DUMMY, WIZARD)("Bob: ward 12", "9", "4", "fix Ann d10 1")
    assert gm.hp == [100, 100]
    assert gm.state["unused"][0].startswith("Bob's d20 12 for Wall Ward")
    assert "Left out" in gm.said


def test_an_ability_is_not_made_to_wait_twice(gm):
    gm.duel(DUMMY, WIZARD)("Bob: ward 12", "insert 5 Bob: ward 3")
    assert [die["face"] for die in gm.state["held"]] == [3]
    assert gm.state["unused"] == ["Bob's d20 12"]
    assert GM("again")(*gm.script).state["held"] == gm.state["held"]


def test_one_die_does_not_replace_a_whole_throw(gm):
    gm("new well Ann Bob Cat", "112", "335", "556")
    gm.refuses("fix 3 5", r"Entry 3 is Bob's throw \(3d6\), which takes 3 dice")
    assert gm("undo 2", "3", "3", "5", "fix 4 6").script[2:] == ["d6 3", "d6 6", "d6 5"]


def test_a_correction_that_an_earlier_release_left_waiting_can_be_resumed(gm):
    gm("new well Ann Bob", "111", "444")
    edits = (Edit(action="remove", number=2, count=2),)
    left = Correction(action="drop", number=2, was="1 1 1", now="", edits=edits, waiting=((3, 3),))
    head = gm.session.history.head
    Store(gm.path).append(head, [seal(left, "chips 10 10 pot 0", head.seq + 1, head.digest)])
    assert gm.restart().state["set_aside"] == [3]
    assert gm("resume").chips == [10, 7]


def test_a_resume_that_plays_a_held_die_leaves_the_open_reaction_open(gm):
    gm.teams("elf thief atk=3", "orc warrior atk=4", "dwarf paladin atk=3", "dwarf wizard atk=3")
    gm("Cat", "Bob: d10 7", "5", "3", "6", "forgot Bob warrior-strike 3", "resume 2 5 5 1")
    assert (gm.state["prompt"]["key"], gm.state["prompt"]["player"]) == ("react", "Cat")
