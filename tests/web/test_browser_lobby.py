"""From an empty session to the end of a match, with real phones and the real screen."""

import re
import time
from contextlib import suppress

import playwright.sync_api
import pytest
from playwright.sync_api import expect

from companion.web import address
from tests.gm import DUMMY, GM, PROGRAM
from tests.terminal import Terminal
from tests.web.browsing import arrive, button, tap
from tests.web.serving import serving

pytestmark = pytest.mark.slow

F5, F9, BACK_TAB, DOWN, ENTER = "\x1b[15~", "\x1b[20~", "\x1b[Z", "\x1b[B", "\r"
NAMES = ("Ann", "Bob", "Cat", "Dan")


def play_one_step(phones):
    """Whoever is asked rolls their highest if they are Ann or Bob and a 1 if not, or picks."""
    for name, phone in phones.items():
        if phone.locator("#question.mine").count():
            faces = phone.locator("#faces button")
            choice = faces.last if name in NAMES[:2] else faces.first
            with suppress(playwright.sync_api.TimeoutError):  # A team-mate has answered.
                (choice if faces.count() else phone.locator("#offers button").last).click(
                    timeout=3000
                )


@pytest.mark.long
def test_four_phones_arrive_build_and_finish_a_team_match(gm, device):
    address.listen(0, lan=False, session_id=gm.session.id).close()
    # Last week's team match, so that this week's has as few HP.
    GM("earlier").teams(*[DUMMY] * 4, options="hp=15").session.close()
    with Terminal([*PROGRAM, "play", "night"]) as screen:
        screen.wait_for("Start a match")
        screen.send("share play\r")
        screen.wait_for("Players scan this")
        url = re.sub(r"//[^:]+", "//127.0.0.1", re.search(r"http://\S+", screen.text)[0])
        phones = {name: device(url) for name in NAMES}
        for name, phone in phones.items():
            expect(arrive(phone, name).reload() and phone.locator("#lobby")).to_contain_text(
                "Waiting"
            )
        screen.wait_for("Waiting: Ann, Bob, Cat, Dan")
        keys = [F9]
        screen.send(F9)

        ann, bob, cat, dan = phones.values()
        tap(ann, "Build a character", "Build my own", "Next")
        expect(button(ann, "Lich Lord")).to_contain_text("far stronger")
        tap(ann, "Back", "Troll", "Next", "Atk 5, Def 0", "Next", "Dispel", "Next", "Next")
        tap(ann, "Save character")
        tap(bob, "As last time"), tap(dan, "As last time")
        tap(cat, "Surprise me", "Change character", "Change mine", "Golem")
        tap(cat, "Back", "Dwarf Ranger", "Save character")
        screen.wait_for("In, 4 of 4 with a character")
        for key, shown in (
            (F5, "New match"),
            (BACK_TAB, "New match"),
            (ENTER, "Poisoned Well"),
            (DOWN, "New match"),
            (ENTER, "new teams Ann+Bob Cat+Dan"),
            (F5, "initiative"),
        ):
            keys.append(key)
            screen.send(key)
            screen.wait_for(shown)
        assert len(keys) <= 10

        deadline = time.monotonic() + 120
        while not dan.locator("#question.over").count():
            assert time.monotonic() < deadline
            play_one_step(phones)
            screen.read(0.05)
        screen.wait_for("Ann+Bob win the match")
    assert "character Ann troll atk=5 spells=dispel" in gm.restart().script
    rest = [n for n in range(1, gm.session.entries + 1) if not gm.session.steps.is_from_phone(n)]
    assert [gm.session.steps.spelled(n) for n in rest] == ["new teams Ann+Bob Cat+Dan hp=15"]


@pytest.mark.long
def test_a_players_name_offers_their_seat_and_a_bad_one_says_why(gm, device):
    gm("new well Ann Bob")
    with serving("night", "--play") as server:
        phone = device(server.url)
        expect(arrive(phone, "Ann+Bob").locator("#lobby")).to_contain_text("it holds +")
        expect(
            button(tap(arrive(phone, "bob"), "Take Bob's seat"), "Leave Bob's seat")
        ).to_be_visible()
