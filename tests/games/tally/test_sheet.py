"""The score sheet, typed as a GM would."""

import pytest

from tests.gm import GM


def totals(gm):
    return list(gm.state["scores"].values())


def test_scores_come_in_any_order_and_the_goal_ends_a_whole_round(gm):
    gm("new tally Ann Bob Cat name=Farkle goal=1500", "350", "Cat 1,200")
    assert gm.state["prompt"] == {
        "key": "score",
        "player": "Bob",
        "dice": [],
        "offers": ["next"],
        "usual": None,
    }
    assert totals(gm("0", "Bob -50 next", "fix Ann 300 round 1")) == [300, -50, 1200]
    assert not gm("Cat: 250+50").state["over"]
    assert gm("0 0").state["winners"] == ["Cat"]
    assert "| 1 | 300 | 0 | 1,200 |" in gm.markdown
    assert "Match 1: Farkle. Cat wins, with 1,500" in gm.markdown
    assert GM("again")(*gm.script).state == gm.restart().state


@pytest.mark.parametrize(
    ("line", "ann"),
    [
        ("300 + 50", 350),
        ("Ann 1,000+50", 1050),
        ("Ann:−5", -5),
        ("ann,350", 350),
        ("٣٥", 35),
        ("Ann -1,200", -1200),
    ],
)
def test_a_score_as_people_type_it(gm, line, ann):
    assert totals(gm("new tally Ann Bob", line)) == [ann, 0]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1,200", "write 1200, or 1 200"),
        ("2.5", "decimal point"),
        ("1000000", "too much"),
        ("Bob - 50", "could be a minus"),
        ("Ann 7", "fix Ann 7. For a new round: next Ann 7"),
        ("1 2 3", "match ends before “3”"),
        ("Bob", "score is missing"),
        ("d6 3", "does not fit"),
        ("n 5", "could be next or Nina"),
        ("new tally Ann Bob name=Liar's Dice", "in quotes"),
    ],
)
def test_refusals(gm, line, cause):
    gm("new tally Ann Bob Nina rounds=1", "5").refuses(line, cause)


def test_teams_and_the_lowest_total(gm):
    gm("new tally Ann Bob vs Cat wins=low", "Bob 5", "7", "Ann+Bob 1", "end")
    assert (gm.state["scores"], gm.state["winners"]) == ({"Ann+Bob": 6, "Cat": 7}, ["Ann+Bob"])
    assert "stopped" not in gm.markdown.lower()
    assert list(gm("rematch").state["scores"]) == ["Ann+Bob", "Cat"]
    assert GM("again")(*gm.script).state == gm.state


def test_a_fix_that_ends_the_match_sooner_quotes_the_later_scores(gm):
    gm("new tally Ann Bob goal=100", "10 20", "30 40", "fix Ann 100 round 1")
    assert (gm.state["winners"], gm.state["unused"]) == (["Ann"], ["Ann: 30 Bob: 40"])


@pytest.mark.parametrize("players", ["Ann Bob", "Ann Bob Cat"])
def test_a_nought_from_next_can_be_fixed(gm, players):
    gm(f"new tally {players}", "10 next", "5", "fix Bob 7")
    assert totals(gm)[:2] == [15, 7]
    assert gm.asked == "Bob score"
    assert "unused" not in gm.state


def test_rulings(gm):
    gm("new tally Ann Bob Cat", "-50 90", "join Dan", "adjust Ann score +10", "leave Bob")
    assert totals(gm) == [-40, 90, 0]
    gm("1", "2 3 4").refuses("Bob 1", "has left")
    assert (totals(gm), gm("end").state["winners"]) == ([-38, 90, 4, 4], ["Cat", "Dan"])


def test_a_sheet_with_no_score_is_in_no_report(gm):
    assert "Match 1" not in gm("new tally Ann Bob", "end").markdown
