"""What the page is told, beyond the board."""

from companion.web.view import view_of
from tests.gm import DUMMY

MENDING = "The GM is mending an earlier roll"


def test_a_knock_out_is_news_until_the_next_roll_though_a_vampyre_feeds(gm):
    gm.duel(DUMMY, DUMMY, "vampyre warrior atk=2", options="hp=10")("10 1")
    view = view_of(gm.session)
    assert "Vampyre" in view.log[-1].spans[0][0]
    assert view.news == ["Bob is knocked out"]
    assert view_of(gm("note ouch", "1").session).news == ["Bob is knocked out"]
    assert view_of(gm("8").session).news == []


def test_a_new_match_has_no_news_of_the_last(gm):
    gm("new well Ann Bob chips=3", "111", "end", "new well Ann Bob")
    assert view_of(gm.session).news == []


def test_nobody_is_asked_while_entries_are_set_aside(gm):
    gm("new poisoned Ann Bob Cat Dan Eve Fay", "234", "356", "146", "fix 3 256")
    view = view_of(gm.session)
    assert (view.interruption, view.asked, view.offers) == (MENDING, (), ())
    assert not any(seat.asked for seat in view.seats)
    assert view_of(gm.session).interruption == MENDING
    view = view_of(gm("resume left").session)
    assert (view.interruption, view.asked) == ("", ("dan",))


def test_play_that_goes_on_without_a_resume_ends_the_mending(gm):
    gm("new poisoned Ann Bob Cat Dan Eve Fay", "234", "356", "146", "fix 3 256", "left")
    assert view_of(gm.session).interruption == ""


def test_a_correction_that_ends_the_match_shows_the_result(gm):
    gm.duel(DUMMY, options="hp=10")("1 8")
    number = gm.session.entries
    gm("1 8", f"fix {number} 10 1")
    view = view_of(gm.session)
    assert (view.interruption, view.headline) == ("", "Ann wins the match")
