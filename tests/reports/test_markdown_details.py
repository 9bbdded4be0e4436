"""What other programs make of the log, and what must not depend on when it is written."""

import json
import re
from zoneinfo import ZoneInfo

import pytest

from companion.engine.display.document import Chart
from companion.reports.exports import files, markdown
from events import envelope
from tests.reports.test_markdown import parsed


@pytest.mark.parametrize("text", ["@ann", "a#1", "GH-1", ":smile:", "$x$", "ann@example.org"])
def test_github_finds_nothing_in_names_and_notes(gm, text):
    shown = parsed(gm(f'new well "{text}" Bob', "442", f"note see {text}").markdown)[1]
    assert not re.search(r"@\w|#\d|GH-\d|:smile:|(^|\s)\$", shown)
    assert f"see {text}" in shown.replace("\u2060", "")


def test_mermaid_reaches_the_last_point_of_a_long_chart():
    for points in range(190, 700):
        text = "".join(markdown.pieces([Chart("HP", "Turn", {"Ann": list(range(points))})]))
        values = json.loads(re.search(r"line (.*)", text)[1])
        x = 0
        for _ in values[1:]:
            x += (points - 1) / (len(values) - 1)
        assert x == values[-1] == points - 1


def test_a_night_across_a_clock_change_names_its_clocks(gm, monkeypatch):
    times = iter(["2026-10-25T00:30:00+00:00", "2026-10-25T01:20:00+00:00"])
    monkeypatch.setattr(envelope, "now", lambda: next(times))
    gm("new well Ann Bob", "442")
    log = files.FORMATS["md"].render(gm.session, ZoneInfo("Europe/London"))
    assert "The night of 24 October 2026, 01:30 BST to 01:20 GMT" in log


@pytest.mark.parametrize(
    "correction",
    ["fix 1 new well Bob Ann", "drop 1", "insert 1 new well Dan Cat", "fix 2 new well Dan Cat"],
)
def test_reopening_keeps_the_order_of_players(gm, correction):
    gm("new well Ann Bob", "new well Cat Dan", "new well Dan Cat Bob Ann", "442", "rematch", "442")
    assert gm(correction).markdown == gm.restart().markdown
    assert gm("undo").markdown == gm.restart().markdown
