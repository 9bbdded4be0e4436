"""Fast clicks, tiny windows and other keyboards, on a real pty."""

from contextlib import suppress
from pathlib import Path

import pytest

from tests.gm import PROGRAM

pytest.importorskip("pty", reason="needs a POSIX pseudo-terminal")
from tests.terminal import Terminal

pytestmark = pytest.mark.slow


def click(x, y):
    return f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"


@pytest.mark.parametrize("target", ["background", "item"])
@pytest.mark.long
def test_fast_clicks_close_only_the_palette(gm, target):
    gm("new well Ann Bob")
    with Terminal([*PROGRAM, "play"]) as terminal:
        terminal.wait_for("Ann throws three d6")
        terminal.send("\x10chart")
        terminal.wait_for("Chart the")
        row = next(y for y, text in enumerate(terminal.text.split("\n"), 1) if "Chart the" in text)
        terminal.send(click(5, row if target == "item" else 1) * 3)
        terminal.wait_for("Scroll" if target == "item" else "Ann throws three d6")
        terminal.read(0.5)
        terminal.send("q" if target == "item" else "")
        terminal.send("442\r")
        terminal.wait_for("Bob throws three d6")


def test_undo_and_redo_on_other_layouts(gm):
    gm("new well Ann Bob", "442")
    with Terminal([*PROGRAM, "play"]) as terminal:
        terminal.wait_for("Bob throws three d6")
        for undo, redo in ("ян", "ζυ", "זט", "ผ\u0e31"):
            terminal.send(f"\x1b[{ord(undo)};5u")
            terminal.wait_for("Ann throws three d6")
            terminal.send(f"\x1b[{ord(redo)};5u")
            terminal.wait_for("Bob throws three d6")


def test_the_screen_exports_by_extension_and_into_folders(gm):
    gm("new well Ann Bob")
    with Terminal([*PROGRAM, "play"]) as terminal:
        terminal.wait_for("Ann throws three d6")
        terminal.send("export a.jsonl\rexport new/\rnote done\r")
        terminal.wait_for("✎ done")
    assert Path("a.jsonl").read_text("utf-8").startswith('{"companion"')
    assert Path("new/night.md").exists()


def test_the_set_up_form_in_a_tiny_window(gm):
    gm("new well Ann Bob", "end")
    page_down, back_tab = "\x1b[6~", "\x1b[Z"
    with Terminal([*PROGRAM, "play"], size=(20, 5)) as terminal:
        while not terminal.text.strip():
            terminal.read(0.05)
        terminal.send("setup\r")
        terminal.wait_for("New match")
        terminal.send(f"{back_tab}\r{page_down}\x1b[H\r\t\t\r{page_down}\x1b[H\r\x1b[15~442\r")
        terminal.send("note done\rquit\r")
        with suppress(OSError):
            terminal.wait_for("Traceback", patience=15)
        assert terminal.process.wait(15) == 0
    assert gm.restart().script[-2:] == ["4 4 2", "note done"]
