import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion import CompanionError
from companion.api import Session
from companion.reports.exports import archive, files
from companion.session.open_session import OpenSession
from events.envelope import Record, canonical
from events.schema import FORMAT
from tests.gm import DUMMY, GM, TEXT_FORMATS


@pytest.fixture
def played(gm):
    gm.duel("elf wizard atk=3")("fl 3 7", "2", "note 李雷 says “hm”", "fix 5 9", "adjust Bob hp +1")
    return gm('new poisoned Ann "Old Bob" Cat', "125 left", "rename Cat Kit", "undo")


def restored(lines):
    Path("in.jsonl").write_text("\n".join(lines), "utf-8")
    archive.import_file(Path("restored.db"), Path("in.jsonl"))
    return OpenSession(Path("restored.db"))


def test_jsonl_restores_a_session_with_its_undo_history(played):
    restored(files.FORMATS["jsonl"].render(played.session).splitlines())
    with Session("restored.db") as session:
        assert session.export("jsonl") == files.FORMATS["jsonl"].render(played.session)
        assert session.enter("redo") == played("redo").state
        assert session.enter("undo 5") == played("undo 5").state


def test_a_script_replays_to_the_same_state(played):
    assert GM("again")(*played.script).state == played.state


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda lines: [], "not a jsonl export"),
        (lambda lines: lines[1:], "not a jsonl export"),
        (lambda lines: lines[:-1], "incomplete"),
        (lambda lines: lines[:3] + lines[4:], "event 3 is missing"),
        (lambda lines: [*lines[:-1], lines[-1][:20]], "in.jsonl:14"),
        (lambda lines: [line.replace("[7]", "[8]") for line in lines], "event 5 has been changed"),
        (lambda lines: [lines[0].replace(f'"format": {FORMAT}', '"format": 9')], "newer release"),
        (lambda lines: ["[" * 100_000], "in.jsonl:1"),
    ],
)
def test_a_spoilt_export_makes_no_session(played, spoil, cause):
    with pytest.raises(CompanionError, match=cause):
        restored(spoil(files.FORMATS["jsonl"].render(played.session).splitlines()))
    assert not Path("restored.db").exists()


VALUES = st.recursive(
    st.none()
    | st.integers(-1, 12)
    | st.text(max_size=3)
    | st.sampled_from(["ann", "bob", "well", "undo"]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=1)
    ),
    max_leaves=3,
)


def places(value):
    for key in (
        value if isinstance(value, dict) else range(len(value) if isinstance(value, list) else 0)
    ):
        yield value, key
        yield from places(value[key])


@pytest.mark.slow
def test_any_import_is_accepted_or_cleanly_refused(played):
    export = files.FORMATS["jsonl"].render(played.session).splitlines()

    @settings(max_examples=400)
    @given(st.integers(0, 10_000), VALUES, st.booleans())
    def tried(pick, value, resealed):
        rows = [json.loads(line) for line in export]
        spots = [spot for row in rows for spot in places(row)]
        holder, key = spots[pick % len(spots)]
        holder[key] = value
        previous = rows[0]["companion"]
        for row in rows[1:] if resealed else ():
            fields = (row["seq"], row["at"], row["type"], canonical(row["data"]), row["receipt"])
            previous = row["digest"] = Record(*fields, "").digest_after(previous)
        with suppress(CompanionError):
            restored(map(json.dumps, rows))
        if Path("restored.db").exists():
            with Session("restored.db") as session:
                assert session.damage is None and session.export() and session.state()
            Path("restored.db").unlink()

    tried()


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_an_export_replaces_only_this_sessions_own(played, format, tmp_path):
    path = files.write(played.session, format)
    assert path == tmp_path / "exports" / f"night{files.FORMATS[format].suffix}"
    assert (
        files.write(played(f"character again {DUMMY}", "new well again Bob", "442").session, format)
        == path
    )
    ours = path.read_bytes()
    assert b"again" in ours
    with pytest.raises(CompanionError, match="not overwritten"):
        files.write(GM("other").session, format, path)
    assert path.read_bytes() == ours
    path.write_text("")
    assert files.write(played.session, format).read_bytes() == ours
    path.write_text("my own notes")
    with pytest.raises(CompanionError, match="not overwritten"):
        files.write(played.session, format)
    assert files.free_path(played.session, format).name.startswith("night-2")
    assert files.write(played.session, format, force=True).read_bytes() == ours


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_an_export_that_was_edited_anywhere_is_kept(played, format):
    played(f"character Ann {DUMMY}")
    path = files.write(played.session, format)
    edited = path.read_bytes().replace(b"Ann", b"Ana", 1)
    assert edited != path.read_bytes()
    path.write_bytes(edited)
    with pytest.raises(CompanionError, match="not overwritten"):
        files.write(played.session, format)
    for typed in (format, format, f"{format} {path}"):
        assert "so it is kept" in files.save(played("note more").session, typed)
    assert path.read_bytes() == edited
    assert 2 <= len(list(path.parent.iterdir())) <= 3


@pytest.mark.parametrize("name", ["n.xls", "n.json", "n.htm", "n.PDF"])
def test_an_ending_that_is_no_format_is_refused(played, name):
    for write in (files.export, files.save, lambda session, to: files.write(session, to=to)):
        with pytest.raises(CompanionError, match=r"No format ends in .*recap"):
            write(played.session, name)
    assert not Path(name).exists()


@pytest.mark.parametrize("write", [files.export, files.save])
@pytest.mark.parametrize(
    ("typed", "path"),
    [
        ("r.csv", "r.csv"),
        ("our night.csv", "our night.csv"),
        ("'our night.csv'", "our night.csv"),
        ("csv", "exports/night.csv"),
        ("csv r.txt", "r.txt"),
    ],
)
def test_save_and_export_read_a_path_or_a_format_alike(played, write, typed, path):
    write(played.session, typed)
    assert Path(path).read_text("utf-8-sig").startswith("Night,Date,")


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_a_private_export_stays_private(played):
    files.write(played.session).chmod(0o600)
    assert files.write(played("note more").session).stat().st_mode & 0o777 == 0o600


def test_an_export_never_replaces_a_session(played):
    with pytest.raises(CompanionError, match="session's file"):
        files.write(played.session, "md", played.path, force=True)


def test_a_backup_gives_way_only_to_one_that_goes_on_from_it(played):
    shutil.copy(played.path, "older.db")
    backup = files.write(played("note later").session, "jsonl")
    with OpenSession(Path("older.db")) as older:
        for session, format in ((older, "jsonl"), (played.session, "md")):
            with pytest.raises(CompanionError, match="not overwritten"):
                files.write(session, format, backup)
    played.session.file.damage = "damaged"
    assert files.write(played.session, "jsonl").name == "night-2.jsonl"
