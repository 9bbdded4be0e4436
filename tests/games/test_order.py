"""The order of play: `turn`, `skip`, `swap`, `join` and `faces`."""

import pytest

from tests.gm import DUMMY, GM

VAMPYRE = "vampyre necromancer atk=2"


def ruled(gm, line):
    """Enter a ruling, and see that it holds across a restart, undo, redo and a correction."""
    before, after = gm.state, gm(line).state
    # A match with no roll is in no report.
    assert ("GM ruling" in gm.markdown) == ("Match 1" in gm.markdown)
    assert gm.session.hints.help(line.split()[0])
    assert (gm.restart().state, gm("undo").state, gm("redo").state) == (after, before, after)
    assert gm("insert 1 note first").state == after | {"entries": after["entries"] + 1}
    assert GM(f"again{gm.session.history.seq}")(*gm("undo").script).state == after
    return gm


def test_turn_skip_and_swap_in_the_well(gm):
    assert ruled(gm("new well Ann Bob Cat chips=4"), "turn Cat").asked == "Cat throw"
    assert ruled(gm, "skip").asked == "Ann throw"
    assert ruled(gm, "swap Ann Bob")("113").state["chips"] == {"Bob": 3, "Ann": 2, "Cat": 4}
    assert gm.asked == "Cat throw"
    # Ann takes the game, and still owns 1 and 2 in the next.
    assert gm("111", "112").state["chips"] == {"Bob": 4, "Ann": 1, "Cat": 4}


def test_faces(gm):
    ruled(gm("new well Ann Bob Cat"), "faces Ann 6 3")
    assert gm("126").chips == [9, 9, 9]
    assert "Ann 3 6, Bob 1 4, Cat 2 5" in gm.markdown
    gm.refuses("faces Ann 1", "2 different faces").refuses("faces Ann 1 1", "2 different faces")
    gm.refuses("faces Ann 1 7", "not on a d6")


@pytest.mark.parametrize("early", [True, False], ids=["in the game", "between games"])
@pytest.mark.parametrize(("numbers", "payer"), [("deal", "Cat"), ("keep", "Dan")])
def test_option_numbers(gm, numbers, payer, early):
    changes = ("leave Bob", "join Dan")
    gm(f"new well Ann Bob Cat chips=3 numbers={numbers}")
    gm(*changes, "111") if early else gm("111", *changes)
    assert gm("341").state["chips"][payer] == 1


def test_join_after_in_the_well(gm):
    ruled(gm("new well Ann Bob chips=3 games=3"), "join Dan after Ann")("join Eve", "111")
    assert list(gm.state["chips"]) == ["Ann", "Dan", "Bob", "Eve"]


def test_someone_who_left_the_well_can_win_it(gm):
    gm("new well Ann Bob Cat chips=9 games=2", *["135"] * 8, "111", "leave Ann", "111", "end")
    assert gm.state["winners"] == ["Ann"]
    assert [seat.name for seat in gm.session.table.board().seats if seat.role == "winner"] == [
        "Ann"
    ]


def test_turn_settles_initiative_and_nothing_else_may(gm):
    gm.seat(DUMMY, DUMMY, DUMMY)
    gm("new duel Ann Bob", "6")
    for line in ("skip", "swap Ann Bob"):
        gm.refuses(line, "Initiative is still being rolled")
    assert ruled(gm, "turn Bob").asked == "Bob attack"


def test_the_waiting_turn_is_taken_back(gm):
    gm.duel(VAMPYRE)("soul 1 1 8", "1 8", "1 8", "1 8")
    assert (gm.hp[0], "soul-devour" in gm.offers) == (115, True)
    assert ruled(gm, "turn Bob").hp[0] == 110
    assert "ready next turn" in str(gm.session.table.board())
    assert "soul-devour" in gm("1 8").offers


def test_a_skipped_turn_counts_for_waits(gm):
    gm.duel(VAMPYRE)("soul 1 1 8", "1 8")
    assert (ruled(gm, "skip").hp[0], gm.asked) == (105, "Bob attack")
    assert "soul-devour" in gm("1 8").offers


def test_a_latecomer_joins_a_ring_and_sides_swap(gm):
    gm.duel(DUMMY, options="hp=40").refuses("join Cat", "Cat has no character")
    ruled(gm(f"character Cat {DUMMY}"), "join Cat after Ann")
    assert gm("10 1").state["hp"] == {"Ann": 40, "Cat": 25, "Bob": 40}
    assert ruled(gm, "swap Cat Bob")("10 1").state["hp"] == {"Ann": 25, "Bob": 40, "Cat": 25}
    gm.refuses("join Cat", "already has a seat")


def test_the_second_of_a_pair_attacks_first_and_the_picks_stand(gm):
    gm.teams(*[DUMMY] * 6)("Eve", "Fay")
    assert ruled(gm, "turn Bob")("10").asked == "Fay defend"
    assert gm("1").asked == "Ann attack"
    assert gm("10 1", "turn Eve").asked == "Eve+Fay target"


def test_they_are_said_between_turns_and_empty_the_hand(gm):
    gm.duel(DUMMY).refuses("Bob: 7", "enter: turn Bob 7")
    assert (gm("d4 3", "turn Bob").state["held"], gm.state["unused"]) == ([], ["d4 3"])
    gm("7").refuses("skip", "undo turn first")
    assert gm("undo turn").asked == "Bob attack"


def test_turn_is_still_turn_tables(gm):
    gm.duel("troll atk=5", "elf thief atk=3")("5 1").refuses("turn 25", "not on a d20")
    gm.refuses("turn Bob", "between turns")
    assert gm("turn 15").hp[0] < 100


def test_a_turn_that_is_given_to_another_is_one_item_of_the_log(gm):
    log = gm.duel("vampyre warrior atk=3")("turn Bob", "5 1").markdown
    (item,) = [line for line in log.splitlines() if "**Turn 1.**" in line]
    assert "It is Bob's turn. Bob hits Ann for **8**" in item and "gives back" not in log


def test_a_ruling_that_decides_a_match_is_in_its_summary(gm):
    log = gm.duel(DUMMY)("5 1", "adjust Bob hp =0 cheated").markdown
    assert "cheated" in log[: log.index("<details>")]
