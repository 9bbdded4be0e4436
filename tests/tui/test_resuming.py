"""Corrections on the screen resume by themselves, and the band asks for what is missing."""

import pytest

from companion.engine.commands import Correct
from companion.engine.input.command import Input
from companion.tui.input.readback import preview, read_back
from companion.tui.input.resuming import Resuming
from tests.tui.driver import using

pytestmark = pytest.mark.slow

DUEL = (
    "character Ann orc thief atk=3",
    "character Bob dwarf wizard atk=3",
    "new duel Ann Bob",
    *("6 1", "7", "3", "ward 12", "5", "2"),
)
WELL = ("new poisoned Ann Bob Cat Dan Eve Fay", "234", "356", "146")
ASKED, BEHIND = "Bob threw their own 2", "the answer below first. Then 1 later entry comes back"
RESUMED = ["2 3 4", "2 5 6", "left", "1 4 6"]


async def test_a_typed_correction_resumes_and_one_undo_takes_it_back(gm):
    async with using(gm(*DUEL)) as user:
        before = user.state
        await user.type("fix 5 1")
        await user.sees("⏎ Left out: 7 “ward 12”")
        assert read_back("fix 5 1", Resuming(user.app.screen.session)).role == "warn"
        await user.press("enter", "enter")
        assert gm.restart().script[-4:] == ["1", "3", "5", "2"]
        await user.press("ctrl+z")
        assert user.state == before


def test_a_correction_that_loses_nothing_is_green(gm):
    command = Correct("fix", 3, Input.of(2, 5, 6))
    notice = preview(command, gm(*WELL).session)
    assert notice.role == "good"
    assert "Will ask" in str(notice.text) and "resume" not in str(notice.text)


@pytest.mark.parametrize("how", ["typed", "word", "completed", "click", "quick"])
async def test_the_band_asks_for_what_is_missing(gm, how):
    async with using(gm(*WELL)) as user:
        before = user.state
        await user.type("fix Bob 256\n")
        assert ASKED in user.screen and BEHIND in user.screen
        if how == "click":
            await user.click("left")
        elif how == "quick":
            await user.type("quick on\n")
            await user.press("left")
        elif how == "completed":
            await user.press("l", "tab", "enter")
        else:
            await user.type("left\n" if how == "typed" else "resume left\n")
        assert gm.restart().script[1:] == RESUMED
        assert BEHIND not in user.screen
        await user.press("ctrl+z")
        assert user.state == before


async def test_a_question_of_an_earlier_match_is_asked_after_a_restart(gm):
    gm(*WELL, "new well Gus Hal", "111", "fix 3 256")
    async with using(gm) as user:
        assert ASKED in user.screen and "Well · match 1 ·" in user.screen
        await user.type("Cat")
        await user.sees("Cat pays")
        await user.press("enter")
        assert "Hal throws" in user.screen
        assert "set_aside" not in user.state


async def test_the_history_screen_resumes_too(gm):
    async with using(gm(*WELL)) as user:
        await user.type("history 3\n\n256")
        await user.sees("Will ask")
        await user.press("enter")
        await user.sees(BEHIND)
        await user.type("l\n")
    assert gm.restart().script[1:] == RESUMED


async def test_a_scripts_correction_is_asked_about_on_the_screen(gm):
    async with using(gm(*WELL, "fix 3 256")) as user:
        await user.sees(BEHIND)
        await user.type("left\n")
    assert gm.restart().script[1:] == RESUMED


async def test_escape_clears_the_line_and_then_gives_up(gm):
    async with using(gm(*WELL)) as user:
        await user.type("fix Bob 256\nle")
        await user.press("escape")
        assert BEHIND in user.screen
        await user.press("escape")
        assert BEHIND not in user.screen
        await user.sees("Gave up on 1 entry: 4 “1 4 6”")
        await user.type("resume\n")
        assert BEHIND in user.screen
        await user.press("escape")
        await user.type("left\n")
        await user.sees("This leaves out")
    assert gm.restart().script[1:] == RESUMED[:-1]


@pytest.mark.parametrize("form", ["turn NAME", "skip", "swap NAME", "after", "faces", "resume"])
async def test_the_order_of_play_is_in_the_palette_and_the_help(gm, form):
    async with using(gm(*WELL)) as user:
        usage = next(u for u in user.app.screen.session.hints.usages().values() if form in u.form)
        await user.type(f"help {usage.word}\n")
        await user.sees(usage.form)
        await user.press("escape", "ctrl+p")
        await user.type(usage.word)
        await user.sees(usage.form)


async def test_numbers_is_in_the_set_up_form(gm):
    async with using(gm("new well Ann Bob numbers=keep", "end")) as user:
        await user.press("f5")
        await user.sees("Numbers  keep")
        await user.sees("⏎ new well Ann Bob numbers=keep")


async def test_someone_who_left_the_well_is_drawn_as_its_winner(gm):
    gm("new well Ann Bob Cat chips=9 games=2", *["135"] * 8, "111", "leave Ann", "111", "end")
    async with using(gm) as user:
        assert "╭ ★ Ann" in user.screen


async def test_a_fix_that_must_ask_tells_its_figures_once_it_is_whole(gm):
    gm("character Ann elf assassin atk=3", "character Bob orc necromancer atk=3")
    gm("new duel Ann Bob", "6 1", "hidden 15 7", "5 3", "6 2")
    async with using(gm) as user:
        await user.type("fix Ann hidden 4\n")
        await user.sees("The fix needs the answer below")
        assert "→ 100" not in user.screen
        await user.type("3\n")
        await user.sees("The later rolls are put back · Bob 66 → 58 HP")
