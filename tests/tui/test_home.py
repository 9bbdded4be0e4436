"""The home screen across nights, and what one night hands to the next."""

import shutil
from pathlib import Path

import pytest

from companion.session import folder
from companion.session.open_session import OpenSession
from companion.web.view import view_of
from tests.cli.test_sessions import night
from tests.tui.driver import using

pytestmark = pytest.mark.slow

TITLE = "Friday: Bob's [/] revenge"
LAST_TIME = [
    "define race gnome def=2",
    "define class duellist",
    "define skill parry when=defend guard=2",
    "define class duellist skills=parry",
    "define race unused atk=1",
    "character Ann gnome duellist atk=3",
    "character Bob troll atk=5",
    "character Cat troll atk=1",
    "usual Ann parry",
    "new duel Bob Ann hp=250 skills=one",
]


def script(session):
    return [session.steps.spelled(number) for number in range(1, session.entries + 1)]


async def test_a_newcomer_sees_nothing_that_needs_a_session():
    async with using() as user:
        await user.press("slash", "r", "x", "l", "s")
        await user.sees("New session")
        assert not any(word in user.screen for word in ("Standings", "Rename", "Next night", "✗"))


async def test_search_finds_an_old_session_by_player_and_opens_it():
    night("oldest", f"title {TITLE}", "new well Zoë Bob")
    for number in range(13):
        night(f"night {number}")
    async with using() as user:
        await user.press("slash")
        await user.type("nobody")
        await user.sees("No session has that")
        await user.press("escape")
        await user.press("slash")
        await user.type("zoë")
        await user.sees(TITLE)
        assert "night 1" not in user.screen
        await user.press("enter", "enter")
        await user.sees(f"{TITLE} · ")
        assert view_of(user.app.screen.session).session == TITLE


async def test_rename_and_delete(home):
    night("taken"), night("friday")
    async with using() as user:
        await user.press("ctrl+r")
        await user.type("taken\n")
        await user.sees("already a session taken")
        await user.type(" too\n")
        await user.sees("Renamed friday to taken too")
        await user.press("ctrl+x")
        await user.sees("Delete taken too?")
        await user.press("escape")
        assert len(folder.recent()) == 2
        await user.press("ctrl+x", "enter")
        await user.sees("Deleted taken too")
    assert folder.recent() == [home / "taken.db"]
    assert OpenSession(home / "deleted" / "taken too.db").entries == 1


async def test_a_name_that_cannot_be_a_files_becomes_the_title():
    async with using() as user:
        await user.type("nAnn Bob")
        await user.press("shift+tab", "shift+tab")
        await user.type("Friday: Bob's revenge\n")
        await user.sees("Friday: Bob's revenge · ")
    assert [path.stem for path in folder.recent()] == ["Friday Bob's revenge"]


async def test_the_same_people_and_game_take_two_keys():
    last = night("last", *LAST_TIME, "rename Ann Anna")
    night("empty", "note nobody came")
    async with using() as user:
        await user.type("l\n")
        await user.sees("for initiative")
        session = user.app.screen.session
        assert session.id != last.id and user.state["hp"] == {"Bob": 250, "Anna": 250}
        assert {"usual Anna parry", "new duel Bob Anna hp=250 skills=one"} <= set(script(session))


async def test_a_typed_duel_offers_the_last_characters_and_their_homebrew(gm):
    night("last", *LAST_TIME)
    async with using(gm("note hello")) as user:
        await user.type("new duel Ann Dan\n")
        await user.sees("Dan has no character")
        await user.press("escape")
        await user.type("new duel ann Bob hp=50")
        await user.sees("looks for one in earlier sessions")
        await user.press("enter")
        await user.sees("Ann as Gnome Duellist and Bob as Troll")
        assert user.state["entries"] == 1
        await user.press("enter")
        assert user.state["hp"] == {"Ann": 50, "Bob": 50} and not user.line
        entered = "\n".join(script(user.app.screen.session))
    assert "usual Ann parry" in entered and "unused" not in entered and "Cat" not in entered


async def test_next_week_with_other_people_and_another_game():
    last = night("last", "new well Ann Bob Cat chips=5", "442", *LAST_TIME[:-1])
    last.enter_all(["character Dan troll atk=1", "new teams Ann+Bob Cat+Dan", "6 6 1 1"])
    async with using() as user:
        await user.press("l")
        await user.sees("new well Ann Bob Cat Dan chips=5")
        await user.press("down", "space")
        await user.sees("○ Bob")
        await user.press("tab")
        await user.type("Catt, Bobby\n")
        await user.sees("Is Bobby the same person as Bob?")
        await user.press("enter")
        await user.sees("Ann throws")
        assert list(user.state["chips"]) == ["Ann", "Cat", "Dan", "Catt", "Bob"]
        assert "character Ann gnome duellist atk=3" in script(user.app.screen.session)


async def test_the_standings_are_narrowed_saved_and_mended():
    night("last", "new well Zoë Bob chips=3 games=1", "111")
    async with using() as user:
        await user.type("s")
        await user.sees("1 match in 1 night")
        await user.press("ctrl+r")
        await user.type("zoë\nZoe\n")
        await user.sees("zoë is now Zoe in 1 session")
        await user.press("escape")
        await user.sees("Zoe ")
        await user.type("w\n")
        await user.sees("Saved to")
        assert "Zoe" in Path("exports/standings.html").read_text()
        await user.type("gg")
        await user.sees("No match has been finished in Poisoned Well")
        await user.type("usoon\n")
        await user.sees("is not a date")
        await user.press("escape")
        await user.type("s2999-01-01\n")
        await user.sees("Poisoned Well since 1 January 2999")


async def test_a_night_is_dated_backed_up_and_restored(home):
    night("friday").close()
    async with using() as user:
        await user.press("ctrl+t")
        await user.type("25 Sep 2020\n")
        await user.sees("2020-09-25")
        await user.type("ball.zip\n")
        await user.sees("Backed up 1 session")
    shutil.rmtree(home)
    async with using() as user:
        await user.click("bring in a backup")
        await user.type("all.zip\n")
        await user.sees("Restored 1 session: friday")
        await user.press("escape")
        await user.sees("2020-09-25")
