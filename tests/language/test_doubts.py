"""Sentences that could be taken for what they do not mean."""

import pytest

from tests.language.tables import CAST, DUEL, FOUGHT, OPENING, PICK, TEAMS, TURN_2, TWO_PICKS, WELL

DEFENDED = [*TEAMS, "Marta"]
# Pat has been hit, and may use Divine Light.
PALADIN = [*CAST, "character Pat elf paladin atk=2", "new duel Marta Pat", "6 1", "7 1"]


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ([*TWO_PICKS, "Sam"], "no, Joe", "“Joe” or “fix Priya Joe”"),
        ([*DUEL, "flameburst 3"], "no, shining shot 3", "could mean “drop Marta flameburst"),
        ([*WELL, "join Lena"], "sorry, Lina joins", "“undo, then join Lina”"),
        (DUEL, "let's stop and take a break", "for good"),
        (DUEL, "is the game over", "for good"),
        (FOUGHT, "we're done, your turn", "for good"),
        (DUEL, "Joe has to go, I'll roll for him", "for good"),
        (DUEL, "one more round and we're done", "Only part"),
        (DUEL, "let's finish this game", "not understood"),
        (DUEL, "Joe left to take a call", "Only part"),
        (DUEL, "Marta forgoes volley, 7", "forgoes"),
        (DUEL, "flameburst hits for 3", "not understood"),
        ([*DEFENDED, "5 3"], "that hit for 4", "not understood"),
        (WELL, "I missed Priya's throw, it was 443", "not understood"),
        (WELL, "Tom and I are going home", "by name"),
        (OPENING, "I got 4, Marta 6", "by name"),
        (DEFENDED, "Joe replaces Marta as defender", "not understood"),
        (WELL, "Lena might take over for Tom", "might"),
        (OPENING, "righto, joins", "."),
        (WELL, "Davie was at the loo, he takes his go now: 3 6 1", "^(?!.*Enter)"),
        (['new well "Big Tom" Ann'], "tom is an orc cleric with 2 attack", "could be Big Tom"),
        (PALADIN, "Pat heals 4", "counted twice"),
        (
            [*DEFENDED, "Priya: warrior-strike 12", "Priya: d10 6"],
            "Marta blocks 4",
            "meets Sam's attack",
        ),
    ],
)
def test_it_is_refused(gm, before, line, cause):
    gm(*before).refuses(line, cause)


@pytest.mark.parametrize(
    ("before", "sentence", "reading"),
    [
        (
            DEFENDED,
            "Priya attacks 6, Marta blocks 4, Sam attacks 5",
            "turn Priya, then Priya: d10 6 Marta: d8 4 Sam: d10 5",
        ),
        ([*TWO_PICKS, "Sam"], "sorry, Joe pays both", "fix Priya Joe, then Joe"),
        (TWO_PICKS, "Sam on her left", "left"),
        (
            [*TEAMS, "Joe", "5 3", "6 4", "pass Sam"],
            "scratch that, Priya defends instead",
            "fix defender Priya",
        ),
        (FOUGHT, "it was Joe defending last round", "fix defender Joe turn 1"),
        ([*DUEL, "volley 14 7", "1", "ward 3"], "oops the volley was 19", "fix Marta volley 19"),
        (DUEL, "Marta adds a flameburst of 2 and rolls 6", "Marta: flameburst 2 6"),
        (WELL, "Tom's throw was 6 6 1, the 2 was a misread", "fix Tom 6 6 1"),
        ([*DUEL, "7"], "he forgot that, rolls it now: 4", "4 # he forgot that"),
        ([*DUEL, "7"], "Joe defends 1, no reaction", "Joe: d8 1 pass"),
        ([*DUEL, "7"], "Joe 6 on the eight", "Joe: d8 6"),
        ([*PALADIN, "divine-judgment 1"], "no heal", "pass"),
        (DEFENDED, "Sam strikes: d20 is 9, sixes are 5 5 1 3", "Sam: warrior-strike d20 9 5 5 1 3"),
        (
            [*CAST, "character Rob elf thief atk=2", "new duel Rob Sam", "6 1"],
            "rob attacks with a 5",
            "Rob: d10 5",
        ),
        (WELL, "Tom's double six was really a six and a five", "fix Tom 6 5 2"),
        (PALADIN, "Pat heals, it's a 4!", "Pat: divine-light 4"),
        (
            ["new well Zoë Ann"],
            "Zoe is an orc cleric with 2 attack",
            "character Zoë orc priest atk=2",
        ),
        (DUEL, "Marta 3, blocked with a 5", "Marta: 3 Joe: d8 5"),
        (DUEL, "Marta got 7 on the ten-sided", "Marta: d10 7"),
        (WELL, "Priya has treble 2", "Priya: 2 2 2"),
        ([*TURN_2, "5 2"], "Marta's volley last turn was 18, not 14", "fix Marta volley 18"),
        (
            CAST,
            "old vs young: Marta and Joe vs Sam and Priya",
            "new teams Marta and Joe vs Sam and Priya",
        ),
        (WELL, "my son Dev just got here, deal him in", "join Dev # my son Dev just got here"),
        (WELL, "we skipped Priya, she got 443", "Priya: 443"),
        ([*TURN_2, "5 2", "8"], "Marta's attack last round was 6", "fix Marta d10 6 turn 1"),
        (
            [*DUEL, "flameburst 3 7", "1", "pass"],
            "Marta used volley 14 instead",
            "drop Marta flameburst turn 1, then forgot Marta volley 14 turn 1",
        ),
        (CAST, "give Marta dispel", "character Marta elf ranger atk=3 spells=flameburst,dispel"),
        (
            CAST,
            "Marta knows dispel instead of flameburst",
            "character Marta elf ranger atk=3 spells=dispel",
        ),
    ],
)
def test_it_is_taken_as_it_is_meant(gm, before, sentence, reading):
    assert gm(*before, sentence).said.splitlines()[0] == f"“{reading}”"


def test_a_race_that_rolls_a_die_says_so_when_it_is_chosen(gm):
    assert "with 10+ on d12" in gm("character Ann human warrior atk=3").said


def test_two_lines_that_a_refusal_gives_can_be_entered_as_it_gives_them(gm):
    line = "drop Marta flameburst, then Marta: shining-shot 3"
    gm(*DUEL, "flameburst 3").refuses("no, shining shot 3", line)
    assert gm(line).script[-1] == "shining-shot 3"


def test_a_name_that_is_both_the_pick_and_the_next_thrower_is_remarked_on(gm):
    assert "“Sam” is taken first as Priya's pick" in gm(*PICK, "Sam 6 6 5").said


def test_a_turn_that_is_suggested_has_no_aside(gm):
    gm(*DEFENDED).refuses("Priya's already thrown, she got 7", r"enter: turn Priya 7\. ")


def test_a_turn_given_by_its_number_is_never_left_off_a_suggestion(gm):
    gm(*TURN_2, "5 2").refuses("Marta forgot volley 3 in turn 1", "changes its roll$")
