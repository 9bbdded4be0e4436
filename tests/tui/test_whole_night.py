"""Score sheets, results and the tab, on the screen."""

from companion.session import folder
from tests.gm import GM
from tests.tui.driver import using


async def test_eight_fit_and_quick_keys_send_no_score_without_enter(gm):
    gm("new tally Ann Bob Cat Dan Eve Fay Gus Hal goal=999999", *["-9999 1 2 3 4 5 6 99999"] * 9)
    async with using(gm) as user:
        await user.type("quick on\n-35")
        assert (user.line, user.state["entries"]) == ("-35", 10)
        await user.type("\n")
        totals = next(row for row in user.rows if "Total" in row).split()
        assert totals == ["Total", "−90,026", "9", "18", "27", "36", "45", "54", "★899,991"]
        await user.type("forecast\n")
        await user.sees("has no dice")


async def test_farkle_is_set_up_once(gm):
    gm("new tally Ann Bob name=Farkle goal=10000", "50", "end", "new well Ann Bob")
    async with using(gm("end")) as user:
        await user.type("setup\n")
        await user.press("up")
        await user.sees("new tally Ann Bob name=Farkle goal=10000")


async def test_the_result_form_offers_people_and_games_and_asks_once(gm):
    GM("last week")("result Farkle: Ann beat Bob")
    async with using(gm("new well Ann Bob Cat")) as user:
        await user.type("result\n")
        await user.sees(" Farkle ")
        await user.type("Farkel\nCat\n")
        await user.click(" Ann ")
        await user.press("enter")
        await user.sees("same game as Farkle?")
        await user.press("enter")
        await user.sees("Farkle: Cat beats Ann")
        await user.type("result Farkl: Bob beat Ann\n")
        await user.press("tab", "enter")
    assert gm.restart().script[1:] == ["result Farkle: Cat beat Ann", "result Farkle: Bob beat Ann"]


async def test_one_key_marks_a_debt_as_paid_tonight(gm):
    GM("last week")("date 2026-01-02", "result well: Joe -13 Sam +13")
    async with using(gm("new well Ann Bob")) as user:
        await user.type("standings\n")
        await user.sees("Joe owes Sam 13 chips")
        await user.press("space")
        assert gm.restart().state["entries"] == 1
        await user.press("down", "space")
        await user.sees("Nobody owes anything")
    assert gm.restart().script[-1] == "paid Joe Sam 13"


async def test_a_debt_is_paid_from_the_home_screen_and_taken_back():
    GM("last week")("date 2026-01-02", "result well: Joe -13 Sam +13")
    async with using() as user:
        await user.type("s")
        await user.click("Mark as paid")
        await user.sees("Nobody owes anything")
        assert len(folder.recent()) == 2
        await user.press("ctrl+z")
        await user.sees("Joe owes Sam 13 chips")
        await user.type("h")
        await user.sees("1–0")


async def test_next_night_offers_an_unfinished_match(gm):
    gm("new tally Ann Bob name=Farkle", "50")
    async with using() as user:
        await user.type("l")
        await user.sees("night was left unfinished")
        await user.press("ctrl+g")
        await user.sees("what did Bob score?")


async def test_five_nights_with_no_backup_are_mentioned():
    for night in range(5):
        GM(f"n{night}")("result Go: Ann beat Bob")
    async with using() as user:
        await user.sees("5 nights are in no backup")
        await user.type("b\n")
        await user.sees("Backed up 5")
        await user.press("escape")
        await user.sees("Sessions are kept")
