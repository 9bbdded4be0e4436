"""Corrections that name a player, an ability or a match, and no entry."""

import pytest

from tests.gm import DUMMY, GM

RANGER = "elf ranger atk=3 spells=flameburst"


@pytest.fixture
def duel(gm):
    """Three turns, in which Ann hits for 23 and then 9."""
    return gm.duel(RANGER)("volley 14 9 4", "1 8", "volley 18 1 8")


@pytest.mark.parametrize(
    ("line", "hp", "said"),
    [
        ("fix Ann d10 10", 68, "Ann's d10 in turn 3 was 10, not 1"),
        ("fix Bob d8 7 turn 1", 83, "Bob's d8 in turn 1 was 7, not 4"),
        ("fix bob d8=7 turn 1", 83, "Bob's d8 in turn 1 was 7, not 4"),
        ("fix Ann volley 2", 76, "Ann's d20 for Volley of Arrows in turn 3 was 2, not 18"),
        ("fix Ann Volley of Arrows 20 turn 1", 65, "in turn 1 was 20, not 14"),
        ("fix Ann d10 1", 68, "Ann's d10 in turn 3 stays 1"),
        ("forgot Ann shining 3", 62, "Shining Shot (3) goes into Ann's attack in turn 3"),
        ("forgot Ann fl 4 turn 1", 64, "Flameburst (4) goes into Ann's attack in turn 1"),
        ("fix Ann atk=1", 84, "Ann's character in match 1 is Elf Ranger, Atk 2, Def 5, Flameburst"),
        ("fix Ann orc", 59, "is Orc Ranger, Atk 5"),
        ("fix 5 volley 14 9 7", 83, "Bob's d8 in turn 1 was 7, not 4"),
    ],
)
def test_each_form(duel, line, hp, said):
    assert said in duel(line).said and said in duel.markdown
    assert duel.hp[1] == duel.restart().hp[1] == GM("again")(*duel.script).hp[1] == hp
    assert duel("undo").hp == [100, 68]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fix Ann d12 3", "Ann has rolled no d12 in this match"),
        ("fix Ann d10 3 turn 2", "no d10 in turn 2. Enter “fix Ann d10 3”"),
        ("fix Ann d10 11", "11 is not on a d10"),
        ("fix Ann d10 3 4", "takes 1 face"),
        ("fix Ann 7", "Say which die it was"),
        ("fix Ann shining 3", "has not used Shining Shot"),
        ("fix Ann volley", "The new roll is missing"),
        ("fix Ann vollye 3", "did you mean volley"),
        ("fix Zed d10 3", "not in the latest match"),
        ("forgot Ann volley 3", "already used Volley of Arrows in turn 3"),
        ("forgot Bob volley 3", "no chance to use"),
        ("drop match 2", "choose 1 to 1"),
    ],
)
def test_a_line_that_cannot_be_placed(duel, line, cause):
    duel.refuses(line, cause)


def test_an_ability_that_has_been_used_since_needs_its_turn(gm):
    gm.duel(RANGER)("9 4", "1 8", "volley 18 1 8")
    gm.refuses("forgot Ann volley 14", "enter: forgot Ann volley 14 turn 1")


def test_it_stops_only_at_a_missing_question(duel):
    assert duel("forgot Ann shining turn 1").state["missing"]["key"] == "roll"
    assert duel.restart()("resume 3").hp == [100, 62] and duel("undo").hp == [100, 68]


def test_turn_is_turn_tables_until_an_ability_has_been_named(gm):
    assert gm.duel(RANGER, "elf thief atk=5")("9 4 pass", "forgot Bob turn 15").hp == [84, 68]


def test_a_held_die_is_changed_where_it_was_typed(gm):
    gm.duel(RANGER)("Bob: d8 4", "fix Bob d8 1")
    assert gm.state["held"][0]["face"] == 1
    assert gm("9", "fix Bob d8 2").hp == [100, 74] and gm.script[-2] == "Bob: d8 2"


def test_at_quick_draw_each_has_rolled_one_d4(gm):
    gm.duel("elf mystic atk=3")("quick-draw 4 1", "1 8")
    assert gm.hp == [100, 90] and gm("fix Bob d4 4").hp == [100, 100]


def test_a_throw_in_the_well_and_the_new_winner_first(gm):
    gm("new well Ann Bob Cat chips=3", "135", "1", "1", "3", "fix Bob 334")
    assert gm.said.splitlines()[:2] == [
        "Bob now wins game 1, not Ann",
        "Bob's throw in game 1 of 3 was 3 3 4, not 1 1 3",
    ]


def test_a_new_build_leaves_earlier_matches_alone(duel):
    duel("rematch", "6 1", "9 4", "fix Ann atk=5")
    assert duel.hp == [100, 66] and duel.session.state(7)["hp"]["Bob"] == 68
    assert duel("rematch", "6 1", "9 4").hp == [100, 66]


def test_a_respec_may_name_only_what_changes(duel):
    assert "Elf Ranger, Atk 2, Def 5, Flameburst" in duel("respec Ann atk=1").said
    assert "Troll, Atk 4, Def 4, Flameburst" in duel("respec Ann troll").said
    assert "no spells" in duel("respec Ann orc thief atk=4").said


@pytest.mark.parametrize("line", ["drop match 1", "drop 1"])
def test_the_first_match_goes_though_a_rematch_follows(gm, line):
    gm("new well Ann Bbo chips=5", "111", "note kept", "rename Bbo Bob", "rematch", "444")
    gm("adjust Bob chips +1", line)
    assert gm.script[:2] == ["note kept", "new well Ann Bob chips=5"]
    assert gm.restart().state["chips"] == {"Ann": 5, "Bob": 3}


def test_the_other_matches_stay_as_they_were(gm):
    gm("new well Ann Bob").duel(RANGER)("respec Ann atk=5", "rematch", "6 1", "9 4")
    assert gm("drop match 2").hp == [100, 66] and len(gm.session.matches.starts()) == 2


@pytest.mark.parametrize(
    "line",
    ["rename kinght knight", "rename slahs slash", "fix 1 define skill slash {slash}"],
)
def test_a_misspelt_definition_is_mended_everywhere(gm, line):
    slash = "when=attack die=4 bonus=roll wait=3"
    gm(f"define skill slahs {slash}", "define class kinght skills=slahs")
    gm.duel("elf kinght atk=3", DUMMY)("usual Ann slahs", "3 9 4", "adjust Ann clear slahs")
    state = gm.state
    gm(line.format(slash=slash))
    assert gm.state == state and ("kinght" if "knight" in line else "slahs") not in str(gm.script)


def test_completion(duel):
    complete = duel.session.hints.completions
    assert "fix Ann " in complete("fix A") and complete("drop m") == ["drop match "]
    assert {"fix Ann d10 ", "fix Ann volley ", "fix Ann orc "} <= set(complete("fix Ann "))
    assert complete("forgot Ann sh") == ["forgot Ann shining-shot "]


def test_a_die_that_was_typed_while_a_team_was_being_asked(gm):
    gm.teams(*[DUMMY] * 4)("d10 7", "fix Ann d10 9")
    assert gm.state["held"][0]["face"] == 9


def test_a_die_stops_waiting_for_an_ability_that_its_player_never_had(gm):
    gm.duel(DUMMY, "elf wizard atk=3")("Bob: ward 12", "fix Bob ranger")
    assert gm.state["held"] == [] and GM("again")(*gm.script).hp == gm.hp


@pytest.mark.parametrize("when", ["", " turn 3"])
def test_a_forgotten_ability_goes_in_before_what_withdrew_it(gm, when):
    gm.duel("elf ranger atk=3 spells=dispel", "orc ranger atk=3")("5 4", "3 3", "dispel 4 6 2")
    assert "in turn 3" in gm(f"forgot Ann volley 18{when}").said
    assert gm.script[-1] == "volley 18 dispel 4 6 2"


def test_an_ability_that_is_still_on_offer_is_not_the_one_forgotten(gm):
    gm.duel("elf ranger atk=3 spells=flameburst")("5 4", "3 3", "flameburst")
    assert "in turn 1" in gm("forgot Ann volley 18").said


def test_a_spriggans_second_attack_is_her_latest(gm):
    gm.duel("spriggan ranger atk=5")("10", "2 1", "4 1")
    assert gm.hp == [100, 80]
    assert gm("fix Ann d10 1").script[-2:] == ["2 1", "1 1"]
    assert gm("forgot Ann volley 18").script[-2:] == ["2 1", "volley 18 1 1"]
    assert gm.hp == [100, 86]
