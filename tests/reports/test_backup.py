"""A backup never costs an earlier one, and a restore takes all that is sound."""

import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.reports.exports import backup, files
from companion.reports.exports.unpacking import MANIFEST, Unpacker
from companion.session import folder
from tests.cli.in_process import companion
from tests.gm import GM
from tests.reports.test_season import figures, ignore, standings, well


@pytest.fixture
def three(home):
    """A backup of three nights, and an empty data folder."""
    for day, name in enumerate(("one", "Zoë", "three"), 1):
        well(name, f"2026-01-0{day}", "Ann", "Bob")
    path = backup.back_up(Path("k.zip"), ignore).path
    shutil.rmtree(home)
    return path


def sessions():
    return sorted(path.stem for path in folder.recent())


def rezipped(source, path, compression=zipfile.ZIP_DEFLATED, without=""):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w", compression) as new:
        for name in old.namelist():
            if name != without:
                new.writestr(name, old.read(name))
    return Path(path)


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


def test_a_backup_is_not_replaced_by_one_that_lacks_a_night_or_an_entry(home):
    well("kept", "2026-01-01", "Ann", "Bob")
    night = GM("friday")("new well Ann Bob")
    older = night.path.read_bytes()
    night("442").session.close()
    earlier = backup.back_up(Path("k.zip"), ignore).path.read_bytes()
    for lose in (lambda: night.path.write_bytes(older), night.path.unlink):
        lose()
        done = companion("backup", "k.zip")
        assert (done.returncode, Path("k.zip").read_bytes()) == (1, earlier)
        assert "has entries of friday that are no longer here" in done.stderr
    assert companion("backup", "k.zip", "--force").returncode == 0


def test_a_night_that_was_renamed_or_deleted_on_purpose_is_no_loss(three):
    backup.restore(three, ignore)
    companion("delete", "one", "--yes"), companion("rename", "three", "last")
    assert sorted(backup.back_up(three, ignore).done) == ["Zoë", "last"]


@pytest.mark.parametrize("stranger", ["text", "zip", "backup with a picture"])
def test_a_backup_never_replaces_a_strangers_file(three, stranger):
    backup.restore(three, ignore)
    if stranger == "text":
        three.write_text("my thesis")
    else:
        with zipfile.ZipFile(three, "w" if stranger == "zip" else "a") as zipped:
            zipped.writestr("holiday.jpg", "picture")
    before = three.read_bytes()
    assert "not overwritten" in companion("backup", three).stderr
    assert three.read_bytes() == before


@pytest.mark.parametrize("without", ["", MANIFEST])
def test_no_flipped_bit_in_the_directory_loses_a_night_in_silence(three, without):
    data = rezipped(three, "whole.zip", without=without).read_bytes()
    for place in range(data.index(b"PK\1\2"), len(data)):
        three.write_bytes(data[:place] + bytes([data[place] ^ 1 << place % 8]) + data[place + 1 :])
        unpacker = Unpacker(three, ignore)
        assert len(list(unpacker.sessions())) == 3 or unpacker.problems, place


@pytest.mark.parametrize("compression", [zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA, zipfile.ZIP_BZIP2])
def test_a_damaged_member_is_named_and_the_rest_restored(three, compression):
    data = bytearray(rezipped(three, "b.zip", compression).read_bytes())
    start = data.index(b"one.jsonl") + 20
    data[start : start + 40] = bytes(40)
    Path("b.zip").write_bytes(data)
    done = companion("restore", "b.zip")
    assert (done.returncode, sessions()) == (1, ["Zoë", "three"])
    assert done.stderr.startswith("one could not be read")


def test_a_night_that_has_gone_from_a_backup_is_named(three):
    done = companion("restore", rezipped(three, "b.zip", without="one.jsonl"))
    assert (done.returncode, done.stderr) == (1, "one is missing from the backup\n")


@pytest.mark.parametrize("way", ["folder", "zip with no flag for UTF-8", "zip in a zip"])
def test_a_backup_may_be_unpacked_or_zipped_again(three, way):
    shutil.unpack_archive(three, "unpacked/k")
    Path("unpacked/k/desktop.ini").write_text("[.ShellClassInfo]")
    source = Path("unpacked")
    if way == "zip in a zip":
        with zipfile.ZipFile(source := Path("outer.zip"), "w") as zipped:
            zipped.write(three, "k.zip")
    elif way != "folder":
        Path("unpacked/k", MANIFEST).unlink()
        Path("unpacked/k/Zoë.jsonl").rename("unpacked/k/Zo__.jsonl")
        source = Path(shutil.make_archive("again", "zip", "unpacked"))
        source.write_bytes(source.read_bytes().replace(b"Zo__", "Zoë".encode()))
    assert (companion("restore", source).returncode, sessions()) == (0, ["Zoë", "one", "three"])


def test_restore_takes_a_session_file_and_import_names_restore(three, tmp_path):
    well("away", "2026-01-01", "Ann", "Bob").path.rename(tmp_path / "away.db")
    assert companion("restore", "away.db").stdout == "Restored 1 session: away\n"
    for command in ("import", "enter"):
        assert "companion restore FILE" in companion(command, "other", three).stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../up.jsonl", "outside the folder"),
        ("/etc/x.jsonl", "outside the folder"),
        ("C:\\x.jsonl", "outside the folder"),
        ("big.jsonl", "as no session does"),
    ],
)
def test_a_member_that_is_not_ours_is_named_and_never_written(three, name, cause):
    with zipfile.ZipFile(three, "a", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, '{"companion": "' + " " * 5_000_000)
    (problem,) = backup.restore(three, ignore).problems
    assert cause in problem
    assert sessions() == ["Zoë", "one", "three"]


@pytest.mark.parametrize("order", [("old.zip", "new.zip"), ("new.zip", "old.zip")])
def test_the_newer_of_two_backups_holds_the_name_and_the_result(home, order):
    friday = GM("friday")("new well Ann Katie chips=2 games=1", "141")
    companion("backup", "old.zip")
    friday("fix Ann 414").session.close()
    companion("backup", "new.zip")
    shutil.rmtree(home)
    for file in order:
        assert companion("restore", file).returncode == 0
    companion("rename-player", "Katie", "Katy")
    assert sessions() == ["friday"]
    assert figures(standings()) == {"Katy": (1, 1, 1), "Ann": (1, 0, -1)}


def test_a_copy_that_has_parted_is_kept_beside(gm):
    gm("new well Ann Bob", "442")
    shutil.copy(gm.path, "copy.db")
    GM("copy.db")("note there").session.close()
    gm("note here")
    said = companion("restore", "copy.db").stdout
    assert "copy (kept beside night, from which it has parted)" in said


@pytest.mark.skipif(os.name == "nt", reason="a backslash parts folders there")
@pytest.mark.parametrize("dragged", ["Mobile\\ Docs/Bob\\'s.md", "'Mobile Docs/Bob'\\''s.md'"])
def test_a_path_may_be_dragged_onto_the_terminal(gm, dragged):
    files.export(gm.session, dragged)
    assert Path("Mobile Docs", "Bob's.md").is_file()
