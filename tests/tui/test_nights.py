"""Whole nights through the real app."""

import re
from pathlib import Path

import pytest

from tests.gm import GM
from tests.tui.driver import using

pytestmark = pytest.mark.slow


def exported():
    (path,) = Path("exports").iterdir()
    return path.read_text("utf-8")


async def test_the_well_by_keyboard_alone(tmp_path):
    async with using() as user:
        await user.press("enter")
        await user.type("Ann, Old Bob")
        await user.press("tab", "tab", "4", "tab", "1")
        await user.sees('new well Ann "Old Bob" chips=4 games=1')
        await user.press("enter")
        await user.sees("Ann throws three d6")
        await user.type("111\n666\n")
        await user.sees("Undo Old Bob's 6 6 6")
        await user.press("ctrl+z")
        await user.sees("Redo Old Bob's 6 6")
        await user.type("144\n")
        await user.sees("Ann wins the match")
        await user.press("f2", "up", "enter")
        await user.sees("Entry 2 is “1 1 1”")
        await user.type("444")
        await user.sees("Old Bob now wins the match, not Ann")
        await user.press("enter", "f4")
        await user.sees("Exported to")
        assert str(tmp_path / "exports") in "".join(row.strip() for row in user.rows)
    assert "Old Bob wins, 1 chip up" in exported()


@pytest.mark.long
async def test_a_duel_by_keyboard_alone():
    async with using() as user:
        await user.press("n", "shift+tab", "enter", "down", "down", "enter", "tab")
        await user.type("Ann Bob")
        await user.press("tab", *"20", "enter")
        await user.sees("Pick a character for Ann")
        await user.press("end", "enter")
        await user.sees("Build a character")
        await user.press(*["down"] * 5, "enter", "space", "down", "down", "space")
        await user.sees("Ann: Troll, Atk 6, Def 2, Flameburst and Dispel")
        await user.press("ctrl+s")
        await user.sees("Pick a character for Bob")
        await user.press("enter")
        await user.sees("Ann rolls the d6 for initiative")
        await user.type("6 1\n9\n1\n")
        await user.sees("Ann wins the match")
        name = user.app.screen.session.name
    assert GM(name).script[:3] == [
        "character Ann troll atk=3 spells=flameburst,dispel",
        "character Bob orc warrior atk=3 spells=flameburst",
        "new duel Ann Bob hp=20",
    ]


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
@pytest.mark.long
async def test_a_duel_by_mouse_alone(size):
    async with using(size=size) as user:
        await user.click("New session")
        await user.click("Wishing Well")
        await user.click("Dice, Pen, & Paper  ")
        await user.click("+ Player 1")
        await user.click("+ Player 2")
        await user.click("Start")
        await user.click("Build your own")
        await user.click("Fiend")
        await user.click("Lich Lord")
        await user.click("Done")
        await user.click("Build your own")
        await user.sees("Player 2: Elf Warrior")
        await user.click("Done")
        await user.sees("for initiative")
        await user.click_faces("d6", 6, 1)
        await user.click("Ultimate Evil")
        await user.click_faces("d10", 10)
        await user.click_faces("d8", 1)
        await user.click_faces("d10", 1)
        await user.click("Ultimate Evil")
        await user.sees("Player 1 wins the match")
        await user.click("history")
        await user.click("Player 2 attacks: d10 1")
        await user.click("Fix")
        await user.type("2")  # The match is over, so there are no faces to click.
        await user.sees("d10 in turn 2 was 2, not 1")
        await user.press("enter")
        await user.click(" export ")
        await user.sees("Exported to")
    assert "d10 in turn 2 was 2, not 1" in exported()


async def test_the_well_by_mouse_with_players_from_an_earlier_session(gm):
    gm("new well Ann Bob Cat")
    async with using() as user:
        await user.click("New session")
        await user.click("Wishing Well", row_with="Game")
        await user.click("Poisoned Well")
        await user.click("+ Cat")
        await user.click("+ Ann")
        await user.sees("the dice decide nothing")
        await user.click("+ Bob")
        await user.click("Start")
        await user.sees("Cat throws")
        await user.click_faces("3d6", 1, 3, 3)
        await user.click("right")
        assert user.state["chips"] == {"Cat": 10, "Ann": 8, "Bob": 9}


async def test_resuming_shows_a_recap_and_the_same_question(gm):
    gm("new poisoned Ann Bob Cat", "345", "345")
    async with using() as user:
        await user.sees("Ann, Bob, Cat · game 1 of 3")
        await user.press("enter")
        await user.sees("Last played")
        assert "Bob threw their own 3" in user.screen


async def test_the_demo_leads_through_its_steps_and_keeps_nothing(home):
    async with using() as user:
        await user.press("d")
        await user.sees("help rules")
        scratch, steps, typed = user.app.screen.session.file.path, [], []
        while "That is the tour" not in user.screen:
            text = " ".join(user.screen.split())
            step, line, key = re.search(
                r"Step (\d) of 6.*?(?:Type (.+?) and Enter|Press (\d))", text
            ).groups()
            steps.append(step)
            typed.append(line or key)
            assert len(steps) < 15
            await user.type(key or line + "\n")
            assert "✗ “" not in user.screen and not user.line
        assert steps == list("123456")
        assert typed[1] == "volley 9" and typed[-1] == "fix Bob d8 5"
        assert not user.app.settings.quick
    assert not scratch.exists() and not [path for path in home.rglob("*") if path.is_file()]


@pytest.mark.parametrize("game", ["well", "poisoned", "duel", "teams"])
async def test_a_lesson_is_a_click_from_the_welcome_and_fits_one_page(gm, game):
    async with using(gm) as user:
        await user.click("help rules", row_with="learn")
        await user.sees("How to play")
        await user.press("escape")
        await user.type(f"help rules {game}\n")
        await user.sees("A turn")
        assert user.app.screen.query_one("#scroll").max_scroll_y == 0


async def test_the_builder_offers_characters_from_earlier_sessions(gm):
    GM("last week")("character Zed fiend mystic atk=1 spells=dispel")
    async with using(gm) as user:
        await user.type("build\n")
        await user.click("Zed")
        await user.sees("Zed: Fiend Mystic, Atk 4, Def 3, Dispel")
        await user.click("Done")
    assert gm.restart().script == ["character Zed fiend mystic atk=1 spells=dispel"]


async def test_the_builder_sets_a_routine(gm):
    gm("character Ann elf ranger atk=3 spells=flameburst")
    async with using(gm) as user:
        await user.type("build\nAnn")
        await user.click("Volley of Arrows")
        await user.press("up", "space")
        await user.sees("2 Flameburst")
        await user.click("Done")
    assert gm.restart().script[-1] == "usual Ann volley flameburst"


async def test_the_form_reads_its_players_as_a_line_does():
    async with using() as user:
        await user.press("n")
        await user.type("'Mary Ann' vs O’Neil and Cat")
        await user.sees('new well "Mary Ann" O’Neil Cat')
        await user.type(" & O'Neil")
        await user.sees("named twice")


async def test_history_fixes_inserts_and_drops_with_no_function_key(gm):
    gm("new well Ann Bob", "111", "222")
    async with using(gm) as user:
        await user.type("history\n\n333\n")
        await user.type("history\ninsert\n444\n")
        await user.type("history 2\ndrop")
        await user.sees("⏎ Drop")
        await user.type("\n\n")
    assert gm.restart().script[1:] == ["4 4 4", "3 3 3"]
