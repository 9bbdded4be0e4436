"""`balance`, and the workers that it shares with the forecast."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean

import pytest

from companion.reports.odds.balance import balance_of
from companion.reports.odds.forecast import Forecast
from companion.reports.workers import new_pool
from tests.cli.in_process import companion
from tests.gm import PROGRAM

pytestmark = pytest.mark.slow


def balanced(thing):
    return json.loads(companion("balance", "night", thing, "--plays", 20, "--json").stdout)


def test_a_class_meets_every_other_with_no_characters_and_no_match(gm):
    gm("define skill smite when=attack damage=200", "define class god skills=smite")
    found = balanced("god")
    assert {"lich-lord", "ranger"} < found["against"].keys() and "god" not in found["against"]
    assert found["wins"] == pytest.approx(fmean(found["against"].values()))
    assert found["wins"] > 0.9 and found["verdict"].startswith("stronger than every class")


@pytest.mark.parametrize(
    ("line", "rival"),
    [("race worm atk=-9 def=-9", "elf"), ("spell worm when=attack cost=30 gain=1", "flameburst")],
)
@pytest.mark.long
def test_a_race_or_a_spell_meets_its_own_kind(gm, line, rival):
    gm(f"define {line}")
    found = balanced("worm")
    assert rival in found["against"] and found["verdict"].startswith("weaker than every")


def test_an_unknown_name_is_refused(gm):
    gm("note hello")
    done = companion("balance", "night", "rangr")
    assert done.returncode == 1 and "ranger" in done.stderr


def test_a_forecast_and_its_handicap_are_the_same_with_workers(gm):
    simulation = gm.duel("elf ranger atk=3", "dwarf priest atk=2").session.table.simulation()
    alone = Forecast(simulation, 300)
    alone.run(600)
    with new_pool(2) as pool:
        shared = Forecast(simulation, 300, pool=pool)
        shared.run(600)
    assert shared.as_json(str) == alone.as_json(str)
    assert alone.as_json(str)["handicap"]


@pytest.mark.long
def test_a_balance_does_not_depend_on_the_number_of_workers(gm):
    found = []
    for workers in (1, 3):
        with new_pool(workers) as pool:
            balance = balance_of(gm("note hello").session, "thief", 10)
            list(balance.run(pool))
        found.append(balance.as_json())
    assert found[0] == found[1]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_a_worker_that_is_still_starting_does_not_hear_ctrl_c():
    with new_pool(1) as pool:
        others = set(multiprocessing.active_children())
        answer = pool.submit(abs, -3)
        (worker,) = set(multiprocessing.active_children()) - others
        os.kill(worker.pid, signal.SIGINT)
        assert answer.result() == 3


def wait_for(condition):
    """The bound is for a hung program, and measures nothing."""
    for _ in range(1000):
        if condition():
            return True
        time.sleep(0.03)
    return False


def is_running(pid):
    try:
        return " Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_no_worker_outlives_a_killed_program(gm):
    gm("note hello")
    with subprocess.Popen([*PROGRAM, "balance", "night", "ranger", "--plays", "100000"]) as process:
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        assert wait_for(lambda: len(children.read_text().split()) > 1)
        workers = children.read_text().split()
        process.kill()
    assert wait_for(lambda: not any(map(is_running, workers)))
