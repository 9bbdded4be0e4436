"""The file: append-only, checked on opening, and readable for ever."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace
from pydantic import ValidationError

from companion import CompanionError
from companion.api import Session
from companion.engine.entries.answers import Answers
from companion.engine.entries.remarks import Note
from companion.reports.exports import archive
from events import schema
from tests.cli.in_process import companion
from tests.gm import as_released

FROZEN = Path(__file__).parent.parent / "frozen"


def tamper(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for trigger in ("no_update", "no_delete"):
            db.execute(f"DROP TRIGGER IF EXISTS {trigger}")
        for statement in statements:
            db.execute(*statement if isinstance(statement, tuple) else [statement])


def reseal(gm, seq, **changes):
    """Change an event and mend the digests after it, as a change to the rules would look."""
    previous, updates = gm.session.id, []
    for record in gm.session.file.records():
        record = replace(record, **changes) if record.seq == seq else record
        previous = record.digest_after(previous)
        row = (record.data, record.receipt, previous, record.seq)
        updates.append(("UPDATE events SET data=?, receipt=?, digest=? WHERE seq=?", row))
    tamper(gm.path, *updates)


@pytest.fixture
def played(gm):
    return gm("new well Ann Bob", "111", "444", "456", "undo", "123")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET receipt = ''",
        "DELETE FROM events",
        "REPLACE INTO events SELECT * FROM events WHERE seq = 2",
        "INSERT INTO events VALUES (99, '', '', '', '', '')",
    ],
)
def test_the_database_itself_enforces_append_only(played, statement):
    with closing(sqlite3.connect(played.path)) as db, pytest.raises(sqlite3.Error, match="append"):
        db.execute(statement)


def test_events_are_frozen_and_strict(played):
    with pytest.raises(ValidationError):
        Note(text="a").text = "b"
    stored = list(played.session.file.records())[1].data
    for face in ('"1"', "true", "1.0"):
        with pytest.raises(ValidationError):
            Answers.model_validate_json(stored.replace("[1,1,1]", f"[{face},1,1]"))


@pytest.mark.parametrize(
    ("spoil", "cause", "entries"),
    [
        ("UPDATE events SET data = replace(data, '4,4,4', '4,4,5')", "event 3 has been changed", 2),
        ("UPDATE events SET data = x'ff00' WHERE seq = 3", "event 3 has been changed", 2),
        ("UPDATE events SET data = CAST(x'ff' AS TEXT) WHERE seq = 3", "event 3 cannot be read", 2),
        ("DELETE FROM events WHERE seq = 3", "event 3 is missing", 2),
        ("DELETE FROM events WHERE seq = 6", "event 6 is missing", 3),
        ({"receipt": "chips 7 8 pot 5"}, "event 3 has the receipt “chips 7 8 pot 5”", 2),
        ({"data": '{"type":"answers"}'}, "event 3 is malformed", 2),
    ],
)
def test_a_bad_event_is_found_and_all_before_it_is_kept(played, spoil, cause, entries):
    sound = played.session.state(entries)
    tamper(played.path, spoil) if isinstance(spoil, str) else reseal(played, 3, **spoil)
    damaged = played.path.read_bytes()
    with pytest.raises(CompanionError, match=cause):
        archive.verify(played.path)
    with Session("night") as session:
        assert (session.state(), cause in session.damage) == (sound, True)
        assert "| 1 1 1 |" in session.export()
        for line in ("111", "undo"):
            with pytest.raises(CompanionError, match="read-only"):
                session.enter(line)
        Path("night.jsonl").write_text(session.export("jsonl"), "utf-8")
        rescued = archive.import_file(Path("new.db"), Path("night.jsonl"))
    assert (rescued.state(), played.path.read_bytes()) == (sound, damaged)


@pytest.mark.parametrize("line", ["111", "end", "adjust Ann chips +1", "rematch", "fix 1 111"])
def test_a_line_in_a_session_damaged_before_its_match_is_told_of_the_damage(played, line):
    tamper(played.path, "DELETE FROM events WHERE seq = 1")
    with Session("night") as session, pytest.raises(CompanionError, match="is damaged: event 1"):
        session.enter(line)


@pytest.mark.slow
def test_verify_also_checks_what_was_undone(played):
    reseal(played, 4, receipt="chips 0 0 pot 0")
    done = companion("verify", "night")
    assert (done.returncode, "event 4 has the receipt" in done.stderr) == (1, True)


@pytest.mark.slow
def test_show_prints_what_is_sound_and_then_fails(played):
    tamper(played.path, "DELETE FROM events WHERE seq = 3")
    done = companion("show", "night", "--json")
    assert (done.returncode, json.loads(done.stdout)["entries"]) == (1, 2)
    assert "event 3 is missing" in done.stderr


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE events (id)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:50]), "cut short"),
        (lambda path: path.write_bytes(b""), "empty file"),
        (lambda path: path.write_text("Dear diary"), "not an SQLite file"),
        (foreign, "another program's database"),
        (lambda path: tamper(path, "PRAGMA user_version = 99"), "format 99, from a newer release"),
    ],
)
def test_a_file_that_is_not_ours_to_open_is_left_alone(played, spoil, cause):
    played.session.close()
    spoil(played.path)
    before = {path: path.read_bytes() for path in played.path.parent.iterdir()}
    with pytest.raises(CompanionError, match=cause):
        Session("night", create=True)
    assert {path: path.read_bytes() for path in played.path.parent.iterdir()} == before


@pytest.mark.parametrize(
    "name", ["../out", "a/b", "a\\b", "..", ".hidden", "", "CON", "a\0b", "x" * 61]
)
def test_a_session_name_cannot_lead_outside_the_data_folder(name, tmp_path):
    with pytest.raises(CompanionError, match="name"):
        Session(name, create=True)
    assert not list(tmp_path.rglob("*.db"))


@pytest.fixture
def old_file(home):
    home.mkdir(exist_ok=True)
    return Path(shutil.copy(FROZEN / "format-1.db", home / "old.db"))


@pytest.mark.slow
def test_a_command_that_only_reads_never_changes_an_older_file(old_file):
    before = old_file.read_bytes()
    for command in ("show", "verify", "stats", "export"):
        assert companion(command, "old").returncode == 0
    companion("enter", "old", stdin="help\nnonsense")
    assert '"format": 1' in companion("export", "old", "--format", "jsonl", "-o", "-").stdout
    assert old_file.read_bytes() == before


def test_an_older_format_is_migrated_with_the_first_entry_or_not_at_all(old_file, monkeypatch):
    def failing(db):
        db.execute("CREATE TABLE extra (id)")
        db.execute("this is not SQL")

    before = old_file.read_bytes()
    with Session("old") as session:
        with monkeypatch.context() as patch, pytest.raises(CompanionError):
            patch.setitem(schema.MIGRATIONS, 1, failing)
            session.enter("note hello")
        assert old_file.read_bytes() == before
        state = session.enter("note hello")
    assert (archive.verify(old_file).state(), schema.format_of(old_file)) == (state, schema.FORMAT)


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*.db")), ids=lambda path: path.stem)
def test_frozen_sessions_open_whole(frozen, tmp_path):
    """These files are never regenerated: a later release must read them as they are."""
    expected = json.loads(frozen.with_suffix(".json").read_text("utf-8"))
    export = frozen.with_suffix(".jsonl")
    archive.import_file(tmp_path / "imported.db", export)
    for path in (Path(shutil.copy(frozen, tmp_path)), tmp_path / "imported.db"):
        archive.verify(path)
        with Session(path) as session:
            for want in expected:
                assert as_released(session.state(want["entries"]), want) == want
            assert session.enter("redo")["entries"] == expected[-1]["entries"] + 1


def test_every_format_has_a_frozen_session():
    formats = {schema.format_of(path) for path in FROZEN.glob("*.db")}
    assert formats == set(range(1, schema.FORMAT + 1))
