"""Nothing acknowledged is lost: real files, real processes."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

from companion import CompanionError
from companion.api import Session
from companion.reports.exports import archive
from events import store
from tests.gm import GM, PROGRAM

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


def talking_to(*command):
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


@pytest.mark.slow
def test_a_killed_process_loses_no_acknowledged_entry(gm, long_run):
    gm("new well Ann Bob Cat games=999")
    rng = Random(1)
    for _ in range(200 if long_run else 5):
        with talking_to(*PROGRAM, "enter", "night", "--json") as process:
            replies = [ask(process, "123 456")]
            print("123 456\n" * 100, file=process.stdin, flush=True)
            time.sleep(rng.uniform(0, 0.03))
            process.kill()
            replies += [json.loads(row) for row in process.stdout if row.endswith("\n")]
        verified = archive.verify(gm.path)
        assert verified.entries - replies[-1]["entries"] in (0, 1)
        assert verified.state(replies[-1]["entries"]) == replies[-1]
        assert all(len(after.entry.answers) == 2 for after in verified.table.snapshots(2))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_refuses_the_entry_and_play_goes_on_when_it_clears(gm):
    import resource

    gm("new well Ann Bob")
    with talking_to(*PROGRAM, "enter", "night", "--json") as process:
        ask(process, "111")
        soft, hard = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (gm.path.stat().st_size, hard))
        assert "may be full" in ask(process, f"note {'x' * 9000}")["error"]
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (soft, hard))
        assert ask(process, "444")["entries"] == 3
    assert archive.verify(gm.path).state()["chips"] == {"Ann": 7, "Bob": 7}


# Root ignores permissions, so the child gives root up once it has loaded everything.
UNPRIVILEGED = """
import json, os, sys
from companion import CompanionError, Session
with Session("warm", create=True) as warm:
    warm.enter("new well Ann Bob"), warm.enter("111")
if os.geteuid() == 0:
    os.setuid(65534)
with Session(sys.argv[1]) as session:
    for line in sys.stdin:
        try:
            print(json.dumps(session.enter(line.strip())), flush=True)
        except CompanionError as error:
            print(json.dumps({"error": str(error)}), flush=True)
"""


@pytest.mark.slow
@posix_only
def test_a_read_only_folder_refuses_the_entry_and_play_goes_on_when_it_clears(gm):
    from pathlib import Path
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as name:
        folder = Path(name)
        path = Path(shutil.copy(gm("new well Ann Bob").path, folder))
        path.chmod(0o666)
        folder.chmod(0o555)
        with talking_to(sys.executable, "-c", UNPRIVILEGED, path) as process:
            assert "read-only" in ask(process, "111")["error"]
            folder.chmod(0o777)
            assert ask(process, "444")["chips"] == {"Ann": 10, "Bob": 7}


@pytest.mark.parametrize("lock", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN"])
def test_a_locked_file_refuses_the_entry_and_play_goes_on_when_it_clears(gm, lock, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE_MS", 20)
    before = gm("new well Ann Bob").state
    with closing(sqlite3.connect(gm.path, isolation_level=None)) as other:
        other.execute(lock)
        other.execute("SELECT * FROM events").fetchall()
        with pytest.raises(CompanionError, match="locked"):
            gm("111")
        assert gm.state == before
    assert gm("444").restart().chips == [10, 7]


def test_an_answer_to_a_question_that_has_changed_is_refused(gm):
    gm("new well Ann Bob")
    other = GM("night")("111", "444")
    with pytest.raises(CompanionError, match="Another program"):
        gm("222")  # It is Ann's throw again, but not the same one.
    assert gm("222").chips == [4, 7]
    with pytest.raises(CompanionError, match="Another program"):
        other("undo")


def test_a_stale_end_does_not_stop_the_match_that_another_program_has_started(gm):
    gm("new well Ann Bob")
    GM("night")("new well Cat Dan").session.close()
    with pytest.raises(CompanionError, match="Another program"):
        gm("end")
    assert (gm.restart().state["over"], gm.asked) == (False, "Cat throw")
    assert gm("end").state["over"]


def test_another_programs_note_does_not_get_in_an_answers_way(gm):
    gm("new well Ann Bob")
    GM("night")("note pizza")
    assert gm("111").state["entries"] == 3


@pytest.mark.slow
def test_two_processes_writing_at_once_lose_nothing(gm):
    writers = [talking_to(*PROGRAM, "enter", "night", "--json") for _ in range(2)]
    for number, writer in enumerate(writers):
        print(*(f"note {number}-{n}" for n in range(40)), sep="\n", file=writer.stdin, flush=True)
    assert ["error" in writer.communicate()[0] for writer in writers] == [False, False]
    assert len(set(gm.restart().script)) == 80


def test_a_copy_taken_between_entries_is_a_whole_session(gm, tmp_path):
    gm("new well Ann Bob", "111", "444", "undo")
    with Session(shutil.copy(gm.path, tmp_path / "copy.db")) as copy:
        assert copy.state() == gm.state
        assert copy.enter("redo")["chips"] == {"Ann": 7, "Bob": 7}
