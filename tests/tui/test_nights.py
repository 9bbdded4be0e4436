"""Whole nights through the real app."""

from pathlib import Path

import pytest

from tests.gm import GM
from tests.tui.driver import using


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
        await user.sees("THE PAST: the table just before entry 2")
        await user.type("444")
        await user.sees("Ann wins the match → Old Bob wins")
        await user.press("enter", "f4")
        await user.sees("Exported to")
        assert str(tmp_path / "exports") in "".join(row.strip() for row in user.rows)
    assert "Old Bob wins, 1 chip up" in exported()


async def test_a_duel_by_keyboard_alone():
    async with using() as user:
        await user.press("n", "shift+tab", "enter", "down", "down", "enter", "tab")
        await user.type("Ann Bob")
        await user.press("tab", *"20", "enter")
        await user.sees("Build a character")
        await user.press("tab", *["down"] * 5, "tab", "down", "down", "space")
        await user.sees("Ann: Troll, Atk 6, Def 2, Flameburst and Dispel")
        await user.press("f5")
        await user.sees("Bob: Elf Warrior")
        await user.press("f5")
        await user.sees("Estimate (±")
        await user.press("f5")
        await user.sees("Ann rolls the d6 for initiative")
        await user.type("6 1\n9\n1\n")
        await user.sees("Ann wins the match")
        name = user.app.screen.table.name
    assert GM(name).script[:3] == [
        "character Ann troll atk=3 spells=flameburst,dispel",
        "character Bob elf warrior atk=3 spells=flameburst",
        "new duel Ann Bob hp=20",
    ]


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_a_duel_by_mouse_alone(size):
    async with using(size=size) as user:
        await user.click("New session")
        await user.click("Wishing Well")
        await user.click("Dice, Pen, & Paper  ")
        await user.click("+ Player 1")
        await user.click("+ Player 2")
        await user.click("Start")
        await user.click("Fiend")
        await user.click("Lich Lord")
        await user.click("Done")
        await user.sees("Player 2: Elf Warrior")
        await user.click("Done")
        await user.click("Start")
        await user.sees("for initiative")
        await user.click_faces("d6", 6, 1)
        await user.click("ultimate-evil")
        await user.click_faces("d10", 10)
        await user.click_faces("d8", 1)
        await user.click_faces("d10", 1)
        await user.click("ultimate-evil")
        await user.sees("Player 1 wins the match")
        await user.click("History")
        await user.click("Player 2 attacks: d10 1")
        await user.click("Fix")
        await user.click_faces("d10", 2)
        await user.sees("changed from “1” to “2”")
        await user.click("Fix entry")
        await user.click(" export ")
        await user.sees("Exported to")
    assert "changed from “1” to “2”" in exported()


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
        await user.sees("Resumed after 3 entries")
        assert "Bob threw their own 3" in user.screen


async def test_the_demo_suggests_lines_that_work_and_keeps_nothing(home):
    async with using() as user:
        await user.press("d")
        await user.sees("Try typing")
        scratch = user.app.screen.table.path
        for _ in range(8):
            entries = user.state["entries"]
            await user.type(user.screen.split("Try typing ")[1].split(" and Enter")[0] + "\n")
            assert user.state["entries"] == entries + 1
    assert not scratch.exists() and not home.exists()


async def test_the_builder_offers_characters_from_earlier_sessions(gm):
    GM("last week")("character Zed fiend mystic atk=1 spells=dispel")
    async with using(gm) as user:
        await user.type("build\n")
        await user.click("Zed")
        await user.sees("Zed: Fiend Mystic, Atk 4, Def 3, Dispel")
        await user.click("Done")
    assert gm.restart().script == ["character Zed fiend mystic atk=1 spells=dispel"]
