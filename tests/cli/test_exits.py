"""Signals, and standard streams that are closed, full or sent elsewhere."""

import os
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from tests.gm import PROGRAM, companion

pytest.importorskip("pty", reason="needs a POSIX pseudo-terminal")

from tests.terminal import Terminal

resource, termios = pytest.importorskip("resource"), pytest.importorskip("termios")

pytestmark = pytest.mark.slow


def in_shell(redirection, *args):
    return ["sh", "-c", f'exec "$@" {redirection}', "sh", *PROGRAM, *args]


def last_output(terminal):
    output, until = b"", time.monotonic() + 30
    with suppress(OSError):
        while (data := terminal.read(0.1)) or terminal.process.poll() is None:
            assert time.monotonic() < until, "it did not leave"
            output += data
    terminal.process.wait(30)
    return output


@pytest.mark.parametrize("command", ["play", "enter"])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_the_terminal_as_it_was(gm, command, number):
    gm("new well Ann Bob")
    with Terminal([*PROGRAM, command, "night"]) as terminal:
        terminal.wait_for("Ann throws three d6")
        terminal.send("44")
        terminal.wait_for(" 44")
        terminal.process.send_signal(number)
        output = last_output(terminal)
        modes = termios.tcgetattr(terminal.master)[3]
        assert modes & termios.ECHO and modes & termios.ICANON
        assert terminal.process.returncode == 128 + number
        if command == "play":
            assert all(code in output for code in (b"[?1049l", b"[?25h", b"[?1000l"))


def test_the_screen_leaves_when_its_window_is_closed(gm):
    gm("new well Ann Bob")
    with Terminal([*PROGRAM, "play"]) as terminal:
        terminal.wait_for("Ann throws three d6")
        os.close(terminal.master)
        terminal.master = os.open(os.devnull, os.O_RDONLY)
        terminal.process.send_signal(signal.SIGHUP)
        assert terminal.process.wait(15) != 0


def test_the_screen_shows_when_errors_go_to_a_file(gm, tmp_path):
    gm("new well Ann Bob")
    with Terminal(in_shell("2>log", "play")) as terminal:
        terminal.wait_for("Ann throws three d6")
    assert (tmp_path / "log").read_bytes() == b""


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_short_write_is_an_error(gm, unbuffered):
    gm("new well Ann Bob", "note " + "long " * 1000)
    done = subprocess.run(
        in_shell(">out", "export", "night", "-o", "-"),
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
    )
    assert (done.returncode, b"Cannot read or write" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("args", "status"),
    [("export night -o -", 1), ("list", 0), ("play", 1), ("forecast night --plays 5", 0)],
)
@pytest.mark.long
def test_closed_streams_end_in_no_traceback(gm, args, status):
    gm("new well Ann Bob")
    done = companion(*args.split(), preexec_fn=lambda: (os.close(0), os.close(1)))
    assert done.returncode == status
    assert (
        companion(*args.split(), preexec_fn=lambda: (os.close(1), os.close(2))).returncode == status
    )


def test_help_that_cannot_be_written_is_an_error():
    done = subprocess.run(in_shell("1</dev/null", "--help"), capture_output=True)
    assert (done.returncode, done.stderr.startswith(b"Cannot read or write")) == (1, True)
