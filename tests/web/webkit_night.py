"""A night from a phone in WebKitGTK, over plain WebDriver. `.ci/webkit` runs it."""

import json
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.error import URLError
from urllib.request import Request, urlopen

import pytest

from companion.reports import arrivals
from tests.gm import DUMMY
from tests.web.serving import serving

BUTTON = "//button[@data-name={0!r} or (not(@data-name) and .={0!r})][not(@aria-disabled='true')]"


class WebKit:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/session"
        browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
        options = {"webkitgtk:browserOptions": {"binary": str(browser), "args": ["--automation"]}}
        session = self.until(lambda: self.send("", capabilities={"alwaysMatch": options}))
        self.url += f"/{session['sessionId']}"

    def send(self, path, **body):
        with urlopen(Request(self.url + path, json.dumps(body).encode()), timeout=60) as reply:
            return json.load(reply)["value"]

    def until(self, attempt):
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            with suppress(URLError):
                if result := attempt():
                    return result
            time.sleep(0.1)
        raise AssertionError(self.run("return document.body.innerText"))

    def run(self, script):
        return self.send("/execute/sync", script=script, args=[])

    def act(self, xpath, action, **body):
        def attempt():
            (element,) = self.send("/element", using="xpath", value=xpath).values()
            return self.send(f"/element/{element}/{action}", **body) is None

        self.until(attempt)

    def tap(self, *names):
        for name in names:
            self.act(BUTTON.format(str(name)), "click")

    def sees(self, text):
        self.until(lambda: text in self.run("return document.body.innerText"))


@pytest.fixture
def phone():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(["WebKitWebDriver", f"--port={port}"]) as driver:
        try:
            browser = WebKit(port)
            browser.send("/window/rect", width=447, height=900)
            yield browser
            urlopen(Request(browser.url, method="DELETE"), timeout=60).close()
        finally:
            driver.kill()


def test_a_newcomer_builds_fights_throws_and_scores(gm, phone):
    gm(f"character Bob {DUMMY}")
    with serving("night", "--play") as server:
        phone.send("/url", url=server.url)
        phone.act("//input[@id='your-name']", "value", text="Zoë")
        phone.tap("Join"), phone.sees("Waiting for the GM")
        arrivals.admit(gm.session, "")
        phone.tap("Build a character", "Orc Warrior", "Save character"), phone.sees("✓ Ready")

        gm.restart()("new duel Zoë Bob hp=20", "Bob: 1")
        phone.tap(6, "Flameburst"), phone.sees("Flameburst, d4")
        phone.tap(3), phone.sees("Attack, d10")
        phone.tap(9), phone.sees("Bob is defending")
        gm.restart()("1")
        phone.sees("Zoë wins the match")

        gm("new well Zoë Bob")
        phone.sees("Throw, 3d6"), phone.tap(4, 4)
        phone.send("/refresh")
        phone.tap(2), phone.sees("✓ Zoë's 4 4 2 entered")
        assert gm.restart().chips == [9, 8]

        gm("new tally Bob Zoë name=Farkle")
        phone.sees("score for round 1"), phone.tap(3, 5, 0, "Send"), phone.sees("350 entered")
        assert gm.restart().state["scores"] == {"Bob": 0, "Zoë": 350}
        assert phone.run("return document.documentElement.scrollWidth <= innerWidth")
        phone.act("//a[.='Standings']", "click"), phone.sees("Back to the table")
