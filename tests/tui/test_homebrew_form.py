"""The form in which a table makes its own classes, races, spells and skills."""

import pytest

from tests.tui.driver import using
from tests.web.serving import Phone, answer_to, serving

DRUID = [
    "define skill venom when=attack die=4 poison=roll turns=3 uses=1",
    "define skill entangle when=attack die=2d6 needs=9 wait=2 stun=yes",
    "define skill mend when=react die=2d6 wait=2 gain=roll",
    "define class druid skills=venom,entangle,mend",
]


async def fill(user, **values):
    """Types into boxes, and picks from menus by typing the start of a choice."""
    for key, text in values.items():
        field = user.app.screen.query_one(f"#{key}").focus()
        is_menu = hasattr(field, "expanded")
        await user.type(f"\n{text}\n" if is_menu else text)


def tap(phone, offer="", *faces):
    if offer:
        body = answer_to(phone.look()["asks"][0], []) | {"offer": offer}
        assert phone.post("answer", body) == 200, phone.error
    if faces:
        assert phone.post("answer", phone.answer(*faces)) == 200, phone.error


async def test_the_form_says_what_a_skill_lacks_and_then_enters_it(gm):
    async with using(gm("new well Ann Bob")) as user:
        await user.type("define\n")
        await user.sees("It needs a name")
        await user.type("Venom")
        await user.sees("needs an effect")
        await fill(user, poison="roll")
        await user.sees("requires a die")
        await fill(user, die="d4")
        await user.press("ctrl+s")
    assert gm.restart().script[-1] == "define skill venom when=attack die=4 poison=roll"


@pytest.mark.long
async def test_a_druid_is_made_in_the_form_balanced_and_played_from_a_phone(gm):
    skills = {
        "Venom": {"die": "d4", "uses": "1", "poison": "roll", "turns": "3"},
        "Entangle": {"die": "2d6", "needs": "9", "wait": "2", "stun": "yes"},
        "Mend": {"when": "reaction", "die": "2d6", "wait": "2", "gain": "roll"},
    }
    async with using(gm("note Druids")) as user:
        for name, values in skills.items():
            await user.type(f"define\n{name}")
            await fill(user, **values)
            await user.press("ctrl+s")
        await user.type("define\nDruid")
        await fill(user, kind="class")
        user.app.screen.query_one("#skills").focus()
        await user.press("space", "down", "space", "down", "space")
        await user.sees("Druid wins")
        await user.press("ctrl+s")
        await user.type("balance druid\n")
        await user.sees("Lich Lord")
    assert gm.restart().script[-4:] == DRUID

    gm.duel("elf druid atk=3", "orc ranger atk=3")
    with serving("night", "--play") as server:
        ann, bob = Phone(server).sit("ann"), Phone(server).sit("bob")
        tap(ann, "venom", 3)
        tap(ann, "entangle", 5, 6)
        tap(ann, "", 7)
        tap(bob, "", 4)
        # Bob is stunned and poisoned, so Ann attacks again, and then he does.
        assert (gm.restart().hp, gm.asked) == ([100, 77], "Ann attack")
        for phone, face in ((ann, 1), (bob, 8), (bob, 5), (ann, 1)):
            tap(phone, "", face)
        tap(ann, "mend", 2, 4)
    assert gm.restart().hp == [84, 74]
