"""A year of nights: mending the record, seasons, spreadsheets, and one backup."""

import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import datetime
from itertools import count
from pathlib import Path

import openpyxl
import pytest

from companion.errors import CompanionError
from companion.reports.exports import backup, files
from companion.reports.record import gathering, renaming
from companion.session import folder
from companion.session.open_session import OpenSession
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


def test_a_rename_that_cannot_be_saved_in_one_session_is_taken_back_in_all(monkeypatch):
    for name in "abc":
        well(name, "2026-01-01", "Katie", "Bob")
    before, append, saves = people(), Store.append, count()

    def fails_the_third_time(*args):
        if next(saves) == 2:
            raise StoreError("the disk is full")
        append(*args)

    monkeypatch.setattr(Store, "append", fails_the_third_time)
    with pytest.raises(CompanionError, match="Nothing was renamed: the disk is full"):
        renaming.rename_player("Katie", "Katy", ignore)
    assert people() == before and not folder.unfinished_rename().exists()


KILLED_AT_SECOND_SAVE = """
import os
from companion.cli import main
from events.store import Store

def once(*args, append=Store.append):
    append(*args)
    Store.append = lambda *_: os._exit(9)

Store.append = once
main(["rename-player", "Katie", "Katy"])
"""


@pytest.mark.slow
def test_a_rename_that_is_killed_half_way_is_finished_by_the_next_command():
    for name in "abc":
        well(name, "2026-01-01", "Katie", "Bob")
    assert subprocess.run([sys.executable, "-c", KILLED_AT_SECOND_SAVE]).returncode == 9
    assert sorted(names[0] for names in people().values()) == ["Katie", "Katie", "Katy"]
    done = companion("standings", "--json")
    assert "now finished" in done.stderr and list(json.loads(done.stdout)["players"]) == [
        "Katy",
        "Bob",
    ]
    assert {OpenSession(path).entries for path in folder.recent()} == {5}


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
    assert [cell.value for cell in book["Standings"][2]] == ["@Ann", 2, 2, 1, 2, 2, None]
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


def test_a_damaged_session_is_named_and_never_costs_the_earlier_backup(home):
    well("sound", "2026-01-01", "Ann", "Bob"), well("hurt", "2026-01-02", "Ann", "Bob")
    earlier = backup.back_up(Path("a.zip"), ignore).path.read_bytes()
    with closing(sqlite3.connect(home / "hurt.db")) as db, db:
        db.execute("DROP TRIGGER no_update")
        db.execute("UPDATE events SET data = '{}' WHERE seq = 4")
    (home / "junk.db").write_text("not a session" * 99)
    with pytest.raises(CompanionError, match="is kept"):
        backup.back_up(Path("a.zip"), ignore)
    assert Path("a.zip").read_bytes() == earlier
    outcome = backup.back_up(Path("b.zip"), ignore)
    assert sorted(outcome.done) == ["hurt", "sound"]
    assert sorted(problem.split()[0] for problem in outcome.problems) == ["hurt", "junk"]
    assert backup.restore(Path("a.zip"), ignore).done == ["hurt (as hurt-2)"]


def test_a_restore_overwrites_nothing_and_knows_a_renamed_session(home):
    well("friday", "2026-01-01", "Ann", "Bob"), well("moved", "2026-01-02", "Ann", "Bob")
    backup.back_up(Path("a.zip"), ignore)
    shutil.move(home / "moved.db", home / "elsewhere.db")
    (home / "friday.db").unlink()
    other = GM("friday")("note another night").path.read_bytes()
    outcome = backup.restore(Path("a.zip"), ignore)
    assert outcome.done == ["friday (as friday-2)"]
    assert outcome.skipped == ["moved is here already, as elsewhere"]
    assert (home / "friday.db").read_bytes() == other and not backup.restore(
        Path("a.zip"), ignore
    ).done


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("../up.jsonl", None, "outside the folder"),
        ("/etc/x.jsonl", None, "outside the folder"),
        ("C:\\x.jsonl", None, "outside the folder"),
        ("holiday.jpg", "picture", "not a backup"),
        ("other.jsonl", '{"a": 1}', "not a backup"),
        ("big.jsonl", '{"companion": "' + " " * 5_000_000, "which no session does"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_an_archive_that_is_not_ours_writes_nothing(home, name, content, cause):
    well("good", "2026-01-01", "Ann", "Bob")
    backup.back_up(Path("a.zip"), ignore)
    shutil.rmtree(home)
    with zipfile.ZipFile("a.zip", "a", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, content or zipped.read("good.jsonl"))
    with pytest.raises(CompanionError, match=cause):
        backup.restore(Path("a.zip"), ignore)
    assert not home.exists()


def test_a_backup_that_was_zipped_again_restores_all_but_its_spoilt_night(home):
    well("good", "2026-01-01", "Ann", "Bob")
    with zipfile.ZipFile(backup.back_up(Path("a.zip"), ignore).path) as zipped:
        export = zipped.read("good.jsonl")
    shutil.rmtree(home)
    with zipfile.ZipFile("b.zip", "w") as zipped:
        zipped.writestr("a/bad.jsonl", export.replace(b"Ann", b"Eve"))
        zipped.writestr("a/good.jsonl", export)
        zipped.writestr("__MACOSX/a/._good.jsonl", "fork")
    outcome = backup.restore(Path("b.zip"), ignore)
    assert outcome.done == ["good"] and "bad was not restored" in outcome.problems[0]
    assert folder.recent() == [home / "good.db"]
