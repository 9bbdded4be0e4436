"""What the page is told, beyond the board."""

from companion.web.view import view_of
from tests.gm import DUMMY

MENDING = "The GM is mending an earlier roll"


def moment(gm):
    shown = view_of(gm.session).moment
    told = ("".join(text for text, _ in line.spans) for line in shown.lines)
    return [die.face for die in shown.dice], " / ".join(filter(None, (shown.notice, *told)))


def test_a_knock_out_stays_up_with_its_dice_until_the_next_roll(gm):
    gm.duel(DUMMY, DUMMY, "vampyre warrior atk=2", options="hp=10")("10 1", "note ouch")
    dice, told = moment(gm)
    assert dice == [10, 1] and "Bob is knocked out" in told
    assert moment(gm("3")) == ([3], "Cat attacks: d10 3 × Atk 2 = 6")


def test_the_throw_that_wins_a_game_is_shown_but_not_in_the_next_match(gm):
    dice, told = moment(gm("new well Ann Bob chips=3", "111"))
    assert dice == [1, 1, 1] and "takes game 1" in told
    assert moment(gm("end", "new well Ann Bob")) == ([], "")


def test_an_undo_and_a_correction_say_so_but_never_quote_a_note(gm):
    gm("new well Ann Bob", "442")
    assert moment(gm("fix Ann 441"))[1].startswith("Corrected: Ann's throw in game 1")
    assert moment(gm("661", "undo"))[1].startswith("Taken back: Bob's 6 6 1")
    assert moment(gm("note a secret", "undo"))[1].startswith("Taken back: an earlier entry")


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
