"""The set-up form and the character builder, with house rules and homebrew."""

from pathlib import Path

import pytest

from companion.language.screen_words import WORDS
from companion.web.view import view_of
from tests.gm import DUMMY
from tests.tui.driver import using

EXAMPLE = (Path(__file__).parents[2] / "docs" / "homebrew.txt").read_text("utf-8").splitlines()
HOMEBREW = [*(line for line in EXAMPLE if line.startswith("define")), "define race gnome def=2"]


@pytest.mark.long
async def test_rare_options_are_folded_away_until_asked_for(gm):
    async with using(gm.duel(DUMMY)("end")) as user:
        await user.type("setup\n")
        await user.sees("More house rules")
        assert "HP" in user.screen and "Bonus" not in user.screen
        await user.press(*["tab"] * 3, "enter", "tab", "tab", "enter", "down", "enter")
        await user.sees("⏎ new duel Ann Bob skills=one")
        await user.press("ctrl+s")
        await user.sees("for initiative")


async def test_the_options_of_a_game_outlast_another_game(gm):
    gm("new well Ann Bob tie=split", "111", "new well Ann Bob chips=7", "111")
    async with using(gm("new poisoned Ann Bob die=8")) as user:
        await user.type("setup\n")
        await user.press("shift+tab", "enter", "up", "enter")
        await user.sees("⏎ new well Ann Bob chips=7")
        assert "Ties" not in user.screen


async def test_a_new_session_has_the_options_of_the_last(gm):
    gm("new well Ann Bob tie=split first=Bob")
    async with using() as user:
        await user.click("New session")
        await user.type("Cat, Dan")
        await user.sees("⏎ new well Cat Dan tie=split")
        assert "Ties     split" in user.screen


async def test_typing_adds_to_the_players(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("setup\nGus")
        await user.sees("⏎ new well Ann Bob Gus")


@pytest.mark.long
async def test_a_lopsided_line_up_gets_advice_and_a_handicap_survives_editing(gm):
    async with using(gm.duel("orc ranger atk=6 points=8", "orc ranger atk=3")("end")) as user:
        await user.type("setup\n")
        await user.sees("To even it out, give")
        await user.press("ctrl+r", "up")
        await user.sees("Ann: Dwarf Ranger, Atk 6, Def 4 on 8 points")
        await user.press("shift+tab", "enter", *["up"] * 4, "enter", "ctrl+s", "escape", "enter")
        await user.sees("for initiative")
    assert "character Ann dwarf ranger atk=4 points=4" in gm.restart().script


async def test_the_builder_lists_and_explains_homebrew(gm):
    async with using(gm(*HOMEBREW)) as user:
        await user.type("build\nAnn\n")
        await user.sees("Ann: Elf Warrior, Atk 4, Def 3, no spells")
        await user.press("end")
        await user.sees("Gnome: Def +2")
        await user.press("enter", "end")
        await user.sees("Parry: d6, when defending")
        await user.press("enter", "end", "space")
        await user.sees("Thunderclap (spell): d8, works on 6+")
        await user.press("ctrl+s")
    assert gm.restart().script[-1] == "character Ann gnome duellist atk=3 spells=thunderclap"


@pytest.mark.long
async def test_an_earlier_character_that_needs_homebrew_brings_it_along(gm):
    gm(*HOMEBREW).duel("gnome duellist atk=3")
    async with using() as user:
        await user.click("New session")
        await user.press("shift+tab", "enter", "down", "down", "enter", "tab")
        await user.type("Ann, Bob")
        await user.sees("Ann: Gnome Duellist")
        await user.press("enter")
        await user.sees("for initiative")


async def test_an_ability_on_offer_wins_over_the_screen_word_of_its_name(gm):
    words = sorted(WORDS)
    gm(*(f"define spell {word} when=attack die=4 bonus=roll" for word in words))
    async with using(gm.duel("elf wizard atk=3")) as user:
        for word in words:
            await user.type(f"{word}\n")
            assert user.state["prompt"]["dice"] == [4], word
            await user.type("undo\n")
        await user.type("dice 9\n")
        await user.sees("9 is not on a d4")


async def test_homebrew_is_on_sheets_and_phones(gm):
    gm(*HOMEBREW).duel("gnome duellist atk=3 spells=thunderclap")
    view = str(view_of(gm.session)).lower()
    assert all(shown in view for shown in ("gnome duellist", "thunderclap", "parry"))
    async with using(gm) as user:
        await user.type("sheets\n")
        await user.sees("Gnome Duellist")
        assert "parry" in user.screen.lower() and "thunderclap" in user.screen.lower()
