"""A player's name is never taken for an answer that is spelt the same."""

import pytest

from tests.gm import GM


@pytest.fixture(params=["Pass", "Unrolled"])
def name(request, gm):
    """Ann+Bob attack, and Cat or this player is to defend."""
    gm(*(f"character {who} troll atk=3" for who in ("Ann", "Bob", "Cat", request.param)))
    gm(f"new teams Ann+Bob Cat+{request.param}", "6 6 1 1")
    return request.param


def test_dropping_a_pick_fills_in_the_one_who_defended(gm, name):
    gm("Cat", "7", "drop 7")
    assert gm.asked == "Cat defend"


def test_a_pick_that_no_longer_fits_is_not_ignored_like_a_pass(gm, name):
    assert gm(name, "insert 7 Cat").state["set_aside"] == [7]


def test_the_pick_is_not_a_pass_on_the_board(gm, name):
    assert not any(offer.is_pass for offer in gm.session.table.board().offers)


def test_a_command_that_is_also_a_pick_is_exported_as_the_command(gm):
    gm(*(f"character {who} troll atk=3" for who in ("Ann", "Bob", "Skip", "Dan")))
    gm("new teams Ann+Bob Skip+Dan", "6 6 1 1", "!skip")
    assert GM("again")(*gm.script).state == gm.state
