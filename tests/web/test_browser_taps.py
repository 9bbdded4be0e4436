"""A tap enters only what was meant, and the phone says what is true, in a real browser."""

import time

import pytest
from playwright.sync_api import expect

from companion.session.devices.seats import Seats
from tests.gm import DUMMY
from tests.web.browsing import button, enter, sit, tap
from tests.web.serving import serving

pytestmark = pytest.mark.slow

# Taps a face some time after the pad first shows some words, by the page's own clock.
LATE_TAP = """([words, face, delay]) => {
  const wanted = document.getElementById("wanted");
  window.tapped = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (!wanted.textContent.includes(words)) return;
    observer.disconnect();
    const click = new MouseEvent("click");
    Object.defineProperty(click, "timeStamp", { value: performance.now() + delay });
    document.querySelector(`#faces [data-name='${face}']`).dispatchEvent(click);
    resolve();
  }).observe(wanted, { childList: true, subtree: true }));
}"""


def touch(page, name, *delays):
    """Presses on one spot, stamped with these times in seconds however slow the machine is."""
    expect(button(page, name)).to_be_enabled()
    box, start = button(page, name).bounding_box(), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    protocol = page.context.new_cdp_session(page)
    for delay in delays:
        time.sleep(max(0, start + delay - time.time()))
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": start + delay}
            protocol.send("Input.dispatchMouseEvent", event | spot)


def status(page):
    return expect(page.get_by_role("status"))


@pytest.mark.long
def test_a_late_tap_is_not_taken_for_the_next_roll(gm, device):
    gm.teams(DUMMY, DUMMY, DUMMY, DUMMY)("Cat")
    with serving("night", "--play") as server:
        cat = sit(device(server.url), "Cat")
        expect(cat.locator("#wanted")).to_contain_text("Cat: Defence, d8, against Ann")
        for line, next_roll in (("5 1", "against Bob"), ("5 1 Ann", "Attack, d10")):
            cat.evaluate(LATE_TAP, [next_roll, 1, 1200])
            entries = gm(line).session.entries
            cat.evaluate("window.tapped")
            status(cat).to_contain_text("Tap not taken")
            expect(button(cat, 1)).to_be_enabled()
            assert gm.restart().session.entries == entries
        enter(cat, 1)


@pytest.mark.long
def test_a_bounce_is_one_tap_and_a_double_is_two(gm, device):
    gm("new well Ann Bob")
    with serving("night", "--play") as server:
        phone = tap(sit(device(server.url), "Ann", "Bob"), 1)
        touch(phone, 3, 0, 0.06)
        expect(phone.locator(".slot")).to_have_text(["1", "3", ""])
        enter(phone, 5)
        expect(phone.locator("#wanted")).to_contain_text("Bob")
        touch(phone, 4, 0, 0.15)
        expect(phone.locator(".slot")).to_have_text(["4", "4", ""])

        tap(phone, "Take back")
        touch(phone, "Take back", 0, 0.2, 0.7)
        expect(button(phone, "Undo")).to_be_enabled()
        status(phone).to_have_text("✓ Ann's 1 3 5 entered")
    assert gm.restart().session.steps.spelled(2) == "1 3 5"


@pytest.mark.long
def test_half_entered_dice_are_kept_or_accounted_for(gm, device):
    gm("new well Ann Bob", "442")
    with serving("night", "--play") as server:
        phone = tap(sit(device(server.url), "Ann", "Bob"), 1, 3)
        phone.reload()
        expect(phone.locator(".slot")).to_have_text(["1", "3", ""])
        gm("fix 2 441")
        status(phone).to_have_text("✗ Your 1 3 was not entered: the table has moved on")

        tap(phone, 1, 3).evaluate(LATE_TAP, ["Ann", 5, 1000])
        gm("135")
        phone.evaluate("window.tapped")
        status(phone).to_contain_text("Tap not taken")
        expect(phone.locator(".slot")).to_have_text(["", "", ""])

        tap(phone, 2).goto("about:blank")
        gm("246")
        phone.goto(server.url)
        status(phone).to_have_text("✗ Your 2 was not entered: the table has moved on")


@pytest.mark.long
def test_the_status_follows_an_undo_and_a_freed_seat(gm, device):
    gm("new well Ann Bob Cat")
    with serving("night", "--play") as server:
        phone = enter(sit(device(server.url), "Ann", "Cat"), 4, 4, 2)
        gm.restart()("undo")
        status(phone).to_have_text("Taken back: Ann's 4 4 2")
        gm("redo")
        status(phone).to_have_text("Brought back: Ann's 4 4 2")
        expect(button(phone, "Undo")).to_be_visible()
        Seats(gm.session).free("ann")
        expect(button(phone, "Leave Ann's seat")).to_have_count(0)
        expect(button(phone, "Undo")).to_have_count(0)


@pytest.mark.long
def test_a_held_d8_is_not_asked_for_again(gm, device):
    gm.duel(DUMMY, "elf warrior atk=2 spells=dispel")("Bob: d4 4 d8 1", "5")
    with serving("night", "--play") as server:
        bob = sit(device(server.url), "Bob")
        expect(bob.locator("#wanted")).to_contain_text("use Dispel, or go on with your 1")
        expect(button(bob, "Use Dispel")).to_be_visible()
        expect(bob.locator("#faces button")).to_have_count(0)
        enter(bob, "Go on with your 1")
    assert gm.restart().asked == "Bob attack"


# The left edge at which each of some texts is drawn, within an element.
DRAWN_AT = """(element, texts) => texts.map((text) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(text));
  const [node, range] = [walker.currentNode, document.createRange()];
  range.setStart(node, node.data.indexOf(text));
  range.setEnd(node, node.data.indexOf(text) + text.length);
  return range.getBoundingClientRect().left;
})"""


@pytest.mark.long
def test_right_to_left_text_is_drawn_in_its_own_order_and_moves_nothing_else(gm, device):
    def assert_left_to_right(element, *texts):
        edges = element.evaluate(DRAWN_AT, texts)
        assert edges == sorted(edges), texts

    gm("title ערב 7!", "character דנה golem atk=0", "character Bob dwarf warrior atk=4")
    gm("new duel דנה Bob hp=60", "1 6", "9 1", "note שלום Bob עולם!")
    with serving("night") as server:
        page = device(server.url, size=(800, 900))
        assert_left_to_right(page.locator("#log .note"), "!", "עולם", "Bob", "שלום")
        assert_left_to_right(page.locator("#title"), "!", "7", "ערב", "·")
        assert_left_to_right(
            page.locator("#log .figure", has_text="→").first, "60", "→", str(gm.hp[0])
        )
