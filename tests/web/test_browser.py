"""The page in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.gm import DUMMY
from tests.web.serving import serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
expect.set_options(timeout=20_000)


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": 390, "height": 844})
        faults = []
        page.on("pageerror", faults.append)
        yield page
        browser.close()
    assert not faults


def test_an_entry_its_undo_and_a_reconnect(gm, page):
    gm("new well Ann Bob")
    with serving("night") as server:
        page.goto(server.url)
        expect(page.locator("#question")).to_contain_text("Ann throws three d6")
        gm("442")
        expect(page.locator("#log")).to_contain_text("Ann throws 4 4 2")
        expect(page.locator(".pot .amount")).to_have_text("3")
        gm("undo")
        expect(page.locator(".pot .amount")).to_have_text("0")
    expect(page.locator("#contact")).to_contain_text("Lost contact")
    gm("111")
    with serving("night", port=server.address.port):
        expect(page.locator("#log")).to_contain_text("Ann throws 1 1 1")
        expect(page.locator("#contact")).to_be_hidden()


def test_a_player_sees_their_own_sheet_first_and_names_stay_text(gm, page):
    # A name cannot hold "=", so the whole of the classic goes in a note.
    name, note = "<img src>", "<img src=x onerror=alert(1)>"
    gm.duel(DUMMY, "elf necromancer atk=3")(f'rename Bob "{name}"', f"note {note}", "1 8", "soul 2")
    with serving("night") as server:
        page.goto(server.url)
        page.select_option("#me", label=name)
        page.reload()
        expect(page.locator("#question")).to_contain_text("Your roll")
        expect(page.locator(".seat").first).to_contain_text(
            f"Soul Devour: ready on {name}'s turn 4"
        )
        expect(page.locator("#log")).to_contain_text(note)
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
