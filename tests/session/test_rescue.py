"""Programs that play together meet again when their file is lost, and none misreports a save."""

import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from companion import CompanionError
from companion.api import Session
from companion.cli import lines
from companion.errors import Stale
from companion.reports.exports import archive
from companion.session import folder
from companion.session.storage import file, inbox, moving
from events import store
from tests.gm import GM, PROGRAM


def only_rescue(gm):
    assert [path.name for path in gm.path.parent.glob("*rescued*")] == ["night-rescued.db"]
    archive.verify(folder.locate("night-rescued"))
    return GM("night-rescued").script


@pytest.mark.parametrize("fate", ["deleted", "put back", "garbage"])
@pytest.mark.parametrize("first", ["behind", "ahead"])
def test_two_programs_meet_in_one_file_with_every_entry(gm, fate, first, monkeypatch):
    monkeypatch.setattr(file, "COPYING_SECONDS", 0.05)
    older = gm("new well Ann Bob").path.read_bytes()
    other = GM("night")("111")
    if fate == "deleted":
        gm.path.unlink()
    else:
        gm.path.write_bytes(older if fate == "put back" else b"Dear diary " * 500)
    for program in (gm, other) if first == "behind" else (other, gm):
        program.session.file.refresh()
    gm("444")
    other.session.file.refresh()
    other("222")
    assert only_rescue(gm)[1:] == ["1 1 1", "4 4 4", "2 2 2"]


def test_the_entries_of_a_program_that_has_left_are_rescued_too(gm):
    gm("new well Ann Bob")
    with Session("night") as other:
        other.enter("111")
    gm.path.unlink()
    with pytest.raises(Stale):  # It was typed for Ann, who has thrown.
        gm("444")
    assert only_rescue(gm("444"))[1:] == ["1 1 1", "4 4 4"]


@pytest.mark.parametrize("rival", ["", "note first"])
def test_an_entry_that_is_saved_as_the_file_goes_is_stored_once(gm, monkeypatch, rival):
    gm("new well Ann Bob")
    other, send = GM("night")("note here"), inbox.Inbox.send
    gm.session.file.refresh()

    def too_late(self, records):
        monkeypatch.setattr(inbox.Inbox, "send", send)
        gm.path.unlink()
        gm(rival).session.file.refresh()
        send(self, records)

    monkeypatch.setattr(inbox.Inbox, "send", too_late)
    other("111")
    assert only_rescue(gm)[2:] == [*filter(None, [rival]), "1 1 1"]


@pytest.mark.skipif(os.name == "nt", reason="Windows removes no folder that is in use")
def test_programs_that_could_not_meet_say_where_the_rest_is(gm, home):
    gm("new well Ann Bob")
    shutil.rmtree(home / inbox.FOLDER_NAME)
    other = GM("night")("111")
    gm.path.unlink()
    gm("444"), other("222")
    assert other.session.file.moved.endswith("Other entries of this night are in night-rescued")


def test_nothing_is_left_behind(gm, home):
    gm("new well Ann Bob")
    GM("night")("note secret").session.close()
    gm.session.close()
    assert list(home.iterdir()) == [gm.path]


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_script_says_in_json_that_it_went_to_a_rescue_copy(gm, monkeypatch, capsys, when):
    gm("new well Ann Bob")
    Path("script.txt").write_text("111\n444\n")
    save = gm.session.file._save

    def save_and_lose(records, head):
        if when == "before":
            gm.path.unlink()
        save(records, head)
        gm.path.unlink(missing_ok=True)

    monkeypatch.setattr(gm.session.file, "_save", save_and_lose)
    lines.run_script(gm.session, Path("script.txt"), as_json=True)
    _, last = map(json.loads, capsys.readouterr().out.splitlines())
    assert ("was deleted" in last["notice"], Path(last["path"]).stem) == (True, "night-rescued")
    assert len(only_rescue(gm)) == 3


@pytest.mark.parametrize("committed", [True, False])
def test_a_failed_commit_is_reported_only_if_the_entry_is_not_there(gm, monkeypatch, committed):
    gm("new well Ann Bob")
    transaction = store.transaction
    failure = sqlite3.OperationalError("disk I/O error")
    failure.sqlite_errorcode = sqlite3.SQLITE_IOERR_DIR_FSYNC

    @contextmanager
    def failing(db, begin):
        with transaction(db, begin):
            yield
            if begin == "BEGIN IMMEDIATE" and not committed:
                raise failure
        if begin == "BEGIN IMMEDIATE":
            raise failure

    monkeypatch.setattr(store, "transaction", failing)
    if committed:
        gm("111")
    else:
        with pytest.raises(CompanionError, match="Cannot save"):
            gm("111")
    assert gm.state["entries"] == archive.verify(gm.path).entries == 1 + committed


@pytest.mark.parametrize("name", ["friday", "elsewhere/friday.db"])
def test_a_table_that_is_open_follows_a_rename(gm, name):
    Path("elsewhere").mkdir()
    gm("new well Ann Bob")
    renamed = moving.rename(gm.path, name)
    assert gm("111").session.file.path == renamed
    gm.session.close()
    assert GM(name).chips == [7, 10]
    assert not list(gm.path.parent.glob("night*"))


def test_a_deleted_session_is_rescued_only_with_a_step_to_save(gm):
    idle = GM("night")("new well Ann Bob")
    gm.session.file.refresh()
    gm("111")
    moving.delete(gm.path)
    idle.session.file.refresh(), gm.session.file.refresh()
    assert "has been deleted" in gm.session.file.take_news()
    idle.session.close()
    assert folder.recent() == []
    assert only_rescue(gm("444"))[1:] == ["1 1 1", "4 4 4"]


@pytest.mark.skipif(os.name == "nt", reason="it has no such permissions")
def test_a_rescue_copy_is_as_private_as_its_file_was(gm):
    gm("new well Ann Bob").path.chmod(0o600)
    gm("111").path.unlink()
    assert gm("444").session.file.path.stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_a_server_that_is_stopped_by_a_signal_collects_nothing(gm, home, ending):
    gm("new well Ann Bob")
    command = [*PROGRAM, "serve", "night", "--play", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        server.stdout.readline()
        for _ in range(500):
            if len(list((home / inbox.FOLDER_NAME).iterdir())) == 2:
                break
            time.sleep(0.02)
        gm("note hunter2")
        getattr(server, ending)()
    gm("undo", "note hunter3").session.close()
    assert not (home / inbox.FOLDER_NAME).exists()
