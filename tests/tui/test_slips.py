"""Slips are mended on the screen without an entry's number."""

import asyncio

import pytest

from tests.gm import DUMMY
from tests.tui.driver import using

pytestmark = pytest.mark.slow

RANGER = "elf ranger atk=3 spells=flameburst,sheerwind"


async def test_a_late_ability_completes_and_is_read_back(gm):
    async with using(gm.duel(RANGER)("9")) as user:
        await user.type("vo")
        await user.press("tab")
        await user.type("14")
        assert user.line == "volley 14"
        await user.sees("⏎ Volley of Arrows (14) goes into Ann's attack in turn 1")


async def test_tab_types_the_line_that_a_refusal_offers(gm):
    async with using(gm.duel(RANGER)("9", "4", "2")) as user:
        await user.type("Ann: volley 14\n")
        assert user.line == "Ann: volley 14"
        await user.sees("Type forgot Ann volley 14")
        await user.press("tab", "enter")
    assert gm.restart().hp == [100, 77]


async def test_a_click_on_a_die_in_the_log_begins_its_correction(gm):
    async with using(gm.duel(RANGER)("9", "7", "2", "3")) as user:
        await user.click("7", row_with="against 7")
        assert user.line == "fix Bob d8 "
        await user.type("4\n")
    assert gm.restart().hp == [100, 84]


async def test_arrows_pick_a_die_in_the_history(gm):
    async with using(gm.duel(RANGER)("volley 3 9", "4", "2", "3", "volley 2 1")) as user:
        await user.type("history\n")
        await user.press("up", "up", "up", "up", "right", "enter")
        await user.type("14")
        assert user.line == "fix Ann volley 14 turn 1"
        await user.press("enter")
    assert gm.restart().hp == [100, 77]


def test_a_throw_is_picked_whole(gm):
    hints = gm("new well Ann Bob", "442", "111", "235").session.hints
    lines = [(fix.start, fix.end) for number in (2, 4) for fix in hints.fix_lines(number)]
    assert lines == [("fix Ann ", " turn 1"), ("fix Ann ", "")]


@pytest.mark.parametrize("word", ["export", "exit", "fix", "rematch", "turn today"])
async def test_a_word_and_enter_on_the_home_screen_changes_no_night(gm, word):
    stored = gm("new well Ann Bob", "442").path.read_bytes()
    async with using() as user:
        await user.type(f"{word}\n")
    assert gm.path.read_bytes() == stored


async def test_a_deleted_night_comes_back_by_undo_or_from_restore(gm):
    gm("new well Ann Bob", "442").session.close()
    async with using() as user:
        await user.press("ctrl+x", "enter")
        assert not gm.path.exists()
        await user.press("ctrl+z")
        assert gm.path.exists()
        await user.press("ctrl+x", "enter")
        await user.click("Restore  ")
        await user.click("Deleted: night")
        await user.press("enter")
        await user.sees("Brought back night")
    assert gm.restart().chips == [9, 8]


@pytest.mark.parametrize(
    ("line", "doubt"), [("fix 5 1", "from before this match"), ("fix 10 1", "the 10 that was just")]
)
async def test_a_number_that_may_be_a_slip_takes_a_second_enter(gm, line, doubt):
    gm.duel(DUMMY)("7", "3", "end", "rematch", "6 1", "10")
    async with using(gm) as user:
        await user.type(f"{line}\n")
        assert doubt in user.screen
        assert not gm.restart().session.steps.just_corrected()
        await asyncio.sleep(0.05)  # Not part of the same burst of keys.
        await user.press("enter")
    assert gm.restart().session.steps.just_corrected()
