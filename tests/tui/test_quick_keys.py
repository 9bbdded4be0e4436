import asyncio

import pytest

from companion.tui.quick_keys import BURST_SECONDS
from companion.tui.settings import Settings
from tests.benchmarks import keys
from tests.gm import DUMMY
from tests.tui.driver import using

RANGER = "orc ranger atk=3 spells=flameburst,dispel"
USUAL = "usual Ann flameburst volley"


@pytest.fixture
def quick(gm):
    Settings(quick=True).save()
    return gm


async def test_quick_is_offered_shown_and_remembered(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.click("quick on")
        await user.sees("quick keys · saved")
    async with using(gm) as user:
        await user.type("44")
        assert user.state["entries"] == 1
        await user.press("backspace", "5", "2")
        assert "Ann's 4 5 2" in user.screen
        await user.type("quick off\n111")
        assert user.line == "111"


async def test_digits_follow_the_routine_and_wait_only_when_they_must(quick):
    async with using(quick.duel(RANGER)(USUAL)) as user:
        await user.sees("Ann: Flameburst, d4")
        await user.press("subtract")
        await user.sees("Ann: Volley of Arrows, d20")
        await user.press("backspace")
        await user.type("32")
        assert user.state["prompt"]["usual"] == "volley"
        await user.press("backspace")
        await user.type("150")
    assert [
        a.faces for s in quick.restart().session.snapshots(6) for a in s.entry.given if a.faces
    ] == [
        (3,),
        (15,),
        (10,),
    ]


async def test_keys_behind_a_refused_one_are_ignored(quick):
    async with using(quick("new well Ann Bob")) as user:
        await user.type("47111/")
        assert user.state["entries"] == 1
        assert "7 is not on a d6" in user.screen
        assert "4 keys behind it ignored" in user.screen
        await asyncio.sleep(BURST_SECONDS)
        await user.type("111")
        await user.press("divide")
        assert user.state["entries"] == 1
        await user.press("multiply")
    assert quick.restart().script[-1] == "1 1 1"


async def test_last_pick_is_taken_by_enter_and_moved_by_arrows(gm):
    gm.teams(DUMMY, DUMMY, DUMMY, DUMMY)("Dan 5 5 5 5", "Ann 5 5 5 5")
    async with using(gm) as user:
        await user.press("enter")
        assert user.app.screen.session.spelled(user.state["entries"]) == "Dan"
        await user.press("ctrl+z", "left", "enter")
    assert gm.restart().script[-1] == "Cat"


async def test_held_dice_are_read_back_and_lie_in_view(gm):
    async with using(gm.duel(RANGER)) as user:
        await user.type("d10 7 d4 3\n")
        assert any("Held" in row and "d10 7" in row for row in user.rows[-10:])
        await user.type("fl")
        await user.sees("3 → Flameburst, 7 → Ann's attack")
        await user.press("escape")
        await user.type("pass 2")
        await user.sees("Unused, and dropped: d4 3")


async def test_clicked_faces_follow_the_routine(gm):
    async with using(gm.duel(RANGER)(USUAL)) as user:
        await user.click_faces("d4", 3)
        await user.click("skip")
        await user.click_faces("d10", 7)
    assert gm.restart().asked == "Bob defend"


async def test_a_habit_is_offered_as_a_routine(gm):
    gm.duel("orc ranger atk=3", options="hp=999")(*["volley 2 5 5", "5 5"] * 3)
    async with using(gm) as user:
        await user.sees("usual Ann volley")
        await user.press("decimal")
        await user.sees("Ann: Volley of Arrows, d20")


@pytest.mark.parametrize("game", ["poisoned", "teams"])
async def test_quick_and_typed_keys_keep_the_same_match(game, tmp_path, monkeypatch):
    monkeypatch.setattr(keys, "MOST_ENTRIES", 40)
    typed = await keys.keep_match(tmp_path / "typed.db", game, 1, quick=False, strays=True)
    fast = await keys.keep_match(tmp_path / "quick.db", game, 1, quick=True, strays=True)
    assert fast[1:] == typed[1:]
    assert fast[0] < typed[0]


async def test_quick_is_still_short_for_quick_draw(gm):
    async with using(gm.duel("orc mystic atk=3")) as user:
        await user.type("quick\n")
        assert not user.app.settings.quick
    assert gm.restart().script[-1] == "quick-draw"
