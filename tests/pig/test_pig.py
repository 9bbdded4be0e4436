"""A game that is one folder and a `GameSpec` gets all the rest of the program."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from companion.games import CATALOG
from tests.pig.game import PIG
from tests.tui.driver import using
from tests.web.serving import next_view, serving, viewer

PROGRAM = [sys.executable, "-m", "tests.pig"]


@pytest.fixture(autouse=True)
def pig(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setattr(CATALOG, "games", dict(CATALOG.games))
    CATALOG.register(PIG)


def run(*args, stdin=""):
    done = subprocess.run([*PROGRAM, *args], input=stdin, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_enter_undo_fix_and_export():
    lines = "new pig Ann Bob goal=10\n4 3 hold\n6\n1\n2\nundo\nfix 2 4 2 ho\n5 hold\n"
    states = [json.loads(row) for row in run("enter", "sty", "--json", stdin=lines).splitlines()]
    assert [state["points"]["Ann"] for state in states] == [0, 7, 7, 7, 7, 7, 6, 11]
    assert states[-1]["winners"] == ["Ann"]
    log = run("export", "sty", "-o", "-")
    assert "## Match 1: Pig. Ann wins" in log and "Ann banks 6" in log
    assert run("export", "sty", "--format", "script", "-o", "-").startswith(
        "new pig Ann Bob goal=10\n4 2 hold\n"
    )
    assert "every receipt matches" in run("verify", "sty")


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_the_screen(gm, size):
    async with using(gm("new pig Ann Bob"), size=size) as user:
        await user.type("5\n")
        await user.sees("Ann rolls the d6, with 5 at stake")
        await user.click("bank it")
        await user.sees("5/100")
        await user.press("ctrl+z")
        assert user.state["points"] == {"Ann": 0, "Bob": 0}


def test_the_players_page(gm):
    gm("new pig Ann Bob", "5 hold")
    with serving("night", program=PROGRAM) as server, viewer(server) as stream:
        view = json.loads(next_view(stream))
    assert [seat["amount"] for seat in view["seats"]] == [5, 0]
    assert view["headline"] == "Bob rolls the d6, with 0 at stake"


def test_the_log_of_a_game_with_no_story_has_every_die(gm):
    assert "Rolled early: d6 2" in gm("new pig Ann Bob", "5", "exactly d6 2", "hold").markdown
