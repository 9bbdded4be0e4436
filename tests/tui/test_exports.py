from pathlib import Path

from companion.tui.clipboard import copy_text
from tests.gm import DUMMY
from tests.tui.driver import using


async def test_the_recap_button_shows_and_copies_it(gm):
    async with using(gm("new well @everyone Bob chips=2 games=1", "114")) as user:
        await user.click(" recap ")
        await user.sees("Bob owes")
        assert "• Bob owes @\u200beveryone 1 chip." in user.app.clipboard
        assert gm.session.id[:10] not in user.app.clipboard


async def test_save_writes_the_format_that_it_names(gm):
    async with using(gm.duel(DUMMY)) as user:
        await user.type("save sheets\nexport night.csv\nsave pdf\n")
        await user.sees("is not a format")
    assert "Ann · Dwarf Warrior" in Path("exports/night-sheets.html").read_text("utf-8")
    assert Path("night.csv").read_text("utf-8-sig").startswith("Night,Date,")


async def test_save_is_the_command_and_never_short_for_a_name(gm):
    async with using(gm("new poisoned Ann Saveria Cat", "135")) as user:
        await user.type("save\n")
        assert user.state["entries"] == 2
        await user.press("escape")
        await user.type("saver\n")
        assert user.state["chips"] == {"Ann": 10, "Saveria": 8, "Cat": 9}


async def test_a_comment_is_no_part_of_a_screen_word(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type('export t.md # for "Bob"\nsave csv # sums\n')
        await user.sees("Exported to")
    assert sorted(path.name for path in Path().glob("t.*")) == ["t.md"]
    assert Path("exports/night.csv").exists()


async def test_a_line_up_is_forecast_after_a_match(gm):
    gm.seat(DUMMY, DUMMY, DUMMY)
    async with using(gm("new duel Ann Bob", "end")) as user:
        await user.type("forecast duel Cat Ann hp=10\n")
        await user.sees("of this line-up")
    assert gm.restart().state["entries"] == 5


async def test_copied_is_not_said_if_the_clipboard_has_not_taken_it(gm, monkeypatch):
    monkeypatch.setattr("pyperclip.copy", lambda text: None)
    async with using(gm("new well Ann Bob", "442")) as user:
        assert not copy_text(user.app, "a recap")
