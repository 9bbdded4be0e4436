"""The commands, run as a process wherever its streams or its environment matter."""

import json
import os
import sys
from pathlib import Path

import pytest

from tests.cli import in_process
from tests.gm import companion

pytestmark = pytest.mark.slow

SCRIPT = "new well Zoë 李雷\n\n# the first throw\n442\n"
AFTER = {
    "entries": 2,
    "game": "well",
    "over": False,
    "winners": [],
    "chips": {"Zoë": 9, "李雷": 8},
    "pot": 3,
    "net": {"Zoë": -1, "李雷": -2},
    "prompt": {"key": "throw", "player": "李雷", "dice": [6, 6, 6], "offers": [], "usual": None},
    "held": [],
    "missing": None,
}


def replies(done):
    return [json.loads(row) for row in done.stdout.splitlines()]


def test_standard_input_answers_each_line_and_goes_on_after_a_refusal():
    done = companion("enter", "night", "--json", stdin=SCRIPT.replace("442", "777\n442"))
    assert (done.returncode, len(replies(done)), replies(done)[2]) == (1, 3, AFTER)
    assert "7 is not on a d6" in replies(done)[1]["error"]
    assert replies(companion("show", "night", "--json")) == [AFTER]
    assert replies(companion("show", "night", "--json", "--at", "0"))[0]["game"] is None


def test_a_script_is_stored_whole_or_not_at_all(home):
    Path("bad.txt").write_text(SCRIPT + "44\n", "utf-8")
    done = in_process.companion("enter", "night", "bad.txt")
    assert (done.returncode, done.stderr.startswith("bad.txt:5: 44 is 2 dice")) == (1, True)
    assert not list(home.iterdir())
    in_process.companion("enter", "night", stdin=SCRIPT)
    assert in_process.companion("enter", "night", "bad.txt").returncode == 1
    assert replies(in_process.companion("show", "night", "--json")) == [AFTER]


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("utf-8", "\r")],
)
def test_scripts_as_editors_save_them(encoding, line_end):
    text = "\ufeff" * encoding.endswith("be") + SCRIPT.rstrip().replace("\n", line_end)
    Path("script.txt").write_bytes(text.encode(encoding))
    assert replies(in_process.companion("enter", "file", "script.txt", "--json"))[-1] == AFTER
    assert replies(companion("enter", "pipe", "--json", stdin=text.encode(encoding)))[-1] == AFTER


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
def test_another_encoding_is_named_as_the_cause(encoding):
    Path("script.txt").write_bytes("new well Zoë Bob".encode(encoding))
    done = in_process.companion("enter", "night", "script.txt")
    assert (done.returncode, "save it as UTF-8" in done.stderr) == (1, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.long
def test_the_limits_hold_under_a_cap_on_memory():
    import resource

    def capped(*args, **options):
        cap = (150 << 20, 150 << 20)
        return companion(
            *args, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, cap), **options
        )

    Path("huge").write_bytes(b"x" * 160_000_000)
    assert "huge:1: The line is too long" in capped("enter", "night", "huge").stderr
    assert "huge:1: The line is too long" in capped("import", "night", "huge").stderr
    done = capped("enter", "night", "--json", stdin=b"x" * 160_000_000 + b"\nnote next")
    assert ("10,000" in replies(done)[0]["error"], replies(done)[1]["entries"]) == (True, 1)
    Path("huge").unlink()


@pytest.mark.parametrize("command", ["show", "export", "verify", "stats", "serve", "forecast"])
def test_a_missing_session_is_named_and_not_created(command, home):
    done = in_process.companion(command, "nowhere")
    assert (done.returncode, "no session nowhere" in done.stderr, home.exists()) == (1, True, False)


def test_usage_version_and_the_screen_without_a_terminal():
    assert companion("show").returncode == 2
    assert companion("--version").stdout.startswith("companion, version ")
    assert "needs a terminal" in companion().stderr


def test_a_night_from_the_command_line_in_an_ascii_locale(tmp_path):
    ascii = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}

    def run(*args, **options):
        done = companion(*args, env=os.environ | ascii, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    assert "Zoë throws 4 4 2" in run("enter", "night", stdin=SCRIPT + "help undo")
    assert "李雷 throws three d6" in run("show", "night")
    assert run("export", "night") == f"Exported to {tmp_path / 'exports' / 'night.md'}\n"
    assert run("export", "night", "-o", "-") == Path("exports/night.md").read_text("utf-8")


def test_a_night_is_exported_imported_and_reported_on():
    def run(*args, **options):
        done = in_process.companion(*args, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    run("enter", "night", stdin=SCRIPT)
    run("export", "night", "--format", "jsonl")
    assert json.loads(run("import", "copy", "exports/night.jsonl", "--json")) == AFTER
    assert "every receipt matches" in run("verify", "copy")
    assert [row.split()[0] for row in run("list").splitlines()] == ["Session", "copy", "night"]
    assert json.loads(run("stats", "--json"))["dice"]["d6"]["counts"]["4"] == 2
    assert "An estimate, within ±10" in run("forecast", "night", "--plays", "100")
    assert "already exists" in in_process.companion("import", "copy", "exports/night.jsonl").stderr


def test_a_forecast_of_a_line_up_stores_nothing(gm):
    gm.seat("troll atk=5", "golem atk=1")
    done = in_process.companion(
        "forecast", "night", "duel", "Ann", "Bob", "hp=50", "--plays=50", "--json"
    )
    assert sum(replies(done)[0]["wins"].values()) == pytest.approx(1)
    assert gm.restart().state["entries"] == 2


def test_shell_completion_offers_sessions(gm):
    asking = {
        "_COMPANION_COMPLETE": "bash_complete",
        "COMP_WORDS": "companion show n",
        "COMP_CWORD": "2",
    }
    assert companion(env=os.environ | asking).stdout.split() == ["plain,night"]


def test_show_loads_neither_the_screen_nor_the_server(gm):
    imported = companion("show", "night", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "sqlite_utils" in imported
    assert "textual" not in imported and "aiohttp" not in imported
