"""`--log` leaves something to report."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.gm import companion

pytestmark = pytest.mark.slow

CRASHING = """
from companion.session.open_session import OpenSession
OpenSession.state = lambda *_, **__: 1 / 0
import companion.__main__
"""


def test_the_log_records_each_step_and_leaves_the_output_alone():
    lines = "new well Zoë Bob\n442\nundo\n"
    logged = companion("--log", "steps.log", "enter", "night", stdin=lines)
    assert (logged.stdout, logged.stderr) == (companion("enter", "other", stdin=lines).stdout, "")
    steps = [row for row in Path("steps.log").read_text("utf-8").splitlines() if "stored" in row]
    for step, told in zip(steps, ('"new"', "[4,4,2]", '"undo"'), strict=True):
        assert told in step


def test_the_log_records_a_crash(gm):
    command = [sys.executable, "-c", CRASHING, "--log", "crash.log", "show", "night", "--json"]
    assert subprocess.run(command, capture_output=True).returncode == 1
    log = Path("crash.log").read_text("utf-8")
    for told in ("The program crashed", "Traceback", "ZeroDivisionError"):
        assert told in log
