import asyncio
import sqlite3
from contextlib import closing

import pytest

from events import store
from tests.gm import DUMMY
from tests.tui.driver import using

RANGER = "orc ranger atk=3 spells=flameburst,dispel"


@pytest.mark.slow
async def test_read_back_says_where_each_word_will_go(gm):
    async with using(gm.duel(RANGER, "human wizard atk=3")) as user:
        for line, read in {
            "7 4": "Bob the Human (d12: 4)",
            "7 4 dispel 3": "Bob casts Dispel",
            "fl 2 7 4 3": "Bob 100 → 69",
            "11": "11 is not on a d10",
            "undo": "Undo: Ann's 6, Bob's 1",
        }.items():
            await user.type(line)
            await user.sees(read)
            await user.press("escape")
        assert user.state == gm.restart().state


async def test_a_refused_line_stays_to_be_mended(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("447\n")
        assert (user.line, user.state["entries"]) == ("447", 1)
        assert "7 is not on a d6" in user.screen
        await user.press("backspace", "2", "enter")
        assert (user.line, user.state["pot"]) == ("", 3)


async def test_a_paste_waits_at_a_refused_line_and_then_goes_on(gm):
    async with using(gm) as user:
        await user.paste("new well Ann Bob\r\n\r\n111\n447\n456\nnote unfinished")
        assert (user.line, user.state["entries"]) == ("447", 2)
        await user.press("backspace", "2", "enter")
        assert user.line == "note unfinished"
    assert gm.restart().script == ["new well Ann Bob", "1 1 1", "4 4 2", "4 5 6"]


async def test_tab_up_and_enter_alone(gm):
    async with using(gm.duel(RANGER, "elf wizard atk=3")) as user:
        await user.press("enter", "v", "tab")
        assert (user.line, user.state["entries"]) == ("volley ", 4)
        await user.type("9 7 1\n")
        await user.press("enter", "up", "up")
        assert user.line == "volley 9 7 1"
    assert gm.restart().script[-1] == "pass"


async def test_abandoning_a_match_asks_first(gm):
    async with using(gm("new well Ann Bob", "111")) as user:
        await user.type("rematch\n")
        assert "Abandon it?" in user.screen
        await user.press("escape")
        await user.type("rematch\n")
        assert user.state["entries"] == 2
        await user.press("enter")
        assert user.state["entries"] == 3


async def test_an_entry_that_cannot_be_saved_is_not_shown(gm, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE_MS", 20)
    async with using(gm("new well Ann Bob")) as user:
        with closing(sqlite3.connect(gm.path, isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            await user.type("111\n")
            assert "NOT SAVED" in user.screen and "Ann throws three" in user.screen
        await user.press("enter")
        assert "saved ✓" in user.screen and "Bob throws three" in user.screen


async def test_another_programs_entry_appears_and_stops_a_half_typed_answer(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("44")
        gm("123")
        await user.sees("Ann throws 1 2 3")
        await user.type("2\n")
        assert "Your line was not entered" in " ".join(user.screen.split())
        assert user.state["entries"] == 2


async def test_a_player_named_like_a_screen_word_can_be_picked(gm):
    gm.teams(*[DUMMY] * 4)("rename Cat Dice")
    async with using(gm) as user:
        await user.type("dice\n")
        assert "Ann attacks Dice" in user.screen


async def test_a_half_typed_answer_is_stopped_even_if_the_change_came_behind_another_screen(gm):
    async with using(gm("new well Ann Bob Cat")) as user:
        await user.type("333")
        await user.press("f2")
        gm("111")
        await user.sees("of 2")
        await user.press("escape", "enter")
        assert "Your line was not entered" in " ".join(user.screen.split())
        assert user.state["entries"] == 2


@pytest.mark.slow
async def test_lines_typed_in_a_burst_behind_a_refused_one_wait_for_it(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("447\n333\n222\n")
        await user.paste("456\n")
        assert (user.line, "3 waiting lines" in user.screen) == ("447", True)
        await user.press("backspace", "2", "enter")
    assert gm.restart().script[1:] == ["4 4 2", "3 3 3", "2 2 2", "4 5 6"]


async def test_a_paste_pauses_at_a_line_that_opens_another_screen(gm):
    async with using(gm("new well Ann Bob", "111")) as user:
        await user.paste("history\nundo\n")
        await user.sees("entry 2 of 2")
        await user.press("escape")
        assert (user.line, user.state["entries"]) == ("undo", 2)


@pytest.mark.slow
async def test_a_correction_that_another_program_overtook_is_not_made(gm):
    async with using(gm("new well Ann Bob", "111", "616", "123")) as user:
        await user.type("history 3\n")
        await user.press("f9")
        gm("drop 2")
        await user.press("enter")
        assert "Another program" in user.screen
    assert gm.restart().script[1:] == ["6 1 6", "1 2 3"]


@pytest.mark.slow
async def test_clicked_faces_collect_until_the_throw_is_whole(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.click_faces("3d6", 4, 5)
        await user.sees("4 5, and 1 more die")
        await user.press("backspace")
        await user.click_faces("3d6", 4, 2)
        await user.click_faces("3d6", 6, 6)
        await user.press("escape")
        await user.type("1")
        await user.click_faces("3d6", 2, 3)
    assert gm.restart().script[1:] == ["4 4 2", "1 2 3"]


@pytest.mark.slow
async def test_a_form_asks_before_abandoning_and_keeps_the_half_typed_line(gm):
    async with using(gm("new well Ann Bob", "111")) as user:
        await user.type("note so")
        await user.press("f5", "f5")
        assert ("Abandon it?" in user.screen, user.state["entries"]) == (True, 2)
        await user.press("enter")
        assert (user.line, user.state["entries"]) == ("note so", 3)


async def test_typing_on_replaces_a_line_that_would_abandon_the_match(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("rematch\n")
        await user.sees("Abandon it")
        await asyncio.sleep(0.1)  # Or the keys would count as part of the same burst.
        await user.type("442\n")
        assert (user.state["entries"], user.state["pot"]) == (2, 3)


@pytest.mark.parametrize("page", ["help rules", "recap", "dice"])
async def test_a_line_typed_on_a_page_is_entered_at_the_table(gm, page):
    async with using(gm("new well Ann Bob")) as user:
        await user.type(f"{page}\n")
        await user.sees("esc Back")
        await user.type(f"123\n{page}\nnote still here\n")
        await user.sees("still here")
        assert user.state["entries"] == 3


async def test_a_pages_own_keys_are_not_typed(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("help\n")
        await user.press("slash", "down")
        assert "esc Back" in user.screen
        await user.press("q")
        assert user.line == ""


@pytest.mark.slow
async def test_lines_behind_a_match_that_would_be_abandoned_are_counted(gm):
    async with using(gm("new well Ann Bob", "123")) as user:
        await user.paste("new well Cat Dan\n456\n")
        await user.sees("Abandon it and start, then 1 waiting line")


async def test_tab_goes_through_the_readings_of_a_line_that_has_two(gm):
    async with using(gm.duel(DUMMY)("9")) as user:
        await user.type("sorry, that's a 1\n")
        for line in ("fix Ann d10 1", "1", "fix Ann d10 1"):
            await user.press("tab")
            assert user.line == line
        await user.press("enter")
    assert gm.restart().script[-1] == "1" and gm.state["prompt"]["key"] == "defend"


async def test_a_throw_whose_name_would_also_make_the_pick_is_asked_about(gm):
    async with using(gm("new poisoned Ann Bob Cat", "134")) as user:
        await user.type("Bob 665\n")
        await user.sees("is taken first as Ann's pick")
        assert user.state["prompt"]["key"] == "neighbour"
        await user.press("enter")
        assert user.state["prompt"]["player"] == "Cat"
