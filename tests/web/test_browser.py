"""The read-only page in a real browser, on phones and televisions."""

import re
from importlib.resources import files
from random import Random

import esprima
import pytest
from playwright.sync_api import expect

from tests import random_play
from tests.gm import DUMMY, GM
from tests.web.serving import serving

pytestmark = pytest.mark.slow

LONG = "Wolfeschlegelsteinhausenbergerdorff-Wend"
# Whatever is cut off by the window, or by the box that holds the cards.
OUT_OF_VIEW = """() => {
  const limit = document.getElementById("seats").getBoundingClientRect().bottom;
  return [...document.querySelectorAll("#question, #moment, article")].filter((node) => {
    const box = node.getBoundingClientRect();
    return box.bottom > Math.min(limit, innerHeight) + 1 || box.right > innerWidth
      || node.scrollWidth > node.clientWidth;
  }).map((node) => node.textContent);
}"""
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_an_entry_its_undo_and_a_reconnect(gm, device):
    gm("new well Ann Bob")
    with serving("night") as server:
        page = device(server.url)
        expect(page.locator("#question")).to_contain_text("Ann throws three d6")
        gm("442")
        expect(page.locator("#log")).to_contain_text("Ann throws 4 4 2")
        expect(page.locator(".pot .amount")).to_have_text("3")
        gm("undo")
        expect(page.locator(".pot .amount")).to_have_text("0")
        assert page.get_by_role("button").count() == 0
    expect(page.locator("#contact")).to_contain_text("Lost contact")
    gm("111")
    with serving("night", port=server.address.port):
        expect(page.locator("#log")).to_contain_text("Ann throws 1 1 1")
        expect(page.locator("#contact")).to_be_hidden()


def test_a_player_sees_their_own_sheet_first_and_names_stay_text(gm, device):
    # A name cannot hold "=", so the whole of the classic goes in a note.
    name, note = "<img src>", "<img src=x onerror=alert(1)>"
    gm.duel(DUMMY, "elf necromancer atk=3")(f'rename Bob "{name}"', f"note {note}", "1 8", "soul 2")
    with serving("night") as server:
        page = device(server.url)
        page.select_option("#me", label=name)
        page.reload()
        expect(page.locator("#question")).to_contain_text("Your roll")
        expect(page.locator(".seat").first).to_contain_text("Soul Devour: ready in 3 turns")
        expect(page.locator(".seat").last).not_to_contain_text("when attacking")
        expect(page.locator("#log")).to_contain_text(note)
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.long
def test_a_television_shows_everything(gm, device):
    gm.duel(*["elf mystic atk=3", "human wizard atk=3"] * 2)
    gm("rename Ann Alexander", f"rename Bob {LONG}")
    with serving("night", "--host", "table.example") as server:
        url = server.url.replace("table.example", "127.0.0.1")
        pages = [device(url, size) for size in ((1920, 1080), (960, 540))]
        for line, shown in (
            ("note a ring", "a ring"),
            ("end", "stopped"),
            (f"new teams Alexander+{LONG} Cat+Dan", "initiative"),
            ("end", "stopped"),
            (f"new well Alexander {LONG} Cat Dan Eve Fay Gil Hal Ida Jo die=10", "d10"),
        ):
            gm(line)
            for page in pages:
                expect(
                    page.locator("#log li" if "note" in line else "#question").filter(
                        has_text=shown
                    )
                ).to_be_visible()
                assert page.evaluate(OUT_OF_VIEW) == []
                assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        assert (
            len({round(card.bounding_box()["height"]) for card in page.locator(".seat").all()}) == 1
        )
        expect(page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("name", ["דוד", "سلمى"])
@pytest.mark.long
def test_figures_keep_their_order_beside_a_right_to_left_name(gm, device, name):
    gm.duel(DUMMY)(f"rename Bob {name}", "10 1")
    with serving("night") as server:
        figure = device(server.url).locator("#log .figure")
        expect(figure).to_contain_text("100 → 85")
        before, after = figure.evaluate("""(node) => ["100", "85"].map((number) => {
          const range = new Range(), at = node.textContent.indexOf(number);
          range.setStart(node.firstChild, at), range.setEnd(node.firstChild, at + 1);
          return range.getBoundingClientRect().left;
        })""")
        assert before < after


@pytest.mark.long
def test_the_end_of_a_game_and_a_stopped_match(gm, device):
    gm("new well Ann Bob chips=3", "111")
    with serving("night") as server:
        page = device(server.url, (1920, 1080))
        news, told = page.locator("#news"), page.locator("#moment .told")
        expect(told).to_contain_text("Ann is out of chips and takes game 1")
        expect(page.locator("#moment .face.d6 .pip")).to_have_count(3)
        expect(page.locator("#join")).to_be_hidden()  # No phone could open this address.
        assert told.evaluate("(node) => parseFloat(getComputedStyle(node).fontSize)") > 44
        gm("114")
        expect(news).to_contain_text("Ann, with 1 chip to go. One throw could do it!")
        gm("end").duel(DUMMY)("end")
        expect(page.locator("#question.stopped")).to_contain_text("stopped, with no winner")


@pytest.mark.long
def test_the_question_stays_in_view_and_the_log_has_whole_steps(gm, device):
    gm.duel("dwarf priest atk=2")(*[f"note number {n}" for n in range(25)], "1 8", "10")
    with serving("night") as server:
        page = device(server.url + "#me=ann", (390, 600))
        page.locator("#log li").last.scroll_into_view_if_needed()
        assert page.evaluate("scrollY") > 100
        expect(page.get_by_text("Your roll")).to_be_in_viewport(ratio=1)
        gm("1", "heal", "9")
        expect(page.locator("#question")).to_contain_text("gain 9 HP")
        expect(page.locator("#log")).not_to_contain_text("Rejuvenation")
        gm("yes")
        expect(page.locator("#log li", has_text="Rejuvenation")).to_have_count(1)


@pytest.mark.long
def test_a_phone_keeps_its_player(gm, device):
    gm("new well Ann Bbo")
    with serving("night") as server:
        page = device(server.url)
        page.select_option("#me", label="Bbo")
        page.goto("about:blank")
        gm("fix 1 new well Ann Bob")
        page.goto(server.url)
        expect(page.locator(".seat").first).to_contain_text(re.compile("Bob.*you"))
        gm("undo")
        expect(page.locator(".seat").first).to_contain_text(re.compile("Bbo.*you"))


@pytest.mark.long
def test_hidden_tabs_give_up_their_streams(gm, device):
    gm("new well Ann Bob")
    with serving("night") as server:
        first = page = device(server.url)
        for _ in range(6):
            page.evaluate(SET_HIDDEN, True)  # A browser with no window hides no tab by itself.
            page = page.context.new_page()
            page.goto(server.url)
            expect(page.locator("#question")).to_contain_text("Ann throws")
        gm("111")
        first.evaluate(SET_HIDDEN, False)
        expect(first.locator("#question")).to_contain_text("Bob throws")


def test_a_television_of_2021_can_read_the_page():
    static = list((files("companion.web") / "static").iterdir())
    scripts = [file.read_text("utf-8") for file in static if file.name.endswith(".js")]
    assert scripts
    for script in scripts:
        esprima.parseModule(script)
        assert not re.search(r"\.(at|replaceChildren|replaceAll|randomUUID|findLast)\(", script)
    with pytest.raises(esprima.Error):
        esprima.parseModule("a?.b ?? c")


BOXES = """() => [...document.querySelectorAll("article")].map((card) => {
  const { x, y, width, height } = card.getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
})"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("article *")]
  .filter((node) => node.textContent).map((node) => parseFloat(getComputedStyle(node).fontSize)))"""


@pytest.mark.long
def test_three_teams_stay_in_place_and_can_be_read_from_the_sofa(gm, device):
    rng = Random(3)
    gm.teams(*["elf ranger atk=3 spells=flameburst,dispel", "human priest atk=2"] * 3)
    gm("rename Ann Alexander", "rename Bob Charlotte")
    with serving("night") as server:
        page, with_bar = device(server.url, (1920, 1080)), device(server.url, (960, 480))
        boxes = page.evaluate(BOXES)
        for step in range(20):
            gm(random_play.answer(rng, gm.state["prompt"]), f"note step {step}")
            expect(page.locator("#log")).to_contain_text(f"step {step}")
            assert page.evaluate(BOXES) == boxes and page.evaluate(OUT_OF_VIEW) == []
            assert page.evaluate(SMALLEST_TEXT) >= 20
        assert with_bar.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.long
def test_long_names_are_whole_and_one_chip_is_singular(gm, device):
    gm('new well "Christopher Lee" "Christopher Long" chips=4', "111")
    with serving("night") as server:
        for size in ((390, 844), (1920, 1080)):
            page = device(server.url, size)
            expect(page.locator(".seat .amount").first).to_have_text("1 chip")
            assert page.locator(".seat h2").evaluate_all(
                "(all) => all.every((h) => h.scrollWidth <= h.clientWidth)"
            )


@pytest.mark.long
def test_a_phone_that_wakes_is_stale_and_last_weeks_is_told_to_scan_again(gm, device):
    gm("new well Ann Bob")
    with serving("night") as server:
        page = device(server.url)
        stale = page.evaluate(
            f"() => (({SET_HIDDEN})(false), document.body.classList.contains('stale'))"
        )
        assert stale
        expect(page.locator("#contact")).to_be_hidden()
    GM("next week").session.close()
    with serving("next week", port=server.address.port):
        expect(page.locator("#contact")).to_contain_text("Scan the code")
        page.reload()
        expect(page.get_by_role("heading")).to_have_text("Scan the code again")
