"""A year of nights: mending the record, seasons, spreadsheets, and one backup."""

import json
from datetime import date, datetime
from itertools import count
from pathlib import Path

import openpyxl
import pytest

from companion.engine.entries.remarks import Dated
from companion.errors import CompanionError
from companion.reports.exports import files
from companion.reports.layout import text_of
from companion.reports.record import gathering, renaming, season
from companion.session import folder
from companion.session.group.nights import latest_first
from companion.session.open_session import OpenSession
from events import envelope
from events.errors import StoreError
from events.store import Store
from tests.cli.in_process import companion
from tests.gm import DUMMY, GM


def well(name, day, winner, loser):
    """The winner runs out first and takes the pot, which gains them the loser's one chip."""
    night = GM(name)(f"date {day}", f"new well {winner} {loser} chips=3 games=1", "114", "123")
    night.session.close()
    return night


def standings(*args):
    done = companion("standings", "--json", *args)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["players"]


def figures(players):
    return {name: (one["matches"], one["wins"], one["net"]) for name, one in players.items()}


def people():
    return {path.stem: list(OpenSession(path).table.players().values()) for path in folder.recent()}


def ignore(done, total):
    pass


@pytest.mark.slow
def test_a_season_is_mended_backed_up_and_restored(monkeypatch, tmp_path):
    for week in range(1, 7):
        well(f"week {week}", f"2026-09-{week:02}", "Katy" if week != 3 else "Katie", "Bob")
    for week in range(7, 10):
        well(f"week {week}", f"2026-10-{week:02}", "Bob", "Katy")
    late = GM("typed in late")("date 31 Aug 2026", f"character Katie {DUMMY}")
    late(f"character Bob {DUMMY}", "new duel Katie Bob", "6 1", "concede Katie").session.close()
    assert "in 2 sessions" in companion("rename-player", "katie", "Katy").stdout
    assert "Backed up 10 sessions" in companion("backup", "all.zip").stdout

    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new laptop"))
    assert "Restored 10 sessions" in companion("restore", "all.zip").stdout
    again = companion("restore", "all.zip").stdout
    assert "Restored 0 sessions" in again and "week 3 is here already" in again
    players = standings()
    assert figures(players) == {"Katy": (10, 6, 3), "Bob": (10, 4, -3)}
    assert (players["Bob"]["streak"], players["Bob"]["share"]) == (3, 0.4)
    assert figures(standings("--since", "2026-09-06", "--until", "7 Oct 2026"))["Bob"] == (2, 1, 0)
    assert figures(standings("--until", "September 2026", "--game", "wishing well"))["Katy"] == (
        6,
        6,
        6,
    )
    assert companion("standings", "--since", "2026", "--until", "2025").returncode == 2
    names = [one["name"] for one in json.loads(companion("list", "--json").stdout)]
    assert (names[0], names[-1]) == ("week 9", "typed in late")
    assert "Katie" in companion("enter", "week 3", stdin="undo\nstandings").stdout


def test_a_rename_is_refused_everywhere_if_one_match_stands_in_its_way():
    well("one", "2026-01-01", "Katie", "Bob"), well("two", "2026-01-02", "Katie", "Katy")
    before = people()
    with pytest.raises(CompanionError, match="In two: Katie and Katy both sat in match 1"):
        renaming.rename_player("Katie", "Katy", ignore)
    with pytest.raises(CompanionError, match="No session has a player called Kati: did you mean"):
        renaming.rename_player("Kati", "Katy", ignore)
    assert people() == before


def test_a_rename_that_is_cut_off_is_finished_by_running_it_again(monkeypatch):
    for name in "abc":
        well(name, "2026-01-01", "Katie", "Bob")
    append, saves = Store.append, count()

    def fails_the_third_time(*args):
        if next(saves) == 2:
            raise StoreError("the disk is full")
        append(*args)

    monkeypatch.setattr(Store, "append", fails_the_third_time)
    done = companion("rename-player", "Katie", "Katy")
    assert (done.returncode, done.stdout) == (1, "Katie is now Katy in 2 sessions\n")
    assert "rename Katie again" in done.stderr
    assert companion("rename-player", "Katie", "Katy").returncode == 0
    assert list(standings()) == ["Katy", "Bob"]


def test_a_rename_says_where_it_has_ended_redo():
    well("one", "2026-01-01", "Katie", "Bob")
    GM("two")("new well Katie Bob", "442", "undo").session.close()
    assert "ended redo in two" in companion("rename-player", "Katie", "Katy").stdout


@pytest.mark.parametrize(
    ("today", "since", "until", "days"),
    [
        ("2026-10-15", "September", "December", ("2026-09-01", "2026-12-31")),
        ("2027-02-15", "September", "December", ("2026-09-01", "2026-12-31")),
        ("2026-12-15", "November", "February", ("2026-11-01", "2027-02-28")),
        ("2026-10-15", "September", "December 2025", ("2025-09-01", "2025-12-31")),
    ],
)
def test_a_season_with_no_year_runs_forwards(monkeypatch, today, since, until, days):
    monkeypatch.setattr(season, "tonight", lambda: date.fromisoformat(today))
    record = json.loads(companion("standings", "--json", "--since", since, "--until", until).stdout)
    assert (record["since"], record["until"]) == days


def test_a_match_and_its_night_go_by_the_last_roll_that_stands(gm, monkeypatch):
    def on(day, *lines):
        monkeypatch.setattr(envelope, "now", lambda: f"2026-01-{day:02}T12:00:00+00:00")
        gm(*lines)

    on(2, "new well Ann Bob chips=3 games=1", "114")
    on(9, "123")
    on(16, "rematch", "114", "undo 2")
    assert json.loads(companion("list", "--json").stdout)[0]["day"] == "2026-01-09"
    assert list(standings("--since", "2026-01-09", "--until", "2026-01-09")) == ["Ann", "Bob"]
    assert "2026-01-09" in files.FORMATS["csv"].render(gm.session)


def test_a_stored_day_that_has_not_come_does_not_keep_its_night_the_latest(gm):
    gm("new well Ann Bob", "442").session.submit(Dated(day="2962-09-25"))
    GM("later")("new well Ann Bob", "442").session.close()
    assert next(iter(latest_first())).stem == "later"


def test_those_who_are_shown_keep_the_streaks_that_others_gave_them(gm):
    gm("new well Ann Bob Zed chips=2 games=1", "331", "rematch", "331", "rematch", "551")
    record = gathering.gather([gm.path], season.Season(people={"ann", "bob"}))
    assert {p.name: p.streak for p in record.ranking().values()} == {"Ann": -3, "Bob": -1}
    assert "Zed" not in text_of(record.page())


@pytest.mark.slow
def test_the_standings_as_files_and_in_a_pipe():
    well("one", "2026-01-01", "@Ann", "Bob"), well("two", "2026-01-02", "@Ann", "Bob")
    GM("draw")("new well Cat Dan", "442", "end").session.close()
    piped = companion("standings").stdout
    assert "100%" in piped and "0–0" not in piped and not any("⠀" <= c <= "⣿" for c in piped)
    for ending in ("md", "html", "csv", "xlsx"):
        assert companion("standings", "-o", f"s.{ending}").returncode == 0
    assert "```mermaid" in Path("s.md").read_text() and "<svg" in Path("s.html").read_text()
    assert "'@Ann,2,2,1.0,2,2," in Path("s.csv").read_text("utf-8-sig")
    book = openpyxl.load_workbook("s.xlsx")
    assert [cell.value for cell in book["Standings"][2]] == ["@Ann", 2, 2, 1, 2, 2, None, 2]
    assert book["Standings"]["D2"].number_format == "0%" and book["Head to head"].max_row == 2
    assert companion("standings", "-o", "s.csv").returncode == 0
    Path("s.csv").write_text("mine")
    assert "not overwritten" in companion("standings", "-o", "s.csv").stderr
    assert ".xlsx" in companion("standings", "-o", "s.pdf").stderr


@pytest.mark.parametrize("title", ["1/2", "=SUM(A1:A9)", "https://example.com", "007"])
def test_a_workbook_has_typed_cells_and_text_stays_text(gm, title):
    gm(f"title {title}", "date 2026-09-25", "new well Zoë Bob chips=3 games=1", "114", "123")
    sheet = openpyxl.load_workbook(files.write(gm.session, to="night.xlsx"))["Matches"]
    row = {head.value: cell for head, cell in zip(sheet[1], sheet[2], strict=True)}
    assert (row["Night"].value, row["Night"].data_type, row["Night"].hyperlink) == (
        title,
        "s",
        None,
    )
    assert [row[key].value for key in ("Date", "Player", "Net chips")] == [
        datetime(2026, 9, 25),
        "Zoë",
        1,
    ]
    assert sheet.freeze_panes == "A2" and sheet.column_dimensions["B"].width >= 10


def test_a_pool_of_workers_gives_the_same_record(monkeypatch):
    well("one", "2026-01-01", "Ann", "Bob"), well("two", "2026-01-02", "Bob", "Cat")
    monkeypatch.setattr(gathering, "_BYTES_FOR_A_POOL", 0)
    monkeypatch.setattr(gathering, "cores", lambda: 2)
    record = gathering.gather(folder.recent()).as_json()["players"]
    assert figures(record) == {"Ann": (1, 1, 1), "Bob": (2, 1, 0), "Cat": (1, 0, -1)}
