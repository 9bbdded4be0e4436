"""Every report counts a night alike, and a result says how its match ended."""

import csv
import shutil

import pytest

from companion.reports.exports.files import FORMATS
from companion.reports.layout import text_of
from companion.reports.record.gathering import gather
from companion.reports.record.season import Season
from companion.reports.record.standings import Standings
from companion.session.open_session import OpenSession
from tests.gm import DUMMY

# Ann takes the first game, one chip up, and the second is left with three chips in its pot.
ONE_GAME = ("new well Ann Bob chips=3", "114", "112", "114")


def recap(gm):
    return FORMATS["recap"].render(gm.session)


def rows(gm):
    return list(csv.DictReader(FORMATS["csv"].render(gm.session).splitlines()))


def record(*paths, **options):
    players = gather(paths, Season(**options)).as_json()["players"]
    return {name: (one["matches"], one["wins"], one["net"]) for name, one in players.items()}


@pytest.mark.parametrize(
    ("then", "ann", "bob"),
    [
        ([], (0, 0, 1), (0, 0, -1)),
        (["new well Ann Bob"], (0, 0, 1), (0, 0, -1)),
        (["end"], (1, 1, 1), (1, 0, -1)),
        (["end", "rematch", "114"], (1, 1, 1), (1, 0, -1)),
    ],
)
def test_a_match_counts_once_over_and_a_finished_games_chips_always(gm, then, ann, bob):
    gm(*ONE_GAME, *then)
    assert record(gm.path) == {"Ann": ann, "Bob": bob}
    assert [(row.played, row.won, row.net) for row in Standings.of(gm.session).rows()] == [ann, bob]
    assert f"| Ann | {ann[0]} | {ann[1]} | +1 |" in gm.markdown
    assert "Winnings: Ann +1, Bob −1." in gm.markdown
    all_over = then == ["end"]
    assert ("is left out of “Matches”" in gm.markdown) != all_over
    finished = "match" if all_over else "finished match"
    wins = f"won 1 of 1 {finished}" if ann[0] else "no finished match"
    assert f"Ann: {wins}, winnings +1" in recap(gm)
    assert f"Ann {ann[0]} {ann[1]} +1" in " ".join(text_of(Standings.of(gm.session).page()).split())
    assert "+1" in text_of(gather([gm.path]).page())
    own = [row for row in rows(gm) if row["Player"] == "Ann"]
    assert sum(int(row["Net chips"]) for row in own) == 1
    assert sum(row["Result"] != "unfinished" for row in own) == ann[0]


def test_an_unfinished_match_breaks_no_streak(gm):
    gm(*ONE_GAME, "end", *ONE_GAME)
    ann = gather([gm.path]).as_json()["players"]["Ann"]
    assert (ann["streak"], ann["beat"], ann["net"]) == (1, {"Bob": 1}, 2)


def test_the_copy_that_finished_a_match_holds(gm, tmp_path):
    twin = shutil.copy(gm(*ONE_GAME).path, tmp_path / "twin.db")
    gm("end")
    with OpenSession(twin) as later:
        later.enter("note still going")
    assert record(gm.path, twin)["Ann"] == (1, 1, 1)


def test_a_season_does_not_begin_in_the_middle_of_a_night(gm, monkeypatch):
    monkeypatch.setattr("events.envelope.now", lambda: "2026-09-01T00:30:00")
    gm(*ONE_GAME, "end")
    nothing = {"Ann": (0, 0, 0), "Bob": (0, 0, 0)}  # The tab is not a season's, so they are listed.
    assert record(gm.path, since=gm.session.steps.time_of(1).date()) == nothing
    assert rows(gm)[0]["Date"] == "2026-08-31"


@pytest.mark.parametrize(
    ("line", "result", "ending"),
    [
        ("concede Ann", "Bob wins: Ann conceded after 1 turn.", "conceded"),
        ("adjust Ann hp =0", "Bob wins: Ann ruled out by the GM after 1 turn.", "GM ruling"),
        ("end", "Stopped with no winner.", "stopped"),
    ],
)
def test_a_duel_that_the_dice_did_not_decide(gm, line, result, ending):
    gm.duel(DUMMY, DUMMY)("5 1", line)
    for report in (recap(gm), gm.markdown):
        assert result in report and "Longest fight: match 1, 1 turn." in report
        assert "2 turns" not in report and "Knocked out" not in report
    assert {row["Ending"] for row in rows(gm)} == {ending}


def test_a_ring_tells_concessions_from_knock_outs(gm):
    gm.duel(DUMMY, DUMMY, DUMMY, options="hp=10")("1 8 10 1", "concede Ann")
    assert "Out: Cat (knocked out in turn 2), then Ann (conceded in turn 3)." in recap(gm)


def test_a_well_that_the_dice_did_not_decide(gm):
    assert "Stopped early: Ann wins, 1 chip up." in recap(gm(*ONE_GAME, "end"))
    gm("new well Ann Bob games=1", "444", "adjust Ann chips =0")
    assert "Ann wins, 3 chips up, by a GM ruling." in recap(gm)


def test_the_board_says_that_a_well_was_stopped(gm):
    board = gm(*ONE_GAME, "end", "note bedtime").restart().session.table.board()
    assert board.headline == "Play stops, and Ann wins the match"
