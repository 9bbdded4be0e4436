"""Sentences of several clauses: one thing after another, and asides."""

import pytest

from tests.gm import GM, companion
from tests.language.tables import (
    CAST,
    DUEL,
    RING,
    TEAMS,
    TURN_2,
    TWO_PICKS,
    WELL,
)


@pytest.mark.parametrize(
    ("before", "sentence", "lines"),
    [
        (WELL, "Sam jumps in ahead of Priya with 336", ["turn Sam", "Sam: 336"]),
        (WELL, "Lena and Omar join", ["join Lena", "join Omar"]),
        (WELL, "Sam rolled out of turn, 261", ["turn Sam", "Sam: 261"]),
        (WELL, "Priya rolls 432, then Tom leaves", ["Priya: 432", "leave Tom"]),
        (TURN_2, "Marta attacks out of turn with a 5", ["turn Marta", "Marta: d10 5"]),
        (
            RING,
            "Ivy turns up and joins as an elf ranger with 3 attack",
            ["character Ivy elf ranger atk=3", "join Ivy"],
        ),
        (WELL, "Lena, Omar and Kit join", ["join Lena", "join Omar", "join Kit"]),
        (WELL, "Sam takes his missed go: 111", ["turn Sam", "Sam: 111", "turn Priya"]),
        (WELL, "scratch that, Tom rolled 661", ["undo", "Tom: 661"]),
        (WELL, "we skipped Sam, he got 111", ["turn Sam", "Sam: 111", "turn Priya"]),
        (
            [*DUEL, "flameburst 3 7"],
            "oops no she said Shining Shot, not Flameburst",
            ["drop Marta flameburst turn 1", "forgot Marta shining-shot 3 turn 1"],
        ),
        (
            [*TEAMS, "Joe"],
            "Priya attacks 6, Joe blocks 4",
            ["turn Priya", "Priya: d10 6 Joe: d8 4"],
        ),
        (
            [*TEAMS, "Joe", "Priya attacks 6"],
            "Joe blocks that with a 4",
            ["undo", "turn Priya", "Priya: d10 6 Joe: d8 4"],
        ),
        (
            [*DUEL, "flameburst 3"],
            "sorry, she meant Shining Shot",
            ["drop Marta flameburst", "Marta: shining-shot 3"],
        ),
        (TURN_2, "give them both 10 more HP", ["adjust Marta hp +10", "adjust Joe hp +10"]),
        (TURN_2, "Marta's attack was 2 and Joe's block was 8", ["fix Marta d10 2", "fix Joe d8 8"]),
        ([*DUEL, "3"], "no, that 3 was for Flameburst", ["undo", "Marta: flameburst 3"]),
        (
            [*DUEL, "volley"],
            "no wait, she'd rather do Flameburst",
            ["drop Marta volley", "Marta: flameburst"],
        ),
        (
            [*DUEL, "volley 14"],
            "no wait, shining shot instead, 3",
            ["drop Marta volley", "Marta: shining-shot 3"],
        ),
        (TEAMS, "Joe takes this one, and Priya wants to swing first", ["Joe", "turn Priya"]),
        ([*TURN_2, "end"], "Marta won that one", ["undo", "concede Joe"]),
    ],
)
def test_a_sentence_may_be_several_lines(before, sentence, lines):
    said, typed = GM("said")(*before, sentence), GM("typed")(*before, *lines)
    assert said.said.splitlines()[0] == f"“{', then '.join(lines)}”"
    assert (said.restart().state, said.script) == (typed.state, typed.script)


def test_the_reply_tells_each_line_and_how_to_take_all_back(gm):
    before = gm(*WELL).state
    said = gm("Sam takes his missed go: 111").said
    assert "It is Sam's turn" in said and "Sam throws 1 1 1" in said and "undo 3" in said
    assert "passing over" not in said
    assert gm("undo 3").state == before


def test_of_several_lines_all_are_stored_or_none(gm):
    # The first fix ends the duel a turn sooner, which leaves no d8 of Marta's to mend.
    gm(*CAST, "new duel Marta Joe hp=30", "6 1", "2", "1", "pass", "3", "2")
    gm.refuses("Marta's attack was 10 and Marta's block was 5", "Marta")


@pytest.mark.parametrize(
    ("before", "sentence", "plain"),
    [
        (WELL, "Priya rolled 432, it's her birthday", "Priya: 432 # it's her birthday"),
        (WELL, "Priya blows on the dice and rolls 432", "Priya: 432 # Priya blows on the dice"),
        (WELL, "Priya's walking the dog, skip her", "skip # Priya's walking the dog"),
        (WELL, "Lena's back from work, deal her in", "join Lena # Lena's back from work"),
        (WELL, "dock Tom 2 chips for cheating", "adjust Tom chips -2 for cheating"),
        (WELL, "it's a school night, let's call it", "end # it's a school night"),
        (WELL, "undo that, Tom rolled 662 by mistake", "drop 4"),
        (DUEL, "Marta 7, Joe 1, then Joe attacks 5", "Marta: 7 Joe: 1 pass Joe: d10 5"),
        ([*DUEL, "7"], "Joe blocks 1 and doesn't ward", "Joe: d8 1 pass"),
        (TWO_PICKS[:1], "Priya 1 1 6, one to each side", "Priya: 1 1 6 left right"),
    ],
)
def test_an_aside_is_left_out_and_quoted(before, sentence, plain):
    said, typed = GM("said")(*before, sentence), GM("typed")(*before, plain)
    assert said.said.splitlines()[0] == f"“{plain}”"
    assert (said.state, said.script) == (typed.state, typed.script)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (WELL, "if Priya gets lucky, she rolls 666"),
        (WELL, "Tom leaves, just kidding"),
        (WELL, "Sam's walking the dog, skip him"),
        (WELL, "Sam blows on the dice and rolls 432"),
        (WELL, "Smam grabs the dice, 432"),
        (WELL, "Sam jumped the gun and rolled 355, doesn't count"),
        (WELL, "that one doesn't count, he rerolled 335"),
        (WELL, "pizza arrives"),
        (WELL, "Tom's sister Bea wants in, give her 4 chips"),
        ([*TEAMS, "Joe"], "Priya's attacking this time, not Sam. 7"),
        ([*DUEL, "7", "8"], "Joe's 8 was cocked, he rerolled and got 4"),
        (TWO_PICKS, "Sam, then Jo"),
        (DUEL, "Marta scorches him, 3"),
        (TURN_2, "stop the match, Sam's friend Joe loses"),
        ([*TEAMS, "Joe"], "Sam's on the phone, he sits this turn out"),
    ],
)
def test_a_clause_that_may_matter_is_never_left_out(gm, before, line):
    gm(*before).refuses(line, ".")


def test_a_stand_in_rolls_under_the_players_name_and_does_nothing_else_in_it(gm):
    assert "note Lena rolls for Joe" in gm(*TEAMS, "Joe is off to the pub, Lena takes over").said
    said = gm("Lena defends", "5", "Lena blocks 4").said
    assert "Joe: d8 4" in said
    gm.refuses("Lena gives up", "Lena")


def test_after_a_named_die_the_typists_goes_to_whoever_is_asked(gm):
    assert "Joe: d8 6" in gm(*DUEL, "Marta attacks 5, I block 6").said


def test_a_title_is_part_of_a_name(gm):
    gm('new well "Mr. K" Ann', "mr k rolls 442", "Ann 556", "Mr. K rolled 1 1 2")
    assert gm.script[-3:] == ["4 4 2", "5 5 6", "1 1 2"]


def test_nobody_joins_from_an_aside(gm):
    assert gm(*WELL, "Priya 432, chaos here").script[-1] == "4 3 2"


def test_an_apology_gives_a_refused_roll_again(gm):
    gm(*DUEL, "7").refuses("sorry, it's a 6", "could mend a roll")
    gm.refuses("Joe defends 9", "not on a d8")
    assert gm("sorry, it was a 6").script[-2:] == ["7", "d8 6"]


def test_settling_up_pays_what_the_tab_says(gm):
    gm("result darts: Ann +7 Bob -7")
    lines = "result darts: Ann +2 Bob -2\nBob settles up with Ann\nBob settles up with Ann\n"
    done = companion("enter", "another", stdin=lines)
    assert "“paid Bob Ann 9”" in done.stdout and "Say how much" in done.stderr


def test_a_question_about_the_game_is_its_help(gm):
    assert gm("what classes are there?").plan.word == "classes"


def test_the_reply_to_a_leaver_says_how_the_game_goes_on(gm):
    assert "anyone may roll for them" in gm(*WELL, "Tom is off to catch his bus").said


def test_an_ally_who_goes_first_gets_no_second_heading(gm):
    assert "Turn 1" not in gm(*TEAMS, "Joe", "Priya goes first").said


def test_one_who_was_passed_over_is_offered_the_missed_turn(gm):
    gm(*WELL, "turn Sam 336").refuses("Priya 513", "enter: Priya takes the missed go: 513")
    assert gm("Priya takes the missed go: 513").state["prompt"]["player"] == "Tom"
