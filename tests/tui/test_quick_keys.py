import asyncio

import pytest

from companion.tui.input.quick_keys import BURST_SECONDS
from companion.tui.settings import Settings
from tests.benchmarks import keys
from tests.gm import DUMMY
from tests.tui.driver import using

pytestmark = pytest.mark.slow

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
        a.faces
        for s in quick.restart().session.table.snapshots(6)
        for a in s.entry.given
        if a.faces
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
        assert user.app.screen.session.steps.spelled(user.state["entries"]) == "Dan"
        await user.press("ctrl+z", "left", "enter")
    assert gm.restart().script[-1] == "Cat"


async def test_held_dice_are_read_back_and_lie_in_view(gm):
    async with using(gm.duel(RANGER)) as user:
        await user.type("d10 7 d4 3\n")
        assert any("Rolled early" in row and "d10 7" in row for row in user.rows[-12:])
        await user.type("fl")
        await user.sees("3 → Flameburst, 7 → Ann's attack")
        await user.press("escape")
        await user.type("pass Bob: 2")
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


@pytest.mark.slow
@pytest.mark.parametrize(("game", "table"), [("poisoned", "tidy"), ("teams", "messy")])
def test_quick_and_typed_keys_keep_the_same_match(game, table, tmp_path, monkeypatch):
    monkeypatch.setattr(keys, "MOST_ENTRIES", 40)
    typed, fast = (keys.keep_match(tmp_path, game, 1, quick, table) for quick in (False, True))
    assert fast[1:] == typed[1:]
    assert fast[0] < typed[0]


async def test_quick_is_quick_draw_only_where_it_is_not_a_valid_command(gm):
    async with using(gm.duel("orc mystic atk=3")) as user:
        await user.type("quick 1 2\n")
        assert not user.app.settings.quick
        await user.type("undo\nquick\n")
        assert user.app.settings.quick
    assert gm.restart()("redo").script[-1].startswith("quick-draw")


async def test_an_attack_keyed_at_a_reaction_costs_nobody_hp(quick):
    quick.duel(DUMMY, "orc paladin atk=2")("usual Bob divine-light divine-judgment", "9 1")
    before = quick.state
    async with using(quick) as user:
        await user.type("3")
        await user.sees("Enter gives it to Bob: Divine Light, d4")
        await user.type("4")
        await user.sees("3 needed Enter, as Bob may have passed")
        assert user.state == before
        await asyncio.sleep(BURST_SECONDS)
        await user.type("4\n\n34")
    assert quick.restart().script[-4:] == ["divine-light 4", "pass", "3", "4"]


@pytest.mark.parametrize(
    ("routine", "keys"), [("flameburst summon devour", "34118"), ("devour flameburst", "1318")]
)
async def test_habitual_keys_stop_at_an_ability_that_is_recharging(quick, routine, keys):
    quick.duel("orc necromancer atk=3 spells=flameburst", options="hp=999")
    quick("devour 4 5 5", "5 5", f"usual Ann {routine}")
    hp = quick.hp
    async with using(quick) as user:
        await user.type(keys)
        await user.sees("1 needed Enter, as Soul Devour cannot be used now")
        assert user.state["prompt"]["player"] == "Ann"
        assert list(user.state["hp"].values()) == hp
        await asyncio.sleep(BURST_SECONDS)
        await user.type("1\n8" if keys == "34118" else "3\n18")
    assert quick.restart().asked == "Bob attack"
    assert quick.script[-2:] == ["1", "8"]


async def test_a_die_that_was_held_is_not_keyed_again_as_the_next_roll(quick):
    async with using(quick.duel(DUMMY)("Bob: d8 4")) as user:
        await user.type("74")
        await user.sees("Bob's d8 is already in")
        await user.sees("Enter gives it to Bob: Attack, d10")
        await user.type("/9\n2")
    assert quick.restart().script[-2:] == ["9", "2"]


async def test_a_routines_second_spell_needs_no_enter(quick):
    async with using(quick.duel(RANGER)("usual Ann flameburst dispel")) as user:
        await user.type("372")
    assert quick.restart().asked == "Bob attack"


@pytest.mark.parametrize("pressed", ["+314", "+++\n14", "v 14\n"])
async def test_an_ability_keyed_just_after_the_d10_goes_back(quick, pressed):
    async with using(quick.duel("elf ranger atk=3 spells=flameburst,sheerwind")) as user:
        await user.type("9")
        await user.sees("Forgot one?")
        await user.type(pressed)
        await user.sees("Volley of Arrows (14) goes into Ann's attack")
        await user.type("4")
    assert quick.restart().hp == [100, 77]


async def test_a_0_after_a_1_on_the_d10_offers_the_10(gm):
    async with using(gm.duel(DUMMY)) as user:
        await user.type("quick on\n1")
        await user.type("0")
        await user.sees("The 1 was entered")
        await user.press("tab")
        assert user.line == "fix Ann d10 10"


async def test_a_face_that_a_missing_abilitys_die_lacks_is_in_no_doubt(gm):
    gm.duel("orc necromancer atk=3")("usual Ann soul-devour", "4 1 8", "1 8")
    async with using(gm) as user:
        await user.type("quick on\n3")
        await user.sees("Soul Devour cannot be used now")
        await user.type("/7")
        assert user.state["prompt"]["key"] == "defend"
