"""The screen's words in plain-text play, and where exports go."""

import json
from pathlib import Path

import pytest

from tests.cli.in_process import companion
from tests.gm import DUMMY


def test_the_pages_of_the_screen_are_printed(gm):
    gm("new well Ann Bob", "442", "note a cocked die")
    words = "Standings\nsheets # all\ndice\nchart\nhistory\nhistory 2\nhistory cocked\nodds\n"
    done = companion("enter", "night", stdin=words + "help commands\nexport\nquit\n111\n")
    assert (done.returncode, done.stderr) == (0, "")
    for text in (
        "Matches", "Pot: 3", "d6: 3 rolls", "Ann: 10, 9.", "Entry 2, “4 4 2”", "just after entry 2",
        "Takes the game", "history [N|TEXT]", "Exported to",
    ):  # fmt: skip
        assert text in done.stdout
    assert done.stdout.count("Entry 3, ") == 2
    assert Path("exports/night.md").exists()
    assert gm.restart().state["entries"] == 3


def test_json_has_one_line_for_each_word(gm):
    lines = ["chart", "odds", "history", "new well Ann Bob", "sheets", "dice 3", "setup", "quit"]
    done = companion("enter", "night", "--json", stdin="\n".join(lines))
    replies = [json.loads(row) for row in done.stdout.splitlines()]
    assert [reply.get("entries") for reply in replies] == [0, 0, None, 1, 1, None, None, 1]
    assert "Ann" in replies[4]["text"]
    assert "new well" in replies[6]["error"]


def test_a_word_never_shadows_an_answer(gm):
    gm("new poisoned Ann Quit Standings", "112")
    done = companion("enter", "night", stdin="quit\nnote still here\n")
    assert done.returncode == 0
    assert gm.restart().state["entries"] == 4


def test_odds_follow_each_question_once_they_are_on(gm):
    gm(f"character Ann {DUMMY}", f"character Bob {DUMMY}", "new duel Ann Bob")
    before, after = companion("enter", "night", stdin="6 1\nodds on\n7\n").stdout.split("are on")
    assert ("Odds:" in before, "Odds:" in after) == (False, True)


@pytest.mark.parametrize("typed", [False, True], ids=["command", "word"])
@pytest.mark.parametrize(
    ("to", "written", "start"),
    [
        ("backup.JSONL", "backup.JSONL", '{"companion"'),
        ("log.txt", "log.txt", "# night"),
        ("new/er/", "new/er/night.md", "# night"),
        ("odd.jsonl/", "odd.jsonl/night.md", "# night"),
    ],
)
def test_the_path_picks_the_format_or_the_folder(gm, typed, to, written, start):
    gm("new well Ann Bob")
    if typed:
        companion("enter", "night", stdin=f"export {to}")
    else:
        companion("export", "night", "-o", to)
    assert Path(written).read_text("utf-8").startswith(start)


def test_a_named_format_beats_the_extension_and_a_file_is_not_a_folder(gm):
    gm("new well Ann Bob")
    companion("export", "night", "-o", "a.jsonl", "--format", "script")
    assert companion("export", "night", "-o", "a.jsonl/").returncode == 1
    assert Path("a.jsonl").read_text("utf-8").startswith("new well")


def test_a_line_up_is_forecast_after_a_match(gm):
    gm("character Ann troll atk=3", "character Cat troll atk=3", "new duel Ann Cat", "end")
    done = companion("enter", "night", stdin="forecast duel Cat Ann hp=5 # next")
    assert (done.returncode, "of this line-up" in " ".join(done.stdout.split())) == (0, True)


@pytest.mark.parametrize(
    ("line", "word"),
    [("dice", None), ("!dice", "dice"), ("save", "save"), ("Chart # now", "chart"), ("Cat", None)],
)
@pytest.mark.parametrize("plain", [False, True])
def test_only_a_whole_name_comes_before_a_screen_word(gm, line, word, plain):
    gm("new poisoned Ann Dice Saveria Cat", "112")
    command = gm.session.hints.screen_command(line, plain=plain)
    assert (command and command.word) == word
