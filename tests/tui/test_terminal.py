"""The program on a real pty, where bursts and colours are the terminal's."""

from contextlib import suppress

import pytest

from tests.gm import PROGRAM

pytest.importorskip("pty", reason="needs a POSIX pseudo-terminal")
from tests.terminal import Terminal

UNDO, BACKSPACE, QUIT = "\x1a", "\x7f", "\x11"


def test_a_burst_and_a_paste_arrive_whole_and_in_order(gm):
    gm("new well Ann Bob chips=99")
    with Terminal([*PROGRAM, "play"]) as terminal:
        terminal.wait_for("Ann throws three d6")
        terminal.send(f"111\r222\r{UNDO}339{BACKSPACE}3\r" * 10)
        terminal.send("\x1b[200~444\r555\r\x1b[201~note done\r")
        terminal.wait_for("✎ done")
        terminal.send(QUIT)
        while terminal.process.poll() is None:
            with suppress(OSError):
                terminal.read(0.05)
        assert terminal.process.returncode == 0
    assert gm.restart().script[1:] == ["1 1 1", "3 3 3"] * 10 + ["4 4 4", "5 5 5", "note done"]


def test_no_color_leaves_the_terminals_own_colours_and_marks_the_question(gm):
    gm("new well Ann Bob")
    with Terminal([*PROGRAM, "play"], env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("Ann throws three d6")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
        assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
        assert "Ann throws three d6" in "".join(cell.data for cell in cells if cell.reverse)


def test_plain_text_play(gm):
    with Terminal([*PROGRAM, "enter", "night"]) as terminal:
        terminal.wait_for("No match yet")
        terminal.send("new well Ann Bob\r442\r")
        terminal.wait_for("Bob throws three d6")
    assert gm.restart().chips == [9, 8]
