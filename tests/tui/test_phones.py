"""What the GM sees of phones: their entries, and their seats."""

import json

import pytest

from companion.session.devices.lobby import Lobby
from companion.session.devices.seats import Seats
from companion.tui.input import input_controller
from tests.cli.in_process import companion
from tests.gm import DUMMY
from tests.session.test_phones import Phone
from tests.tui.driver import using

pytestmark = pytest.mark.slow

FIRST = "A phone got there first"


def is_calm(user):
    return "Another program" not in user.screen and "✗" not in "".join(user.rows[-5:])


@pytest.fixture
def slow_glance(monkeypatch):
    monkeypatch.setattr(input_controller, "GLANCE_SECONDS", 60)
    monkeypatch.setattr(input_controller, "MID_ROLL_SECONDS", 60)


async def test_an_entry_is_marked_and_leaves_a_note_being_typed_alone(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("note piz")
        Phone(gm, "ann").tap(1, 2, 3)
        await user.sees("2☎")
        assert user.line == "note piz" and is_calm(user)
        await user.type("za\nhistory 2\n")
        await user.sees("What a phone sent for entry 2")
    assert gm.restart().script[-1] == "note pizza"


@pytest.mark.parametrize("shown_first", [True, False])
async def test_a_half_typed_answer_is_not_given_to_the_next_question(gm, shown_first):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("442")
        Phone(gm, "ann").tap(1, 2, 3)
        if shown_first:
            await user.sees("2☎")
        await user.type("\n")
        assert FIRST in user.screen and is_calm(user)
        assert (user.line, user.state["entries"]) == ("442", 2)


@pytest.mark.parametrize(("before", "after"), [("44", "2"), ("", "442"), ("", "/")])
async def test_quick_keys_for_an_answered_question_are_turned_away(gm, slow_glance, before, after):
    async with using(gm("new well Ann Bob")) as user:
        await user.type(f"quick on\n{before}")
        Phone(gm, "ann").tap(1, 2, 3)
        await user.sees("2☎")
        await user.type(after)
        assert FIRST in user.screen and is_calm(user)
        assert (user.state["entries"], user.app.screen.controller.partial.begun) == (2, False)


async def test_a_quick_key_outlasts_another_players_early_die(gm):
    gm.seat(DUMMY, DUMMY)
    gm("new duel Ann Bob")
    async with using(gm) as user:
        await user.type("quick on\n")
        entries = user.state["entries"]
        Phone(gm, "bob").tap(3)
        await user.sees("☎")
        await user.type("5")
        assert FIRST not in user.screen and user.state["entries"] == entries + 2


async def test_a_correction_outlasts_a_phones_entry(gm):
    async with using(gm("new well Ann Bob", "111")) as user:
        await user.press("f2", "f7")
        await user.type("12")
        Phone(gm, "bob").tap(4, 5, 6)
        await user.sees("Bob throws 4 5 6")
        await user.type("3\n")
    assert gm.restart().script[1:] == ["1 2 3", "4 5 6"]


async def test_an_entry_behind_a_form_raises_no_warning(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.press("f5")
        Phone(gm, "ann").tap(1, 2, 3)
        await user.press("escape")
        await user.sees("2☎")
        assert is_calm(user)


async def test_seats_are_listed_and_freed_by_word_and_by_command(gm):
    seats = Seats(gm("new well Ann Bob Cat").session)
    for player in ("ann", "bob", "cat"):
        Lobby(seats._session).take_seat(player, player)
    seats.mark_connected(["ann"])
    async with using(gm) as user:
        await user.type("seats free cat\nseats\n")
        await user.sees("Bob: away · Cat: no phone")
    said = companion("enter", "night", stdin="seats free Bob\nseats free Zed\n")
    assert "Bob's seat is free" in said.stdout and "Zed" in said.stdout + said.stderr
    assert list(seats.holders()) == ["ann"]
    listed = json.loads(companion("seats", "night", "--free", "Ann", "--json").stdout)
    assert [seat["taken"] for seat in listed["seats"]] == [False] * 3
    assert "No phone has Ann's seat" in companion("seats", "night", "--free", "Ann").stderr
