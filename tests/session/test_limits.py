"""The stated limits are true. `--long` tries them at full size, which takes many minutes."""

import json
import sys
from pathlib import Path
from random import Random

import pytest

from companion import CompanionError
from companion.reports.odds import forecast
from companion.session import history
from companion.tui.settings import Settings
from tests.gm import DUMMY, companion

WELL = "new well Ann Bob Cat games=999 chips=999"


def throws(number):
    rng = Random(1)
    return ["".join(rng.choices("123456", k=3)) for _ in range(number)]


def long_match(steps):
    return [WELL, *throws(steps - 1)]


def new_names(steps):
    return [line for n in range(steps // 50) for line in (f"new well A{n} B{n} C{n}", "111")]


def wide_lines(steps):
    return [WELL, *[" ".join(throws(2400))] * (steps // 2400)]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_DATA")
@pytest.mark.parametrize("script", [long_match, new_names, wide_lines])
@pytest.mark.long
def test_a_session_is_entered_exported_and_imported_under_a_cap(script):
    import resource

    steps, cap = 250_000, 1000 << 20

    def capped(*args):
        done = companion(
            *args, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    Path("in.txt").write_text("\n".join(script(steps)))
    state = json.loads(capped("enter", "night", "in.txt", "--json").splitlines()[-1])
    for format in ("md", "script", "jsonl"):
        capped("export", "night", "--format", format)
    assert json.loads(capped("import", "copy", "exports/night.jsonl", "--json")) == state
    capped("enter", "again", "exports/night.txt")
    assert json.loads(capped("show", "again", "--json"))["chips"] == state["chips"]


@pytest.mark.slow
def test_too_many_steps_are_refused_before_any_is_replayed(home):
    Path("in.txt").write_text("nonsense\n" + "111\n" * 1_000_000)
    Path("in.jsonl").write_text('{"companion": "ab", "format": 2, "events": 1000001}\nnonsense')
    for command, file in (("enter", "in.txt"), ("import", "in.jsonl")):
        assert "limit is 1,000,000 steps" in companion(command, "night", file).stderr
    assert not list(home.iterdir())


def test_a_session_over_the_limit_opens_and_takes_no_more(gm, monkeypatch):
    gm("new well Ann Bob", "111", "444")
    monkeypatch.setattr(history, "MOST_STEPS", 2)
    assert gm.restart().refuses("456", "full").chips == [7, 7]


def test_a_script_that_fails_leaves_the_session_as_it_was(gm):
    before = gm("new well Ann Bob", "111").state
    with pytest.raises(CompanionError):
        gm.session.enter_all(["444", "undo 2", "nonsense"])
    assert (gm.state, gm("444").restart().chips) == (before, [7, 7])


def test_a_forecast_of_long_matches_reports_the_plays_it_reached(gm, monkeypatch):
    monkeypatch.setattr(forecast, "MOST_TURNS", 5000)
    estimate = forecast.Forecast(gm.duel(DUMMY, options="hp=9999").session.table.simulation())
    while not estimate.done:
        estimate.run(1)
    report = estimate.as_json(str)
    assert 0 < report["plays"] < 10 and report["margin"] > 0.3


@pytest.mark.slow
def test_deeply_nested_json_is_no_crash(home):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text("[" * 100_000)
    assert Settings.load() == Settings()
    assert "not a line of a jsonl" in companion("import", "x", home / "settings.json").stderr
