import pytest

SIX = "Ann Bob Cat Dan Eve Fay"
TEN = f"{SIX} Gus Hal Ivy Jo".split()


def test_the_published_example(gm):
    gm(f"new well {SIX}", "442")
    assert (gm.chips, gm.state["pot"], gm.asked) == ([10, 9, 10, 8, 10, 10], 3, "Bob throw")


@pytest.mark.parametrize(
    ("die", "owners"),
    [
        (4, "0011"), (4, "012-"), (4, "0123"),
        (6, "000111"), (6, "001122"), (6, "0123--"), (6, "01234-"), (6, "012345"),
        (8, "00001111"), (8, "001122--"), (8, "00112233"), (8, "01234---"), (8, "01234567"),
        (10, "0000011111"), (10, "000111222-"), (10, "00112233--"), (10, "0011223344"),
        (10, "012345----"), (10, "0123456789"),
    ],
)  # fmt: skip
def test_option_die_deals_faces_in_blocks(gm, die, owners):
    players = len(set(owners) - {"-"})
    gm(f"new well {' '.join(TEN[:players])} die={die}")
    for face, owner in enumerate(owners, 1):
        gm(f"{face} {face} {face}")
        assert gm.chips == [7 if str(seat) == owner else 10 for seat in range(players)]
        gm("undo")


def test_option_chips_and_paying_only_what_is_left(gm):
    gm("new well Ann Bob chips=2 games=1", "111")
    assert (gm.chips, gm.state["net"]) == ([2, 2], {"Ann": 0, "Bob": 0})
    assert gm.state["winners"] == ["Ann", "Bob"]
    assert "House rules: a stake of under 10 chips" in gm.markdown


def test_option_games_defaults_to_one_a_player_and_the_winner_throws_first(gm):
    gm("new well Ann Bob Cat chips=2", "551")
    assert (gm.asked, gm.chips) == ("Cat throw", [2, 2, 2])
    gm("331")
    assert gm.asked == "Bob throw"
    gm("335")
    assert gm.state["net"] == {"Ann": -2, "Bob": 2, "Cat": 0}
    assert (gm.state["winners"], gm.chips, gm.asked) == (["Bob"], [2, 3, 1], None)


def test_option_first(gm):
    assert gm("new well Ann Bob Cat first=cat").asked == "Cat throw"
    assert gm("123").asked == "Ann throw"


def test_option_tie_seat_counts_from_the_thrower(gm):
    gm("new well Ann Bob Cat chips=1 games=1 first=Bob", "115")
    assert (gm.state["winners"], gm.chips) == (["Cat"], [0, 1, 2])


def test_option_tie_split_gives_odd_chips_to_the_first(gm):
    gm("new well Ann Bob Cat chips=2 games=1 tie=split", "135", "115")
    assert gm.chips == [2, 1, 3]


def test_option_stacks_carry_keeps_chips_and_buys_in(gm):
    gm("new well Ann Bob Cat chips=2 stacks=carry", "135", "115")
    assert (gm.chips, gm.state["net"]) == ([2, 1, 5], {"Ann": -2, "Bob": -1, "Cat": 3})


def test_poison_goes_left_or_right_once_a_die_and_waits_for_every_pick(gm):
    gm("new poisoned Ann Bob Cat", "125", "left")
    assert (gm.asked, gm.chips) == ("Ann neighbour", [10, 10, 10])
    assert gm("right").chips == [10, 9, 8]


def test_two_player_poison_asks_nothing_and_warns(gm):
    assert "decide nothing" in gm("new poisoned Ann Bob").said
    assert (gm("136").chips, gm.asked) == ([10, 7], "Bob throw")


def test_end_gives_back_the_unfinished_game(gm):
    gm("new well Ann Bob chips=3", "114", "end")
    assert (gm.chips, gm.state["pot"], gm.state["over"], gm.state["winners"]) == (
        [3, 3],
        0,
        True,
        [],
    )
    gm("undo", "111", "114", "end")
    assert (gm.state["net"], gm.state["winners"]) == ({"Ann": 1, "Bob": -1}, ["Ann"])


def test_rematch_keeps_players_and_chosen_options(gm):
    gm("new well Ann Bob chips=7 die=4", "111", "rematch first=Bob")
    assert (gm.chips, gm.state["prompt"]["dice"], gm.asked) == ([7, 7], [4, 4, 4], "Bob throw")
    assert "Abandoned" in gm.markdown


@pytest.mark.parametrize(("value", "winner"), [("net", "Bob"), ("games", "Ann")])
def test_option_match(gm, value, winner):
    gm(f"new well Ann Bob chips=3 games=3 match={value}", "111", "111", "114", "444")
    assert gm.state["winners"] == [winner]
