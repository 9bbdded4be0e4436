"""Listing, renaming and deleting sessions from the shell."""

import errno
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

import events.files
from companion.reports.exports import files
from companion.session import folder
from companion.session.devices.lobby import Lobby
from companion.session.devices.seats import Seats
from companion.session.open_session import OpenSession
from companion.session.storage import moving
from companion.web.address import secret
from tests.cli.in_process import companion


def night(name, *lines):
    session = OpenSession(folder.locate(name, creating=True), "create")
    session.enter_all(lines or ["new well Ann Bob"])
    session.file.playing = False
    return session


def found(*text):
    return sorted(one["name"] for one in json.loads(companion("list", "--json", *text).stdout))


def test_list_searches_names_titles_and_players():
    night("friday", "title Bob's revenge: [/] again", "new well Zoë Cat")
    night("monday")
    assert found("bob") == ["friday", "monday"]
    assert found("ZOË", "bob’s") == ["friday"]
    assert "Bob's revenge: [/] again" in companion("list", "fri").stdout
    assert "No session has “Dan”" in companion("list", "Dan").stdout


def test_a_renamed_session_keeps_its_address_and_seats(home):
    old = night("friday")
    Lobby(old).take_seat("ann", "phone")
    address = secret(old.id)
    assert companion("rename", "friday", "Friday").stdout == "Renamed friday to Friday\n"
    if os.name != "nt":  # Wine does not change the case of a name.
        assert [path.name for path in folder.recent()] == ["Friday.db"]
    new = OpenSession(home / "Friday.db")
    assert (secret(new.id), Seats(new).held_by("phone"), new.entries) == (address, ["ann"], 1)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("a", "b", "already a session b"),
        ("a", "a", "already called a"),
        ("c", "d", "no session c"),
        ("a", "Friday: revenge", "title TEXT"),
    ],
)
def test_a_refused_rename_changes_nothing(home, old, new, cause):
    night("a"), night("b")
    before = {path: path.read_bytes() for path in home.iterdir()}
    done = companion("rename", old, new)
    assert done.returncode == 1 and cause in done.stderr
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_delete_needs_a_yes_and_keeps_every_earlier_one(home):
    ids = {}
    for name in ("a.db", "a-2.db"):
        ids[name] = night("a").id
        refused = companion("delete", "a", stdin="y\n")
        assert refused.returncode == 1 and "--yes" in refused.stderr
        assert str(home / "deleted" / name) in companion("delete", "a", "--yes").stdout
    assert {path.name: OpenSession(path).id for path in (home / "deleted").iterdir()} == ids
    assert folder.recent() == []


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "left"), [(b"\n", 1), (b"y\n", 0)])
@pytest.mark.slow
def test_delete_asks_on_a_terminal(answer, left):
    night("a")
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    command = [sys.executable, "-m", "companion", "delete", "a"]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, check=False)
    os.close(keyboard), os.close(terminal)
    assert "Delete a (1 entry" in done.stderr and len(folder.recent()) == left


def test_a_damaged_file_goes_with_its_journal(home):
    home.mkdir()
    (home / "a.db").write_text("torn")
    (home / "a.db-journal").write_text("half")
    assert companion("rename", "a", "b").returncode == 0
    assert {p.name: p.read_text() for p in home.iterdir()} == {
        "b.db": "torn",
        "b.db-journal": "half",
    }


def test_a_session_is_not_moved_in_the_middle_of_a_save():
    path = night("a").file.path
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "has it locked" in companion("rename", "a", "b").stderr
    assert folder.recent() == [path]


@pytest.mark.parametrize("command", [("rename", "night", "other"), ("delete", "night", "--yes")])
def test_a_table_that_is_in_play_loses_nothing(gm, command):
    gm("new well Ann Bob", "442")
    assert companion(*command).returncode == 0
    gm("note still here")
    assert OpenSession(gm.session.file.path).entries == 3


def test_a_rename_out_of_the_data_folder_says_where_the_session_went(tmp_path):
    night("friday")
    said = companion("rename", "friday", "saturday.db").stdout
    assert said == f"Renamed friday to {tmp_path / 'saturday.db'}\n"


def test_an_imported_backup_does_not_hide_later_rolls_from_the_dice_report(home):
    session = night("friday", "new well Ann Bob", "4 4 2")
    companion("export", "friday", "-o", "backup.jsonl")
    session.enter("3 3 5")
    companion("import", "backup", "backup.jsonl")
    (home / "stray.db").write_text("not a session")
    done = companion("stats", "--json")
    assert json.loads(done.stdout)["dice"]["d6"]["rolls"] == 6
    assert "stray.db is not a session" in done.stderr


def test_the_dice_report_knows_a_player_whichever_apostrophe_was_typed():
    night("friday", "new well O'Neil Bob", "4 4 2")
    night("monday", "new well O’Neil Bob", "3 3 5")
    players = json.loads(companion("stats", "--json").stdout)["players"]
    assert sorted(p["dice"].get("d6", {}).get("rolls", 0) for p in players.values()) == [0, 6]


def test_a_name_finds_its_session_in_any_letter_case():
    night("Friday"), night("other")
    companion("enter", "friday", stdin="442")
    assert "already a session friday" in companion("rename", "other", "FRIDAY").stderr.lower()
    assert sorted(path.stem for path in folder.recent()) == ["Friday", "other"]
    assert OpenSession(folder.locate("Friday")).entries == 2


def test_a_macs_side_file_is_not_a_session(home):
    night("one")
    (home / "._one.db").write_bytes(b"\0\5\26\7" + bytes(4092))
    assert (found(), companion("standings").returncode) == (["one"], 0)


def test_a_session_file_is_imported_and_left_as_it_is(tmp_path):
    one = night("one", "new well Ann Bob", "442", "111", "undo")
    before = one.file.path.read_bytes()
    assert companion("import", "two", one.file.path).returncode == 0
    assert list(OpenSession(folder.locate("two")).file.records()) == list(one.file.records())
    assert "already exists" in companion("import", "two", one.file.path).stderr
    assert one.file.path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("one.jsonl", "companion import"),
        ("home/one.db", "companion import"),
        ("one.html", "--format script"),
        ("one.csv", "--format script"),
        ("one.md", "--format script"),
    ],
)
def test_a_file_that_is_no_script_is_named_for_what_it_is(name, advice):
    one = night("one")
    if not name.endswith(".db"):
        files.write(one, to=name)
    done = companion("enter", "two", name)
    assert (done.returncode, advice in done.stderr, folder.recent()) == (1, True, [one.file.path])


KILLED_AT = """
import os, sys
from companion.session import folder
from companion.session.storage import moving

left = int(sys.argv[1])

def kill(event, _):
    global left
    if event in ("open", "os.link", "os.rename", "os.remove"):
        left -= 1
        if left < 0:
            os._exit(9)

path = folder.locate("a")
sys.addaudithook(kill)
moving.rename(path, "b")
"""


@pytest.mark.slow
def test_a_kill_at_any_step_of_a_move_leaves_only_whole_sessions(home):
    night("a")
    for step in count():
        killed = subprocess.run([sys.executable, "-c", KILLED_AT, str(step)]).returncode
        assert killed in (0, 9)
        assert {OpenSession(path).entries for path in folder.recent()} == {1}
        if not (home / "a.db").exists():
            break
    assert step and folder.recent() == [home / "b.db"]


def test_a_move_to_another_disk_is_synced_before_the_old_file_goes(monkeypatch):
    path, rename, synced = night("a").file.path, events.files._rename_new, []

    def only_within_a_folder(source, target):
        if source.parent != target.parent:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        rename(source, target)

    monkeypatch.setattr(events.files, "_rename_new", only_within_a_folder)
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(path.exists()))
    kept = moving.delete(path)
    assert (synced[0], path.exists(), OpenSession(kept).entries) == (True, False, 1)
    assert list(kept.parent.iterdir()) == [kept]
