"""What the program tells a group that does not know the game."""

from companion.reports.layout import text_of
from companion.reports.odds.forecast import Forecast


def test_the_rules_are_those_of_the_game_in_hand_or_of_the_one_named(gm):
    every = text_of(gm.session.hints.help("rules"))
    assert "Wishing Well" in every and "d10 × Atk" in every
    playing = text_of(gm("new poisoned Ann Bob Cat").session.hints.help("rules"))
    assert "Poison." in playing and "d10 × Atk" not in playing
    assert "all attack" in text_of(gm.session.hints.help("rules teams"))


def test_the_worked_turns_come_out_as_the_lessons_say(gm):
    state = gm("new well Ann Bob Cat", "331").session.state()
    assert (state["chips"], state["pot"]) == ({"Ann": 9, "Bob": 8, "Cat": 10}, 3)
    state = gm("new poisoned Ann Bob Cat", "331", "right").session.state()
    assert (state["chips"], state["pot"]) == ({"Ann": 10, "Bob": 8, "Cat": 9}, 3)
    gm("character Ann troll atk=1 spells=flameburst", "character Bob golem atk=5")
    assert gm("new duel Ann Bob", "6 1", "fl 3", "7", "5").session.state()["hp"]["Bob"] == 84


def test_a_second_pick_is_told_from_the_first(gm):
    assert "pick 1 of 2" in gm("new poisoned Ann Bob Cat", "224").session.table.board().headline
    assert "own 2 (pick 2 of 2)" in gm("left").session.table.board().headline
    assert "passes both 2s to Bob:" in str(gm("left").session.table.log(4)[0])
    assert "passes the 3 and the 4 to Cat:" in str(
        gm("341 left left").session.table.log(gm.session.entries)[-1]
    )


def reaction(gm, role, hp):
    gm("character Ann troll atk=5", f"character Bob elf {role} atk=5", f"new duel Ann Bob hp={hp}")
    board = gm("6 1", "10", "1").session.table.board()
    return board.headline, board.offers[0].gist


def test_a_reaction_says_what_it_can_achieve(gm):
    headline, gist = reaction(gm, "wizard", hp=17)
    assert "is at −62 HP and cannot be saved" in headline
    assert gist == "gain 39 HP, too little to survive"
    headline, gist = reaction(gm, "priest", hp=70)
    assert "needs 10 to stay in" in headline
    assert gist == "gain 1 to 20 HP, saves on 10+, miss a turn"
    assert reaction(gm, "thief", hp=100) == (
        "Bob took 79 this turn: react, or pass",
        "the foe loses 39 HP",
    )


def test_a_forecast_accounts_for_every_play(gm):
    gm("character Ann lycan ranger atk=3", "character Bob dwarf paladin atk=3", "new duel Ann Bob")
    forecast = Forecast(gm.session.table.simulation(), plays=150)
    forecast.run(60)
    found = forecast.as_json(gm.session.table.name_of)
    assert found["draws"] > 0
    assert round(sum(found["wins"].values()) + found["draws"] + found["stalemate"], 9) == 1
    assert found["margin"] == 0.09  # 8.002 points, rounded up.
    assert "Draw" in text_of(forecast.page(gm.session.table.name_of))


def test_a_character_made_during_a_match_says_when_it_counts(gm):
    gm("character Ann troll atk=5", "character Bob golem atk=5", "new duel Ann Bob")
    assert "next match" not in str(gm.session.table.log(1)[0])
    assert "from the next match" in str(gm("character Ann golem atk=1").session.table.log(4)[0])
