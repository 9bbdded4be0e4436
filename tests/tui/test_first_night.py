"""What a newcomer meets: few keys, plain words, and a screen with room for the game."""

import re

import pyperclip

from companion.tui.settings import Settings
from tests.gm import DUMMY
from tests.tui.driver import using

JARGON = re.compile(r"strips|charges|conceals|pierce|own turn|\bnet\b|\bmean\b|Held|Resum|\d%")


async def test_the_first_attack_of_a_first_duel_is_within_twenty_keys():
    steps = [["n"], ["down", "down"], [*"Ann, Bob", "enter"], ["enter"], ["enter"]]
    steps += [[*"6 1", "enter"], ["7", "enter"]]
    assert sum(map(len, steps)) <= 20
    async with using() as user:
        for keys in steps:
            await user.press(*keys)
            assert not JARGON.search(user.screen)
        await user.sees("Bob defends against Ann")
        assert "Dwarf Ranger" in user.screen and "Orc Warrior" in user.screen


async def test_the_builder_marks_an_unfair_class_and_offers_ready_made_characters(gm):
    async with using(gm) as user:
        await user.type("build\nAnn\n")
        await user.sees("Lich Lord wins most")
        await user.press("ctrl+r", "down", "enter", "ctrl+s")
    assert gm.restart().script == ["character Ann orc warrior atk=3 spells=flameburst"]


async def test_odds_are_one_key_away_and_remembered(gm):
    async with using(gm.duel("elf wizard atk=3")) as user:
        await user.sees("3+ on d4: both sides lose race bonuses")
        assert not JARGON.search(user.screen)
        await user.press("ctrl+o")
        await user.sees("chance of none")
        assert "(25%)" in user.screen and "100%" not in user.screen
    assert Settings.load().odds


async def test_an_equal_start_in_the_well_gets_no_percentages(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.press("ctrl+o")
        await user.sees("chances about even")
        assert not JARGON.search(user.screen)


async def test_the_well_shows_who_pays_who_is_close_and_who_owes(gm):
    async with using(gm("new well Ann Bob Cat chips=3", "111", "335")) as user:
        await user.sees("Bob, with 1 chip to go. One throw could do it!")
        assert re.search(r"1 +just paid 2.*2 +just paid 1", user.screen)
        await user.type("311\n")
        await user.sees("In this match: Ann owes Bob 2, Cat owes Bob 1.")


async def test_a_ring_of_four_of_wizards_leaves_the_log_six_rows(gm):
    async with using(gm.duel(*["elf wizard atk=3"] * 4)("7 3 ward 12")) as user:
        await user.sees("Wall Ward: ready next turn")
        rule = user.rows.index("─" * 80)
        band = next(place for place, row in enumerate(user.rows) if "▶ Bob attacks" in row)
        assert band - rule > 6


async def test_eight_with_numlock_off_does_not_enter_the_last_throw_again(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("442\n")
        for _ in range(2):
            await user.press("up", "enter")
            assert "NumLock" in user.screen and user.state["pot"] == 3
        await user.press("enter")
        assert user.state["pot"] == 6


async def test_a_decimal_comma_is_a_point(gm):
    async with using(gm.duel("dwarf ranger atk=1", DUMMY)(*["volley 1 1 8", "1 8"] * 3)) as user:
        await user.sees("Same again?")
        await user.type("quick on\n,")
    assert gm.restart().script[-1] == "usual Ann volley"


async def test_a_recap_says_whether_it_was_copied(gm, clipboard, monkeypatch):
    def refuse(_):
        raise pyperclip.PyperclipException

    async with using(gm("new well Ann Bob games=1 chips=3", "111")) as user:
        await user.type("recap\n")
        await user.sees("copied: paste it")
        assert "Ann" in clipboard[0]
        monkeypatch.setattr("pyperclip.copy", refuse)
        await user.press("escape")
        await user.type("recap\n")
        await user.sees("type “save recap”")


async def test_the_demo_moves_on_whatever_is_entered():
    async with using() as user:
        await user.press("d")
        await user.sees("Step 1 of 6")
        for number in range(6):
            await user.type(f"note {number}\n")
        await user.sees("That is the tour")


async def test_a_roll_after_the_match_is_over_is_replaced_by_the_next_line(gm):
    gm("new well Ann Bob", "end")
    async with using(gm) as user:
        await user.press(*"412", "enter")
        await user.pilot.pause(0.1)  # Keys that come at once after a refusal are queued instead.
        await user.press(*"rematch", "enter")
        await user.sees("throws three d6")


async def test_the_undo_hint_tells_a_fix_from_the_roll_that_it_mended(gm):
    gm("new well Ann Bob", "123", "fix Ann 126")
    async with using(gm) as user:
        await user.sees("Undo the fix  ")


async def test_looking_at_the_wizard_neither_adds_spells_nor_loses_them(gm):
    async with using(gm("character Bob orc priest atk=3 spells=dispel")) as user:
        for name, downs, spells in (("Ann", 3, "no spells"), ("Bob", 1, "Dispel")):
            await user.type(f"build\n{name}\n")
            await user.press("enter", *["down"] * downs)
            await user.sees("every spell")
            await user.press("down")
            assert re.search(rf"{name}: \w+ Ranger, Atk \d, Def \d, {spells} *$", user.screen, re.M)
            await user.press("escape")
