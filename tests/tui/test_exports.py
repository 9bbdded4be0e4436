from pathlib import Path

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


async def test_save_is_still_short_for_a_name(gm):
    async with using(gm("new poisoned Ann Saveria Cat", "135")) as user:
        await user.type("save\n")
        assert user.state["chips"] == {"Ann": 10, "Saveria": 8, "Cat": 9}
