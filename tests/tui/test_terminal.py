"""The program on a real pty, where bursts and colours are the terminal's."""

from contextlib import suppress

import pytest

from tests.gm import PROGRAM

pytest.importorskip("pty", reason="needs a POSIX pseudo-terminal")
from tests.terminal import Terminal

pytestmark = pytest.mark.slow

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


F2, F5, F7, F9 = "\x1bOQ", "\x1b[15~", "\x1b[18~", "\x1b[20~"


@pytest.mark.parametrize(
    ("keys", "script"),
    [
        (f"history 2\r{F9}\r\r666\r", ["2 2 2", "6 6 6"]),
        (f"history\r2\r{F7}333\r666\r", ["3 3 3", "2 2 2", "6 6 6"]),
        ("history\rfix 3 444\r\r", ["1 1 1", "4 4 4"]),
        (f"{F2}{F2}{F2}{F2}{UNDO}help\rq666\r", ["1 1 1", "6 6 6"]),
        (f"{F5}Cat\x15Ann Cat\r\r\r666\r", ["1 1 1", "2 2 2", "new well Ann Cat", "6 6 6"]),
    ],
    ids=["drop", "fix", "typed", "pages", "form"],
)
@pytest.mark.long
def test_a_burst_keeps_its_order_from_screen_to_screen(gm, keys, script):
    gm("new well Ann Bob", "111", "222")
    with Terminal(PROGRAM) as terminal:
        terminal.wait_for("New session")
        terminal.send(f"\r\r{keys}note done\r")
        terminal.wait_for("✎ done")
    assert gm.restart().script[1:-1] == script
