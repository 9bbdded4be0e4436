"""Copies of a session that have parted: each match counts once, as it was last changed."""

import json
import shutil

import pytest

from events import envelope
from tests.cli.in_process import companion
from tests.gm import GM
from tests.reports.test_season import figures, standings

ANN_WINS, KATIE_WINS = (
    {"Ann": (1, 1, 1), "Katie": (1, 0, -1)},
    {"Katie": (1, 1, 1), "Ann": (1, 0, -1)},
)


@pytest.fixture
def copies(gm, monkeypatch):
    """A night that Ann has won, and a copy of it. Each later step is a minute after the last."""
    times = (f"2026-01-02T12:{minute:02}:00+00:00" for minute in range(60))
    monkeypatch.setattr(envelope, "now", lambda: next(times))
    gm("new well Ann Katie chips=2 games=1", "141")
    shutil.copy(gm.path, gm.path.with_name("stale.db"))
    return gm, GM("stale")


@pytest.mark.parametrize(
    "steps",
    [
        ["title Friday"],
        ["date 2026-01-01"],
        ["note a", "note b"],
        ["rename Ann Annie"],
        ["fix Ann 111", "undo"],
    ],
)
def test_a_step_that_changes_no_match_does_not_bring_a_stale_one_back(copies, steps):
    good, stale = copies
    good("fix Ann 414"), stale(*steps)
    assert figures(standings()) == KATIE_WINS
    assert json.loads(companion("stats", "--json").stdout)["dice"]["d6"]["counts"]["4"] == 2


def test_a_dropped_match_stays_dropped_and_each_copys_own_match_counts(copies):
    good, stale = copies
    good("drop match 1"), stale("new well Cat Dan chips=2 games=1", "141")
    assert list(standings()) == ["Cat", "Dan"]


def test_a_rename_in_one_copy_holds_for_what_they_share(copies):
    good, stale = copies
    good("rename Katie Katy"), stale("note later")
    assert list(standings()) == ["Ann", "Katy"]


def test_where_both_have_changed_a_match_the_later_holds_and_both_are_named(copies):
    good, stale = copies
    stale("fix Ann 414"), good("fix Ann 242"), stale("note last of all")
    assert figures(standings()) == ANN_WINS
    assert "night and stale are copies of one night" in companion("standings").stdout
