"""Sentences, and the corrections by name that they lead to."""

import pytest

from companion import Refusal
from tests.gm import GM
from tests.language.tables import (
    CAST,
    DUEL,
    FOUGHT,
    INITIATIVE,
    LYCAN,
    OPENING,
    PICK,
    RACE,
    REACTION,
    REROLL,
    RING,
    SHEET,
    TEAMS,
    TURN_2,
    TWO_PICKS,
    WELL,
)


@pytest.mark.parametrize(
    ("before", "sentence", "plain"),
    [
        (WELL, "Lena joins", "join Lena"),
        (WELL, "Lena has just arrived.", "join Lena"),
        (WELL, "add Lena to the game", "join Lena"),
        (WELL, '"Mary Jo" sits down after Sam', 'join "Mary Jo" after Sam'),
        (WELL, "Tom goes home", "leave Tom"),
        (WELL, "Tom's leaving", "leave Tom"),
        (WELL, "Tom left", "leave Tom"),
        (WELL, "remove Tom", "leave Tom"),
        (DUEL, "Joe has to go", "concede Joe"),
        (DUEL, "Joe conceded", "concede Joe"),
        (WELL, "Tom paid Sam 13", "paid Tom Sam 13"),
        (WELL, "Tom has paid 13 chips to Sam", "paid Tom Sam 13"),
        (WELL, "it's Tom's turn", "turn Tom"),
        (WELL, "Priya rolled 432", "Priya: 432"),
        (WELL, "Priya throws a 4, a 3 and a two", "Priya: 4 3 2"),
        (WELL, "Tom's throw was 661", "fix Tom 661"),
        (WELL, "Tom actually rolled 661", "fix Tom 661"),
        (WELL, "fix Sam 552 to 551", "fix Sam 551"),
        (WELL, "Sam's 2 was a 1", "fix Sam 5 5 1"),
        (WELL, "Sam's last throw was 551, not 552", "fix Sam 551"),
        (WELL, "adjust Tom -5 dropped them", "adjust Tom chips -5 dropped them"),
        (WELL, "undo that", "undo"),
        (WELL, "Joe beat Marta and Sam at Farkle", "result Farkle: Joe beat Marta and Sam"),
        (WELL, "Sam just lost to Tom at Liar's Dice", "result Liar's Dice: Tom beat Sam"),
        ([], "start a game of wishing well with Ann and Bob", "new well Ann and Bob"),
        (PICK, "Joe pays", "Joe"),
        (PICK, "Priya passes it to the left", "Priya: left"),
        ([*PICK, "Joe"], "Sam actually paid", "fix Priya Sam"),
        ([*PICK, "Joe"], "Priya's pick was left", "fix Priya left"),
        (DUEL, "Marta attacks with a 4", "Marta: d10 4"),
        (DUEL, "Marta attacks Joe with a 4 and Joe defends 3", "Marta: d10 4 Joe: d8 3"),
        (DUEL, "Marta casts flameburst and rolls 2", "Marta: flameburst 2"),
        (DUEL, "Marta rolled 14 for her Volley of Arrows", "Marta: volley 14"),
        (DUEL, "Joe defends 3", "Joe: d8 3"),
        (REACTION, "no", "pass"),
        (REACTION, "Joe does nothing", "Joe: pass"),
        (REACTION, "Joe doesn’t react", "Joe: pass"),
        (REACTION, "Joe wards with a 12", "Joe: ward 12"),
        (REACTION, "Joe attacks 7", "pass Joe: d10 7"),
        (REACTION, "sheerwind 4", "pass sheerwind 4"),
        (TURN_2, "Marta forgot shining shot 3", "forgot Marta shining-shot 3"),
        (TURN_2, "Marta used shining shot last turn, 3", "forgot Marta shining-shot 3 turn 1"),
        (TURN_2, "Joe's d8 was 5", "fix Joe d8 5"),
        (TURN_2, "Joe's defence was a 5 last turn", "fix Joe d8 5"),
        (TURN_2, "Marta's volley was 9", "fix Marta volley 9"),
        (TURN_2, "Marta's 7 was a 1", "fix Marta d10 1"),
        (TURN_2, "fix Joe 1 to 7", "fix Joe d8 7"),
        (TURN_2, "fix Joe 1 7", "fix Joe d8 7"),
        (TURN_2, "fix d8 2", "fix Joe d8 2"),
        (TURN_2, "fix volley 9", "fix Marta volley 9"),
        (TURN_2, "fix Marta d10 3 in turn 1", "fix Marta d10 3"),
        (TURN_2, "no volley", "drop Marta volley"),
        (TURN_2, "undo volley", "drop Marta volley"),
        (TURN_2, "Marta didn't use volley", "drop Marta volley"),
        (TURN_2, "adjust Joe -5", "adjust Joe hp -5"),
        (TEAMS, "Marta defends", "Marta"),
        (FOUGHT, "Joe was defending", "fix defender Joe"),
        (RING, "attack Sam", "Sam"),
        (RING, "Marta attacks Priya with a 4", "Marta: Priya d10 4"),
        ([*RING, "Sam 5 3"], "Marta actually attacked Priya", "fix target Priya"),
        (WELL, "Priya got two fours and a two", "Priya: 4 4 2"),
        (WELL, "Priya's turn, she rolls all sixes", "Priya: 6 6 6"),
        (WELL, "no, take that back", "undo"),
        (WELL, "hang on, that 2 was a 1", "fix Tom 6 6 1"),
        (WELL, "Lena just turned up", "join Lena"),
        (WELL, "Sam won the darts against Tom", "result darts: Sam beat Tom"),
        (PICK, "she sticks it on Joe", "Joe"),
        (["new poisoned Priya Sam Tom Joe", "113"], "she gives them to Joe", "Joe Joe"),
        ([*PICK, "Joe"], "wait, Priya picked Sam, not Joe", "fix Priya Sam"),
        (CAST, "Marta and Joe fight a duel", "new duel Marta and Joe"),
        (
            CAST,
            "Marta and Joe against Sam and Priya, in teams",
            "new teams Marta and Joe vs Sam and Priya",
        ),
        (
            [],
            "Maya is an elf ranger with 3 attack, and she knows Dark Shroud and Dispel",
            "character Maya elf ranger atk=3 spells=dispel,dark-shroud",
        ),
        (DUEL, "she fires a volley, 14, and hits with an 8", "volley 14 d10 8"),
        (DUEL, "Marta rolls 6 to hit, Joe rolls 3 to block", "Marta: d10 6 Joe: d8 3"),
        (TURN_2, "Joe raises the tension with a 4", "Joe: tension-raise 4"),
        (TURN_2, "Back in turn 1 Marta's attack was really a 6", "fix Marta d10 6"),
        (TURN_2, "Marta forgot her Flameburst, it was a 2", "forgot Marta flameburst 2"),
        (REACTION, "Joe doesn't bother warding", "Joe: pass"),
        (TEAMS, "Joe will take this one", "Joe"),
        (FOUGHT, "Actually Joe was defending, not Marta", "fix defender Joe"),
        (PICK, "Joe can have it", "Joe"),
        ([*PICK, "Joe"], "no wait, she meant Sam, not Joe", "fix Priya Sam"),
        (CAST, "team match, Marta and Joe against Sam", "new teams Marta and Joe vs Sam"),
        (TURN_2, "no volley after all", "drop Marta volley"),
        (TEAMS, "they put Joe up to defend", "Joe"),
        # Words in any order and inflection, and dice on either side of what they are for
        (WELL, "ooh, a pair of 3s and a six for priya", "Priya: 3 3 6"),
        (WELL, "priyas dice come up 5 6 6, nothing", "Priya: 5 6 6"),
        (INITIATIVE, "4 for Sam, 6 for Priya", "Sam: 4 Priya: 6"),
        (INITIATIVE, "Sam and Priya roll 4 and 6", "Sam: 4 Priya: 6"),
        (DUEL, "Marta got 12 on volley and 6 to hit", "Marta: volley 12 d10 6"),
        (DUEL, "7 on the attack plus 4 from flameburst", "d10 7 flameburst 4"),
        (DUEL, "Marta 9 vs Joe 2", "Marta: d10 9 Joe: d8 2"),
        (DUEL, "no volley this time, just a 9", "d10 9"),
        ([*DUEL, "7"], "Joe only gets a 1 against Marta", "Joe: d8 1"),
        ([*DUEL, "7"], "Joe's dispel fizzles on a one, then def 5", "Joe: dispel 1 d8 5"),
        (REACTION, "no ward, Joe attacks 6", "pass Joe: d10 6"),
        (REACTION, "nah, he'll just take the hit", "pass"),
        (REACTION, "that's all for him", "pass"),
        (TEAMS, "Joe's turn to defend", "Joe"),
        (TEAMS, "Joe again", "Joe"),
        ([*TEAMS, "Joe"], "Priya rolls for Sam and gets a 9", "Sam: 9"),
        (
            [*TEAMS, "Joe"],
            "Sam tries strike, 12, and 3 4 5 2 on the d6s",
            "Sam: warrior-strike 12 3 4 5 2",
        ),
        (TEAMS, "Marta and Joe throw in the towel", "concede Marta"),
        (TEAMS, "Joe has to leave, so his team gives up", "concede Joe"),
        (TWO_PICKS, "one each", "left right"),
        (TWO_PICKS, "Sam for both", "Sam Sam"),
        (PICK[:1], "Priya: 1, 3, 4 and she sticks Joe with the 1", "Priya: 1 3 4 Joe"),
        (TWO_PICKS[:1], "Priya 1 1 3, one each to Sam and Joe", "Priya: 1 1 3 Sam Joe"),
        (TWO_PICKS[:1], "Priya 1 1 3, sticks Joe with both", "Priya: 1 1 3 Joe Joe"),
        ([*PICK[:1], "111"], "two to Sam and one to Joe", "Sam Sam Joe"),
        (WELL, "Priya got 2, 5, 5 so Tom's out of chips", "Priya: 2 5 5"),
        (TEAMS, "Joe defends this round", "Joe"),
        ([*TEAMS, "Joe"], "Sam attacks with 7 and Priya with 9", "Sam: d10 7 Priya: d10 9"),
        ([*TEAMS, "Joe"], "Priya rolled already, she got a 7", "Priya: d10 7"),
        (DUEL, "8 for Marta vs Joe's 2", "Marta: d10 8 Joe: d8 2"),
        (DUEL, "Marta shoots, 9", "Marta: d10 9"),
        (
            [*DUEL, "7"],
            "Joe hides in Dark Shroud with a 4, then dodges with a 2",
            "Joe: dark-shroud 4 d8 2",
        ),
        (WELL, "Priya already went, on to Sam", "skip"),
        (REACTION, "Joe tries his ward and misses with a 9", "Joe: ward 9"),
        (WELL, "Tom hands Sam 3 of the 5 he owes", "paid Tom Sam 3"),
        (TWO_PICKS[:1], "Priya rolls 1 1 3, gives both to Joe", "Priya: 1 1 3 Joe Joe"),
        (WELL, "we skipped Tom, it's his go", "turn Tom"),
        (WELL, "Priya's die fell off the table, reroll is 2 2 5", "Priya: 2 2 5"),
        (REACTION, "Joe leaves it", "Joe: pass"),
        (REROLL, "Ann keeps the 1", "Ann: pass"),
        (REROLL, "that will do", "pass"),
        (TURN_2, "give Joe 5 damage", "adjust Joe hp -5"),
        ([*DUEL, "usual Marta volley"], "Marta rolls a plain 7", "Marta: d10 7"),
        (DUEL, "MARTA ATTACKS WITH A 4", "Marta: d10 4"),
        (WELL, "LENA'S JOINING", "join LENA"),
        (WELL, "Tom has gone home", "leave Tom"),
        (SHEET, "add Lena", "join Lena"),
        (PICK, "take one from Joe", "Joe"),
        (TEAMS, "they pick Joe", "Joe"),
        (DUEL, "Joe rolls a 7 for Marta", "Marta: 7"),
        (DUEL, "Marta's back and rolls it herself, 8", "Marta: 8"),
        (DUEL, "Marta rolls a 0 on the d10, so ten", "Marta: d10 10"),
        (TEAMS, "Joe steps up to take the hit", "Joe"),
        (REACTION, "that's it for him", "pass"),
        (PICK[:1], "Priya 1 3 4, Joe takes the poison", "Priya: 1 3 4 Joe"),
        # Slips
        (WELL, "SAM’S THROW WAS 551", "fix Sam 551"),
        (TURN_2, "Marta doesn't use volley", "drop Marta volley"),
        ([*PICK, "Joe"], "Priya meant to give her 1 to Sam, not Joe", "fix Priya Sam"),
        (TURN_2, "Marta's volley last turn never happened", "drop Marta volley turn 1"),
        (FOUGHT, "Marta's defence against Sam was 6", "fix 8 5 6"),
        (FOUGHT, "Marta's first d8 was 6, not 3", "fix 8 5 6"),
        (FOUGHT, "no wait, Joe is defending instead", "fix defender Joe"),
        ([*TWO_PICKS, "Joe Sam"], "hang on, she wanted both on Sam", "fix Priya Sam Sam"),
        ([*PICK, "Joe"], "Priya should have passed that 1 to Sam, not Joe", "fix Priya Sam"),
        (WELL, "wrong one, undo that", "undo"),
        ([*WELL, "135"], "Priya's first throw was 431", "fix Priya 431 turn 1"),
        (WELL, "Sam's second die was a 4", "fix Sam 5 4 2"),
        (WELL, "one of Sam's fives was really a four", "fix Sam 4 5 2"),
        (WELL, "delete Tom's roll", "drop 4"),
        ([*WELL, "undo"], "no wait, put that back", "redo"),
        ([*TWO_PICKS, "Joe Joe"], "Priya's first pick was Sam, not Joe", "fix Priya Sam Joe"),
        (TURN_2, "Marta actually rolled a 9 for Volley", "fix Marta volley 9"),
        (TURN_2, "Marta also cast Flameburst, 2", "forgot Marta flameburst 2"),
        (TURN_2, "Joe didn't pass, he used Ward and got 15", "forgot Joe ward 15"),
        (TURN_2, "take out the volley, Marta never called it", "drop Marta volley"),
        ([*TURN_2, "4 2"], "delete Joe's last turn", "undo turn"),
        (FOUGHT, "wrong defender, it was Joe who defended, not Marta", "fix defender Joe"),
        (LYCAN, "Lena forgot her d12, she rolled 11", "fix Lena d12 11 turn 1"),
        ([*PICK, "Joe"], "she changed her mind, Sam pays for that 1 instead", "fix Priya Sam"),
        ([*TWO_PICKS, "Joe Sam"], "wait, she sent both her ones to Joe", "fix Priya Joe Joe"),
        ([*TURN_2, "4 2"], "Marta says her block was a 7, not a 2", "fix Marta d8 7"),
        ([*DUEL, "volley"], "it was a 7", "7"),
        ([*DUEL, "volley 14 7"], "take back Marta's attack", "drop 7"),
        (TURN_2, "redo the last turn", "undo turn"),
        (WELL, "take both of those back", "undo 2"),
        (WELL, "it's Thom, not Tom", "rename Tom Thom"),
        (WELL, "line 3 was 551", "fix 3 551"),
        (WELL, "Sam's 2 was cocked, he rerolled it for a 1", "fix Sam 5 5 1"),
        (TEAMS, "Priya and Joe switch teams", "fix 5 new teams Sam+Joe vs Marta+Priya"),
        # Dice that were rolled alike, again or not at all
        (OPENING, "they both rolled 4s", "4 4"),
        (OPENING, "Joe beats her 5 to 2", "2 5"),
        (WELL, "Priya 1 6 and one fell on the floor, rerolled it for a 3", "Priya: 1 6 3"),
        (WELL, "Priya 2 2 4 no sorry 2 2 3", "Priya: 2 2 3"),
        (WELL, "Priya rolled the same as Tom", "Priya: 6 6 2"),
        (RACE, "not rolled", "unrolled"),
        (RACE, "she forgot the d12", "unrolled"),
        (RACE, "she misses the d12 with a 3", "d12 3"),
        (DUEL, "Marta swings, 7 against Joe's 4", "Marta: d10 7 Joe: d8 4"),
        (DUEL, "Marta 4, no spell", "Marta: d10 4"),
        (DUEL, "Marta attacks wildly with a 7", "Marta: d10 7"),
        (DUEL, "Marta peppers him with a volley, 14", "Marta: volley 14"),
        ([*DUEL, "7"], "Joe dispells, 3", "Joe: dispel 3"),
        ([*TEAMS, "Joe"], "Sam rolls 7, Priya rolls 4", "Sam: d10 7 Priya: d10 4"),
        (DUEL, "Marta attacks with a 7 and he defends with a 3", "Marta: d10 7 Joe: d8 3"),
        (DUEL, "Marta hits for 7", "Marta: d10 7"),
        (DUEL, "Marta whips up a flameburst, 3", "Marta: flameburst 3"),
        ([*TURN_2[:-1], "pass", "5"], "Marta meets him with a 6", "Marta: 6"),
        ([*DUEL, "7"], "Joe defends on a 2", "Joe: d8 2"),
        (REACTION, "no ward, he's saving it", "pass"),
        (WELL, "wait no one of those was a 5 not a 2", "fix Tom 6 6 5"),
        ([*PICK, "Sam"], "no wait she meant Joe", "fix Priya Joe"),
        (WELL, "skip Priya, she's gone", "skip"),
        (WELL, "Big Dan's just turned up", 'join "Big Dan"'),
        (WELL, "that's enough of this one, let's stop", "end"),
        (TEAMS, "Lena takes over for Joe", "note Lena rolls for Joe"),
        (TEAMS, "500 is too much, make it 100 each", "fix hp=100"),
        (["new well Joaquín Ann"], "joaquin 1 5 6", "Joaquín: 1 5 6"),
        (WELL, "Priya 5 6 6, nobody pays", "Priya: 5 6 6"),
        (TURN_2, "Joe casts sheer wind and gets the 4!", "Joe: sheerwind 4"),
        ([*TEAMS, "Joe"], "no wait, Marta's taking it instead", "fix defender Marta"),
        ([*TURN_2, "5", "4"], "Marta's volley last round was 19, not 14", "fix Marta volley 19"),
        (DUEL, "Marta fires a volley, 12 on the big one", "Marta: volley 12"),
        (TURN_2, "Marta's 7 is a 1, it was upside down", "fix Marta d10 1"),
        (TURN_2, "Marta's attack was a 1, I misread it as 7", "fix Marta d10 1"),
        (TEAMS, "Joe's going home, Marta will roll for him", "note Marta rolls for Joe"),
        ([*TEAMS, "Joe"], "no wait Marta is taking it, not Joe", "fix defender Marta"),
        (WELL, "call it a night", "end"),
        # Stacks, options and characters
        (DUEL, "Joe gets a 5 HP penalty", "adjust Joe hp -5"),
        (DUEL, "adjust Joe by -5", "adjust Joe hp -5"),
        (DUEL, "Adjust Joe's HP down 5", "adjust Joe hp -5"),
        (TURN_2, "Marta learns Dispel", "respec Marta spells=flameburst,dispel"),
        (TURN_2, "Joe concedes to Marta", "concede Joe"),
        (WELL, "Tom beat Priya at Farkle again", "result Farkle: Tom beat Priya"),
        (WELL, "Tom has only got 5 chips in front of him", "adjust Tom chips =5"),
        (WELL, "Tom has 2 chips, not 3", "adjust Tom chips =2"),
        (WELL, "take a chip off Tom", "adjust Tom chips -1"),
        (TURN_2, "Marta heals 5", "adjust Marta hp +5"),
        ([*TURN_2, "adjust Joe hp +3"], "same for Marta", "adjust Marta hp +3"),
        (WELL, "let's only do two games", "fix games=2"),
        (WELL, "make this the last game", "fix games=1"),
        (TEAMS, "they share HP, make it 60 a team", "fix hp=60"),
        (
            TEAMS,
            "actually it's Sam and Joe vs Marta and Priya",
            "fix 5 new teams Sam and Joe vs Marta and Priya",
        ),
        ([*WELL, "end"], "now all three play Poisoned Well", "new poisoned Priya Sam Tom"),
        (
            [],
            "wishing well with jen, sam and tom, 6 chips each",
            "new well jen, sam and tom chips=6",
        ),
        (WELL, "Uncle Ray just showed up, deal him in", 'join "Uncle Ray"'),
        (WELL, "Lena sits between Tom and Sam", "join Lena after Sam"),
        ([], "Jen, vampire cleric, 2/3", "character Jen vampyre priest atk=2 def=3"),
        ([], "Kit wants an orc thief, all 5 in attack", "character Kit orc thief atk=5"),
        (CAST, "Kit'll have the same as Sam", "character Kit orc warrior atk=3"),
        (CAST, "joes an elf wizard, 4 attack", "character Joe elf wizard atk=4"),
        (
            CAST,
            "Marta also knows Dispel",
            "character Marta elf ranger atk=3 spells=flameburst,dispel",
        ),
        (TURN_2, "Joe actually has 3 attack and 2 defence", "fix Joe atk=3 def=2"),
        (TURN_2, "Marta swaps Flameburst for Dispel", "respec Marta spells=dispel"),
        (TURN_2, "call it a draw", "end"),
        (TURN_2, "stop there, whoever's ahead wins", "concede Joe"),
        (TEAMS, "call it for Marta and Joe", "concede Sam"),
        # The rest of the night
        (WELL, "give Tom 2 more chips", "adjust Tom chips +2"),
        (TURN_2, "Joe loses 5 HP as a penalty", "adjust Joe hp -5"),
        (WELL, "Tom's name should be Thomas", "rename Tom Thomas"),
        (WELL, "Tom settled up with Sam, gave him 4 chips", "paid Tom Sam 4"),
        (WELL, "Tom has to go home after this game", "leave Tom"),
        (WELL, "Will just turned up", "join Will"),
        (WELL, "hang on, Tom never had his go, back to Tom", "turn Tom # Tom never had his go"),
        (WELL, "scratch that, one die fell off the table", "undo # one die fell off the table"),
        (WELL, "that's enough, let's call it there", "end"),
        ([*WELL, "end"], "same again please", "rematch"),
        (WELL, "Tom and Sam played darts and Tom won", "result darts: Tom beat Sam"),
        (
            [],
            "Ann, Will and Cat play Wishing Well, 5 chips each",
            "new well Ann, Will and Cat chips=5",
        ),
        (CAST, "new duel Marta vs Joe, 60 hp", "new duel Marta vs Joe hp=60"),
        (CAST, "Sam and Priya take on Marta", "new teams Sam and Priya vs Marta"),
        ([], "Leo: orc thief, 3 atk 2 def, no spells", "character Leo orc thief atk=3 def=2"),
        (SHEET, "Bob scored 1,200", "Bob: 1,200"),
        (SHEET, "Ann's score was 300", "fix Ann 300"),
        ([*SHEET, "200 50"], "Ann's 350 was 300", "fix Ann 300 round 1"),
        ([*SHEET, "200 50"], "fix Ann 350 to 300", "fix Ann 300 round 1"),
    ],
)
def test_a_sentence_is_its_plain_line(before, sentence, plain):
    said, typed = GM("said")(*before, sentence), GM("typed")(*before, plain)
    assert said.said.splitlines()[0] == f"“{plain}”"
    assert (said.state, said.script) == (typed.state, typed.script)


@pytest.mark.parametrize(
    ("before", "line", "cause"),
    [
        ([*TURN_2, "4", "2", "5"], "Joe's d8 was 5", "“d8 5” or “fix Joe d8 5”"),
        (WELL, "Priya's throw was 661", "“661” or “fix Priya 661”"),
        ([*TURN_2, "4", "2"], "no volley", "on offer.*drop Marta volley"),
        (REACTION, "flameburst 3", "“pass flameburst 3” or “Marta: flameburst 3”"),
        (PICK, "Tom left", "“left” or “leave Tom”"),
        ([*DUEL, "volley 7 7", "1"], "Marta's 7 was a 1", "2 rolls"),
        ([*SHEET, "100", "50"], "Bob's score was 200", "“Bob 200” or “fix Bob 200”"),
        (TURN_2, "Joe is an elf wizard with 3 attack", "“fix Joe elf wizard atk=3” or “respec"),
        (TURN_2, "Marta wins", "not over yet. Enter “concede Joe”"),
        (WELL, "die fell off the table, reroll is 2 2 5", "“fix Tom 2 2 5” or “2 2 5”"),
        (WELL, "Tom puts a chip in the pot", "only a throw moves the pot.*adjust Tom chips -1"),
        (WELL, "Priya loses 1 chip", "counted twice"),
        (DUEL, "volley, and the dice add up to 15", "not their total"),
        ([*TEAMS, "Joe"], "skip Sam", "a team stays whole"),
        (
            ["new well Ann 'Old Joe'", "432"],
            "Joe rolled 111",
            'whole names. Enter “"Old Joe": 111”',
        ),
        # A sentence shortens no name, and never guesses.
        (TEAMS, "Joe went home", "anyone may roll for Joe.*whole team.*“concede Joe”"),
        (WELL, "Priya almost rolled 4 5 1", "“almost” is not understood"),
        (DUEL, "Marta needs a 7", "“needs” is not understood: Marta's attack takes"),
        ([*DUEL, "3"], "my mistake, it's a 4", "“fix Marta d10 4” or “4”"),
        (TURN_2, "Joe's d8 should have been a 6", "Enter “fix Joe d8 6”"),
        ([*TURN_2, "4 2"], "Marta's attack last turn was an 8", "Enter “fix Marta d10 8”"),
        (DUEL, "she wings it with a 7", "“wings” is not understood"),
        (WELL, "change Tom's roll to 661", "only with was, actually or fix. Enter “fix Tom 661”"),
        (WELL, "Priya rolled 432, but it was cocked", "Only part.*Enter “Priya: 432”"),
        (WELL, "Sam went", "does not fit|not being asked"),
        ([], "Hana is a dwarf paladin with 20 HP", "HP belongs to the match.*atk=3"),
        (WELL, "Priya wants 2 2 2", "not understood"),
        (WELL, "Priya is going to roll 432", "not understood"),
        (WELL, "Lena is here, she's not playing", "Only part|not understood"),
        (WELL, "Tom leaves, not really", "Only part"),
        (WELL, "Tom settles up with Sam", "Say how much: paid Tom Sam N"),
        (PICK, "Sam is on her left", "does not fit|will not do"),
        (REACTION, "Joe still has Ward", "not understood"),
        (TURN_2, "Marta rolled 5 out of turn", "“Marta: d8 5” or “turn Marta, then Marta: 5”"),
        ([*TEAMS, "Joe", "5"], "Priya rolled 7", "rolled early, enter: Priya: d10 7"),
        ([], "Ann is an elf ranger", "how the 5 points are split.*character Ann elf ranger atk=3"),
        ([], "wishing well sounds great", "not understood"),
        (SHEET, "An 200", "does not fit"),
        (TURN_2, "fix 6 volley 9 9", "."),
        (WELL, "adjust Tom -5 hp", "chips, not HP"),
        (WELL, "Pri rolled 432", "whole names"),
        (WELL, "Priya didn't roll 432", "not understood"),
        (WELL, "did Priya roll 432?", "not understood"),
        (WELL, "Sam easily beat Tom at Farkle", "not understood"),
        (DUEL, "Joe takes 12 damage", "adjust Joe hp -12"),
        ([*DUEL, "7"], "Marta hits for 7", "not understood"),
        (TEAMS, "Joe pays", "“pays” does not fit after Joe. Marta\\+Joe's defender takes"),
        (PICK, "Joe sings", "“sings” does not fit after Joe. Priya's pick"),
        (TURN_2, "fix Joe 7", "Say which die it was. Enter “fix Joe d8 7”"),
        ([*WELL, "end"], "debts", "did you mean standings"),
        ([*WELL, "end"], "cocked", "“cocked” is not a command: help"),
        (WELL, "adjsut Tom chips +1", "did you mean adjust Tom chips"),
    ],
)
def test_what_has_two_readings_or_none_is_refused(gm, before, line, cause):
    gm(*before).refuses(line, cause)


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("who's winning?", "sheets"),
        ("How much HP does Joe have left", "sheets"),
        ("so who owes what?", "standings"),
        ("that's it, write it up", "export"),
        ("note who owes whom?", None),
        ("Marta rolled what?", None),
    ],
)
def test_a_question_is_the_word_that_answers_it(gm, question, word):
    command = gm(*DUEL).session.hints.screen_command(question)
    assert (command and command.word) == word


def test_no_is_not_short_for_a_speaker(gm):
    gm("character Nora dwarf wizard atk=2", *CAST, "new duel Marta Nora", "6 1", "7", "1")
    assert gm("no ward").asked == "Nora attack"


def test_a_turn_that_is_given_says_whom_it_passes_over(gm):
    assert "Play goes on from Tom, passing over Priya and Sam" in gm(*WELL, "turn Tom").said


def test_a_die_that_was_left_unrolled_is_mended_by_its_turn(gm):
    gm(*LYCAN).refuses("fix Lena d12 11", "end the line with: turn 1")


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (SHEET, "Bob rolled 350 for Ann"),
        (SHEET, "Bob scored 300 + 50"),
        (SHEET, "Bob scored twenty five"),
        (SHEET, "Bob – 200"),
        (SHEET, "Ann actually got 50 more"),
        (SHEET, "Ann made it to 2000"),
        (WELL, "Tom is paid 5 by Sam"),
        (WELL, "Tom paid 5 for Sam"),
        (WELL, "Tom will pay Sam 5"),
        (WELL, "Tom goes home, Sam as well"),
        (WELL, "Tom leaves, no wait"),
        (WELL, "remove Sam's last"),
        (WELL, "Tom was Amazing"),
        (WELL, "undo everything"),
        (WELL, "adjust Tom 10 -5"),
        (WELL, "Tom beat Sam at Farkle twice"),
        (WELL, "Nobody beat Sam at Farkle"),
        (["new well Ann Bob Skip", "432"], "skip a turn"),
        (["new well Ann Bob Chip"], "remove a chip"),
        (PICK, "Sam rolled 432"),
        (PICK, "thanks Sam"),
        (PICK, "that's right"),
        (DUEL, "attacks with 7, no, 8"),
        (DUEL, "rolled 5 plus 3"),
        (DUEL, "Marta rolls 3d6 7"),
        (REACTION, "not yet"),
        (REACTION, "wait, no"),
        (REACTION, "Joe doesn't attack 7"),
        (REACTION, "Joe takes a hit of 5"),
        (TURN_2, "Marta was hit for 5"),
        (TURN_2, "Marta's attack was 2 more"),
        (TURN_2, "Marta's d10 was 3, Joe's too"),
        (TURN_2, "Marta is out of volley"),
        (TURN_2, "Joe is out"),
        (SHEET, "end of round"),
        (SHEET, "Bob banks 300 and stops there"),
        (SHEET, "Bob gives Ann 50"),
        (SHEET, "Bob has no score yet"),
        (REROLL, "Ann keeps the 3"),
        (REROLL, "no, 3"),
        ([*WELL, "paid Tom Sam 3"], "Tom actually paid Sam 5"),
        ([*RING, "Sam 5 3"], "Sam takes on Priya next"),
        (TURN_2, "Joe gets to go"),
        (TURN_2, "Joe forfeits this turn"),
        (TURN_2, "Joe attacks 7, that's enough"),
        (TURN_2, "Marta's volley didn't succeed"),
        (TURN_2, "only a scratch"),
        (TURN_2, "Joe pays Marta back with a 7"),
        (REACTION, "never mind"),
        (PICK, "give Joe 1 chip back"),
        (TEAMS, "attack Joe"),
        (PICK, "Joe pays Priya 1"),
        (WELL, "Tom leaves, Sam is out"),
        (WELL, "Tom is leaving, Sam is going too"),
        (WELL, "Tom goes last"),
        (WELL, "delete Tom"),
        (TEAMS, "Joe leaves his team"),
        ([*TEAMS, "Marta"], "Sam attacks Joe with 5"),
        (RING, "Priya attacks Sam"),
        (WELL, "Tom gets a 2 chip penalty"),
        (WELL, "penalty: Tom 2 chips"),
        (WELL, "fine Tom 2 chips"),
        (SHEET, "Bob gets a 50 point penalty"),
        (TURN_2, "sorry, Joe rolled a 5"),
        (REACTION, "no, 5"),
        (SHEET, "sorry, 450"),
        (SHEET, "Bob is on 500"),
        (TURN_2, "next match, make it 40 HP"),
        (WELL, "one more round, then we stop there"),
        (TURN_2, "let's stop for pizza"),
        (TURN_2, "Joe left, he'll be back"),
        (TURN_2, "Sam and Priya duel next"),
        (TURN_2, "Marta's atk is actually 2"),
        (TURN_2, "Ann is an elf ranger with 2 attack and 1 defence"),
        (TURN_2, "I'm an elf ranger with 3 attack"),
        (TURN_2, "Joe attacks Marta, who rolls a 3"),
        (TURN_2, "Marta didn't use volley, she used flameburst 3"),
        (WELL, "Tom beat Priya in the end"),
        (WELL, "Sam gives Tom a chip"),
        (WELL, "Pizza has arrived!"),
        (TEAMS, "me and Sam against Marta and Joe"),
        (TEAMS, "make it 100 50 each"),
        (DUEL, "fix Marta spells=flameburst,dispel,sheerwind"),
        (TURN_2, "Marta lobs Joe a potion, give him 5 HP"),
        (PICK[:1], "Priya 1 3 4, poor Sam"),
        (TURN_2, "Joe's off to the loo"),
        (TURN_2, "Joe left to make some tea"),
        (TURN_2, "Joe has to go, bathroom"),
        (TURN_2, "Joe leaves for a bit"),
        (["new well Zoë Zoé"], "zoe rolled 432"),
        (PICK, "Priya pays Sam 1"),
        (TEAMS, "Marta attacks Joe"),
    ],
)
def test_what_only_looks_like_an_entry_is_refused(gm, before, line):
    gm(*before).refuses(line, ".")


def test_a_misspelt_name_brings_no_offer_to_mend_another_players_die(gm):
    with pytest.raises(Refusal) as refused:
        gm(*WELL, "Smam's throw was 551")
    assert "fix" not in str(refused.value)


def test_no_wild_suggestion(gm):
    with pytest.raises(Refusal) as refused:
        gm(*DUEL, "cocked")
    assert "did you mean" not in str(refused.value)


def test_small_words_are_short_for_nothing(gm):
    gm("character Ann elf mystic atk=3", *CAST, "new duel Ann Joe hp=20", "6 1")
    assert gm("a 2").script[-1] == "2"


def test_a_throw_out_of_turn_need_not_be_typed_again(gm):
    with pytest.raises(Refusal, match="enter: turn Tom 432") as refused:
        gm(*WELL, "Tom rolled 432")
    assert gm(refused.value.suggestion).script[-2:] == ["turn Tom", "4 3 2"]


def test_the_turn_is_suggested_only_if_it_would_work(gm):
    with pytest.raises(Refusal) as refused:
        gm(*DUEL, "volley 14", "Joe: d10 4")
    assert "turn Joe" not in str(refused.value)


@pytest.mark.parametrize(
    ("slip", "fix", "meant"),
    [
        (["volley 14 fl 3 7", "1", "pass"], "drop Marta volley", ["fl 3 7", "1", "pass"]),
        (["volley", "14", "7", "1"], "drop Marta volley", ["7", "1"]),
        (["d20 14 d10 7 volley", "1"], "drop Marta volley", ["d10 7", "1"]),
        (["volley 14"], "drop Marta volley", []),
        (["7", "1", "ward 12", "5"], "drop Joe ward", ["7", "1", "pass", "5"]),
        (["Joe: ward 12", "7"], "drop Joe ward", ["7"]),
    ],
)
def test_an_ability_is_taken_out_with_its_dice(slip, fix, meant):
    fixed, clean = GM("fixed")(*DUEL, *slip, fix).restart(), GM("clean")(*DUEL, *meant)
    assert (fixed.hp, fixed.asked, fixed.state["held"]) == (clean.hp, clean.asked, [])
    assert "unused" not in fixed.state


@pytest.mark.parametrize("dice", [["5 3", "6 4"], ["Marta: d8 3", "5", "6", "Marta: d8 4"]])
def test_a_new_defender_takes_the_turns_d8s(gm, dice):
    gm(*TEAMS, "Marta", *dice, "fix defender Joe").restart()
    # Joe has Def 5: 25 against 15, and 12 against 20.
    assert gm.hp == [500, 490] and gm.state["missing"] is None
    assert "Match 1: The defender in turn 1 was Joe, not Marta." in gm.markdown


def test_a_new_target_takes_the_turns_d8(gm):
    assert gm(*RING, "Sam 5 3", "fix target Priya").hp == [100, 100, 95]


def test_a_match_can_have_had_other_options(gm):
    gm("new well Ann Bob chips=2 games=1", "111", "fix games=2")
    assert not gm.state["over"] and gm.script[0] == "new well Ann Bob chips=2 games=2"
    assert gm("fix Stake = 5").chips == [2, 5]


def test_a_correction_says_that_throws_changed_hands(gm):
    gm("new well Ann Bob Cat chips=2", "335", "135", "246")
    assert "2 later throws went to other players" in gm("fix 2 116").said


def test_a_lasting_effect_says_what_it_replaces(gm):
    gm("define spell venom when=attack die=6 poison=roll turns=3")
    gm.duel("orc warrior atk=3 spells=venom")("venom 6 1 8", "1 8", "venom 1")
    assert "will lose 1 a turn for 3 turns, in place of the 6" in gm.said


def test_corrections_name_their_match_as_the_log_numbers_it(gm):
    gm(*WELL, *WELL, "fix Tom 661", "drop match 1")
    assert "- Match 1: Tom's throw in game 1" in gm.markdown


def test_abilities_and_picks_can_be_picked_for_correction(gm):
    gm(*TEAMS, "Marta", "warrior 5 6 6 6 6")
    hints, last = gm.session.hints, gm.session.entries
    starts = [fix.start for number in (last - 1, last) for fix in hints.fix_lines(number)]
    assert starts[0] == "fix defender " and "drop Sam warrior-strike" in starts


def test_a_fix_of_a_pick_needs_a_neighbour(gm):
    gm(*PICK, "Joe").refuses("fix Priya turn 1", "not a neighbour")
