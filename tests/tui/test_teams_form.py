"""Arranging teams, and a boss, in the set-up form."""

from tests.gm import DUMMY
from tests.tui.driver import using

FIVE = ["Ann", "Bob", "Cat", "Dan", "Eve"]


def after_a_ring(gm):
    return gm(*(f"character {name} {DUMMY}" for name in FIVE), f"new duel {' '.join(FIVE)}", "end")


async def test_an_odd_number_make_uneven_teams_that_can_be_changed(gm):
    async with using(after_a_ring(gm)) as user:
        await user.type("setup\n")
        await user.press("down")
        await user.sees("new teams Ann+Bob+Cat Dan+Eve")
        await user.sees("minutes")
        await user.press("ctrl+t")
        await user.sees("new teams Ann+Bob+Cat+Eve vs Dan")
        await user.click("↓", row_with="Team 1")
        await user.sees("new teams Ann+Cat+Eve Dan+Bob")
        await user.press("tab", *"300/400", "enter")
        await user.sees("400/400")
        assert user.state["hp"] == {"Ann+Cat+Eve": 300, "Dan+Bob": 400}


async def test_a_ready_made_boss_has_hp_for_the_heroes_there_are(gm):
    async with using(after_a_ring(gm)) as user:
        await user.type("setup\n")
        await user.press("down")
        await user.click("vs Giant")
        await user.sees("vs Giant hp=300/550")
        await user.press("home", *["delete"] * 5)
        await user.sees("new teams Bob+Cat+Dan+Eve vs Giant hp=300/440")
        await user.press("ctrl+o")
        await user.sees("vs Witch hp=300/410")
        await user.press("ctrl+o")
        await user.sees("new teams Bob+Cat Dan+Eve ")
        assert "hp=" not in user.screen


async def test_nobody_is_asked_whether_last_weeks_dragon_is_here(gm):
    gm(*(f"character {name} {DUMMY}" for name in FIVE[:4]))
    gm("character Dragon fiend lich-lord atk=8 points=12")
    gm("new teams Ann Bob Cat Dan vs Dragon hp=300/700", "1 1 1 1 6", "end")
    async with using() as user:
        await user.type("l")
        await user.sees("new teams Ann+Bob Cat+Dan")
        assert "● Dragon" not in user.screen and "○ Dragon" not in user.screen
        assert "hp=" not in user.screen
