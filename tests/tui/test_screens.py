from itertools import product
from random import Random

import pytest

from companion.engine.display.board import Board, Seat
from companion.engine.parsing.quoting import quoted
from companion.language.screen_words import WORDS
from companion.tui.draw import bars
from companion.tui.draw.rows import Span, size
from companion.tui.input.resuming import Resuming
from companion.tui.screens.play_view import PlayView
from companion.tui.settings import Settings
from tests import random_play
from tests.gm import DUMMY, long_cases
from tests.tui.driver import using

pytestmark = pytest.mark.slow

AWKWARD = ["x[/]", "[b]", "<b>", "a|b|c", "李雷🎲" * 13, "W" * 40]


async def test_six_well_players_fit_with_a_forecast(gm):
    async with using(gm("new well Ann Bob Cat Dan Eve Fay", "442")) as user:
        await user.press("ctrl+o")
        await user.sees("% is the chance to take it")
        for shown in (
            "Fay       6",
            "Pot 3",
            "game 1 of 6",
            "Closest to the pot: Dan",
            "Dan pays 2",
            "●   ●",
        ):
            assert shown in user.screen


async def test_four_duellists_fit_with_their_conditions_and_the_rollers_reasons(gm):
    gm.duel(
        "elf necromancer atk=3 spells=tension,fl",
        "elf wizard atk=3",
        "elf mystic atk=3",
        "elf battle-mage atk=3",
    )
    async with using(gm("tension 4 soul 2 1 8 pass", "dark 4 1 8")) as user:
        await user.type("odds on\n")
        for shown in (
            "will defend hidden",
            "All In: the foe has over 30 HP",
            "Elf Battle Mage",
            "Quick Draw 2d4 (43%)",
            "chance of none",
        ):
            assert shown in user.screen
        await user.type("odds off\n")
        assert "%" not in user.screen
        await user.type("sheets\n")
        await user.sees("ready in 3 turns")
    assert not Settings.load().odds


@pytest.mark.parametrize("dimensions", [(80, 24), *long_cases((160, 50), (120, 24), (40, 12))])
def test_no_table_breaks_the_layout(gm, dimensions):
    (width, height), rng = dimensions, Random(3)
    crowd = [*map(quoted, AWKWARD), *(f"P{n}" for n in range(26))]
    gm(*(f"character {name} {random_play.build(rng)}" for name in crowd))
    pairs = [f"{a}+{b}" for a, b in zip(crowd[:6:2], crowd[1:6:2], strict=True)]
    view = PlayView(Resuming(gm.session), Settings())
    for line_up in (
        ["well die=10", *crowd[:10]],
        ["poisoned", *crowd[3:6]],
        ["teams hp=60", *pairs],
        ["duel hp=9", *crowd],
    ):
        gm(f"new {' '.join(line_up)}")
        for _ in range(90):
            view.update()
            rows = view.rows(Span("saved"), None, width, height - 4)
            assert size(view.key_hints(width)) <= max(width, 80) + 1
            if width >= 80:
                assert len(rows) == height - 4
                assert max(map(size, rows)) <= width
            if not gm.state["prompt"]:
                break
            gm(random_play.answer(rng, gm.state["prompt"]))


async def test_awkward_text_stays_text_on_every_screen(gm):
    gm(*(f"character {name} {DUMMY}" for name in AWKWARD[:2]), "new duel x[/] [b]", "6 1", "9 1")
    async with using(gm) as user:
        await user.paste("note \x1b[31m[red]hot\n")
        assert "␛[31m[red]hot" in user.screen
        for word in ("history", "dice details", "sheets", "standings", "chart", "setup"):
            await user.type(f"{word}\n")
            await user.press("end")
            await user.sees("x[/]")
            assert not user.app.screen.has_class("play")
            await user.press("escape")
        await user.type("home\n")
        await user.sees("x[/], [b]")


async def test_a_knock_out_has_its_moment(gm):
    async with using(gm.duel("troll atk=5", DUMMY, DUMMY, options="hp=9")("9 1")) as user:
        assert "✗ Bob is knocked out" in user.screen


async def test_history_searches_shows_the_past_and_mends_by_typed_word(gm):
    gm("new well Ann Bob", "111", "note pizza", "444", "456")
    async with using(gm) as user:
        await user.type("history pizza\n")
        await user.sees("THE PAST: the table just after entry 3 of 5")
        assert "Pot 3" in user.screen
        await user.press("ctrl+u", "down")
        await user.type("drop\n")
        await user.sees("Bob 4 → 7 chips")
        await user.press("enter", "f2", "home", "down", "f8")
        await user.type("222\n")
        await user.sees("is put in game 1")
    assert gm.restart().script[1:] == ["2 2 2", "1 1 1", "note pizza", "4 5 6"]


async def test_help_and_the_palette(gm):
    async with using(gm.duel(DUMMY, options="dispel=foe")) as user:
        await user.type("help dispel\n")
        await user.sees("the foe loses their race")
        await user.press("escape", "f1")
        await user.sees("Entering rolls")
        await user.press("escape", "ctrl+p", *"zzz", "pageup", "pagedown", "ctrl+u", *"concede")
        await user.sees("side gives up")
        await user.press("enter")
        await user.sees("The name is missing")
        assert user.line == "concede "


@pytest.mark.parametrize("word", sorted(set(WORDS) - {"quit", "share"}))
async def test_every_word_works_in_an_empty_session(gm, word):
    async with using(gm) as user:
        before = (user.screen, user.app.theme)
        await user.type(f"{word}\n")
        assert (user.screen, user.app.theme) != before


async def test_the_theme_is_remembered(gm):
    async with using(gm) as user:
        await user.type("theme light\n")
    async with using(gm) as user:
        assert user.app.theme == "light"


@pytest.mark.parametrize("line_up", ["well Ann Bob Cat", "duel Ann Bob", "teams Ann+Bob Cat+Dan"])
@pytest.mark.long
def test_every_size_of_terminal_before_and_after_the_first_roll(gm, line_up):
    gm.seat(*[DUMMY] * 4)
    for line in (f"new {line_up}", "1 2 3", "end"):
        view = PlayView(Resuming(gm(line).session), Settings())
        for width, height in product((1, 20, 79, 80, 100, 119, 120, 200), range(1, 60)):
            rows = view.rows(Span("saved"), None, width, height)
            assert len(rows) == height or height < 20


async def test_the_history_survives_being_emptied_by_another_program(gm):
    async with using(gm("new well Ann Bob", "111")) as user:
        await user.press("f2")
        gm("undo 2")
        await user.sees("Nothing has been entered")
        await user.type("well\n")
        await user.press("f7", "up", "escape")
        await user.sees("Start a match")


def test_a_settings_file_of_release_1_is_read(home):
    home.mkdir()
    (home / "settings.json").write_text('{"look": "light", "odds": false}')
    assert Settings.load() == Settings(theme="light", odds=False)


@pytest.mark.parametrize("height", [3, 12, 30])
def test_bars_are_drawn_for_seats_without_sheets(height):
    seats = tuple(
        Seat(id=name, name=name, members=(), amount=amount, full=100, details=(("at stake", "7"),))
        for name, amount in (("Ann", 0), ("Bob", 42), ("Cat", 104))
    )
    rows = bars.seat_rows(Board(seats=seats), 80, height)
    text = "\n".join("".join(span.text for span in row) for row in rows)
    assert all(shown in text for shown in ("Ann", "42/100", "104/100", "at stake 7"))
    assert len(rows) <= height and max(map(size, rows)) <= 80


@pytest.mark.parametrize("before", [[], ["new well Ann Bob"], ["new tally Ann Bob"], None])
async def test_the_help_fits_one_screen(gm, before):
    async with using(gm.duel(DUMMY) if before is None else gm(*before)) as user:
        await user.type("?\n")
        await user.sees("Mending a slip")
        assert user.app.screen.query_one("#scroll").max_scroll_y == 0


async def test_a_sentence_is_read_back_as_its_plain_line(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("Bob rolled 442")
        await user.sees("turn Bob 442")
        await user.press("tab")
        await user.sees("⏎ turn Bob, then Bob: 442")
        await user.press("enter")
        assert user.state["chips"] == {"Ann": 9, "Bob": 8}
