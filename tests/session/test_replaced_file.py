"""The file changes under an open session, as when a backup is restored or a folder syncs."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from urllib.request import urlopen

import pytest

from companion import CompanionError
from companion.api import Session
from companion.engine.commands import Undo
from companion.errors import Stale
from companion.reports.exports import archive
from companion.session.open_session import OpenSession
from companion.session.storage import file
from companion.tui.sharing import Reach
from events import store
from events.errors import Diverged
from events.store import Store
from tests.gm import GM, PROGRAM
from tests.session.test_faults import ask, talking_to
from tests.tui.driver import using


def copy_with(gm, name, *lines):
    path = shutil.copy(gm.path, gm.path.parent.parent / f"{name}.db")
    with Session(path) as copy:
        for line in lines:
            copy.enter(line)
    return path


@pytest.fixture
def others(gm):
    """What might land on the file of a session that has had 111 and 444."""
    gm("new well Ann Bob", "111")
    paths = {
        "older": copy_with(gm, "older"),
        "as many": copy_with(gm, "as many", "456"),
        "longer": copy_with(gm, "longer", "456", "456"),
        "stranger": GM("stranger")("new well Cat Dan", "111", "444").path,
    }
    gm("444")
    spoilt = {"garbage": b"Dear diary " * 500, "empty": b"", "cut": gm.path.read_bytes()[:5000]}
    return {name: path.read_bytes() for name, path in paths.items()} | spoilt


def sessions(gm):
    return sorted(path.name for path in gm.path.parent.glob("night*"))


@pytest.mark.parametrize(
    "other", ["older", "as many", "longer", "stranger", "garbage", "empty", "cut"]
)
def test_a_file_that_no_longer_continues_is_left_and_play_goes_on_beside_it(
    gm, others, other, monkeypatch
):
    monkeypatch.setattr(file, "COPYING_SECONDS", 0.05)
    gm.path.write_bytes(others[other])
    gm("note still here")
    assert (gm.session.name, gm.chips, gm.state["entries"]) == ("night-rescued", [7, 7], 4)
    assert "night.db was replaced" in gm.session.file.take_news()
    assert archive.verify(gm.session.file.path).state() == gm.state
    assert gm.path.read_bytes() == others[other]


@pytest.fixture
def unseen(gm, others, monkeypatch):
    """From here on, the file always looks as it does now."""
    monkeypatch.setattr(file, "stat_signature", lambda _: (1,))
    monkeypatch.setattr(file, "monotonic", lambda: 0.0)
    gm.session.file.poll()


def test_a_replacement_that_the_clock_hides_is_caught_by_the_save(gm, others, unseen):
    gm.path.write_bytes(others["as many"])
    gm.session.submit(gm.session.read("note still here"))
    assert (gm.session.name, gm.chips, gm.state["entries"]) == ("night-rescued", [7, 7], 4)
    assert gm.path.read_bytes() == others["as many"]


def test_an_entry_that_the_clock_hides_is_not_undone_by_mistake(gm, unseen):
    with Session(gm.path) as other:
        other.enter("456")
    with pytest.raises(Stale):
        gm.session.submit(Undo())
    assert gm.state["entries"] == 4


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot replace an open file")
def test_a_file_replaced_during_a_save_is_not_taken_for_ours(gm, tmp_path, monkeypatch):
    gm("new well Ann Bob")
    stranger, insert = tmp_path / "stranger.sqlite", store._insert
    with closing(sqlite3.connect(stranger)) as db:
        db.execute("CREATE TABLE recipes (name)")

    def insert_and_replace(db, records):
        insert(db, records)
        if stranger.exists():
            stranger.replace(gm.path)

    with monkeypatch.context() as patch:
        patch.setattr(store, "_insert", insert_and_replace)
        gm("111")
    gm("444")
    assert (gm.session.name, gm.state["entries"]) == ("night-rescued", 3)


def test_the_write_itself_compares_the_last_digest(gm, others):
    file, history = Store(gm.path), gm.session.history
    record = history.seal(gm.session.preview(gm.session.read("note late")))
    gm.path.write_bytes(others["as many"])
    with pytest.raises(Diverged):
        file.append(history.head, [record])
    assert gm.path.read_bytes() == others["as many"]


def test_the_library_says_where_a_deleted_session_has_gone(gm):
    with Session("night") as session:
        session.enter("new well Ann Bob")
        gm.path.unlink()
        state = session.enter("111")
        assert (state["notice"], state["path"]) == (session.moved, str(session.path))
        assert "was deleted" in session.moved and "notice" not in session.enter("444")
    assert sessions(gm) == ["night-rescued.db"]


def test_closing_rescues_too_and_never_over_another_session(gm, others):
    taken = GM("night-rescued")("note mine")
    gm.path.write_bytes(others["older"])
    gm.session.close()
    assert (gm.session.name, taken.restart().script) == ("night-rescued-2", ["note mine"])
    assert archive.verify(gm.session.file.path).state() == gm.state


def test_two_programs_meet_again_in_the_new_file(gm, others):
    second = GM("night")("note a")
    gm.session.file.refresh()
    gm.path.write_bytes(others["older"])
    assert (gm("note b").state["entries"], second("note c").state["entries"]) == (5, 6)
    assert sessions(gm) == ["night-rescued.db", "night.db"]


@pytest.mark.skipif(os.name == "nt", reason="Windows removes no folder that is in use")
def test_with_nowhere_to_go_the_entry_is_refused_until_there_is(gm, home):
    gm("new well Ann Bob")
    shutil.rmtree(home)
    home.touch()
    with pytest.raises(CompanionError, match="has no file"):
        gm("111")
    home.unlink()
    assert archive.verify(gm("111").session.file.path).entries == 2


def test_the_same_bytes_or_a_copy_that_continues_just_go_on(gm, others):
    same = gm.path.read_bytes()
    gm.path.write_bytes(b"")
    copying = threading.Timer(0.05, gm.path.write_bytes, [same])
    copying.start()
    gm("note a")
    copying.join()
    shutil.copy(copy_with(gm, "ahead", "note b"), gm.path)
    gm("note c")
    copy_with(gm, "ahead", "note d").replace(gm.path)
    assert gm("note e").restart().script[3:] == [f"note {letter}" for letter in "abcde"]
    assert sessions(gm) == ["night.db"]


def test_a_session_that_only_reads_follows_the_file_and_makes_none(gm, others):
    with Session("night") as reader:
        gm.path.unlink()
        assert reader.state()["entries"] == 3
        gm.path.write_bytes(others["garbage"])
        assert reader.state()["entries"] == 3
        gm.path.write_bytes(others["stranger"])
        assert list(reader.state()["chips"]) == ["Cat", "Dan"]
    assert sessions(gm) == ["night.db"]


@pytest.mark.slow
def test_json_and_plain_text_play_say_so(gm, others):
    with talking_to(*PROGRAM, "enter", "night", "--json") as process:
        ask(process, "note a")
        gm.path.write_bytes(others["older"])
        reply = ask(process, "note b")
        assert (reply["entries"], "night-rescued" in reply["notice"]) == (5, True)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "enter", "night"], text=True, **pipes) as process:
        print("note c", file=process.stdin, flush=True)
        process.stdout.readline()
        gm.path.write_bytes(others["stranger"])
        assert "night-rescued-2" in process.communicate("note d\n")[1]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="POSIX locks belong to the process")
def test_opening_a_session_keeps_the_locks_that_the_process_holds(gm):
    write = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
    with closing(sqlite3.connect(gm.path, isolation_level=None)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        OpenSession(gm.path).close()
        other = subprocess.run([sys.executable, "-c", write, gm.path], capture_output=True)
    assert b"locked" in other.stderr


@pytest.mark.slow
async def test_the_screen_says_so_and_its_page_moves_with_it(gm, others):
    async with using(gm) as user:
        sharing = user.app.screen.commands.sharing
        await sharing.start(Reach.LOCAL)
        gm.path.write_bytes(others["stranger"])
        await user.sees("night.db was replaced")
        await user.type("note a\n")
        assert (user.app.screen.session.name, user.state["entries"]) == ("night-rescued", 4)
        with urlopen(f"{sharing.url()}events", timeout=10) as stream:
            views = (
                json.loads(row[6:])
                for row, _ in zip(stream, range(30), strict=False)
                if b"{" in row
            )
            assert any(view["session"] == "night-rescued" for view in views)
