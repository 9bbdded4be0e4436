"""`usual`: dice that need no names."""

import pytest

from tests.gm import DUMMY
from tests.language.test_hand import replays

RANGER = "orc ranger atk=3 spells=flameburst"


@pytest.fixture
def ranger(gm):
    return gm.duel(RANGER)("usual Ann flameburst volley")


@pytest.mark.parametrize(
    ("lines", "bonus"),
    [
        (["3 15 7"], 10),
        (["3", "15", "7"], 10),
        (["- 15 7"], 7),
        (["3 - 7"], 3),
        (["- - 7"], 0),
        (["d10 7"], 0),
        (["d10 7 d20 15 d4 3"], 10),
        (["volley 15 7"], 7),
        (["3 15 7 shining-shot 2"], 14),
    ],
)
def test_a_routine_names_the_dice(ranger, lines, bonus):
    assert ranger.state["prompt"]["usual"] == "flameburst"
    assert replays(ranger(*lines, "7")).hp == [100, 100 - bonus]


def test_what_is_stored_names_each_ability(ranger):
    played = ranger("3 15 7", "7").hp
    assert ranger.script[-2] == "flameburst 3 volley 15 7"
    assert replays(ranger("drop 5")).hp == played


def test_a_routine_put_in_later_changes_no_play(gm):
    gm.duel("lycan lich-lord atk=3")("d10 7", "1", "2", "1 8", "1", "5", "1")
    played = gm.hp
    assert replays(gm("insert 5 usual Ann undead-army")).hp == played
    assert gm.script[5:7] == ["d10 7", "exactly 1 held 7"]


def test_a_number_is_dropped_if_an_ability_without_dice_ends_the_turn(gm):
    gm.duel("elf lich-lord atk=3", DUMMY, DUMMY, options="hp=20")("usual Ann evil", "7")
    assert (gm.hp, gm.state["unused"]) == ([10, 0, 20], ["d10 7"])
    replays(gm)


def test_a_routine_lasts_until_it_is_ended(ranger):
    assert ranger("rematch", "6 1").restart().state["prompt"]["usual"] == "flameburst"
    assert ranger("usual Ann none").state["prompt"]["usual"] is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("usual Ann ward", "Ann knows no “ward”"),
        ("usual Ann volley volley", "named twice"),
        ("usual Zed volley", "not a character"),
        ("usual Ann", "abilities are missing"),
        ("7", "7 is not on a d4: Ann's routine has Flameburst next"),
        ("-", "put the next die after it"),
        ("- - - 7", "nothing for - to pass over"),
    ],
)
def test_refusals(ranger, line, cause):
    ranger.refuses(line, cause)


def test_a_habit_is_suggested_after_three_turns(gm):
    gm.duel(RANGER)(*["fl 1 volley 2 1 8", "1 8"] * 2)
    assert gm.session.hints.suggestion() is None
    routine = gm("fl 1 volley 2 1 8", "1 8").session.hints.suggestion()
    gm.session.submit(routine)
    assert (gm.script[-1], gm.session.hints.suggestion()) == ("usual Ann flameburst volley", None)
