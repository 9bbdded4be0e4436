"""What is made for people holds nothing that was taken back, and no player's id."""

import re

import pytest

from companion.reports.exports.files import FORMATS
from companion.web.view import view_of
from tests.gm import DUMMY, TEXT_FORMATS


def published(gm):
    exports = [FORMATS[name].render(gm.session) for name in TEXT_FORMATS if name != "jsonl"]
    return "\n".join([*exports, str(view_of(gm.session).log)])


@pytest.mark.parametrize(
    "secret",
    [
        "note the wifi password is hunter2",
        "title hunter2",
        'adjust "Old Bob" hp -5 hunter2',
        "adjust Ann hp +1 (2 for hunter2)",
        "adjust Ann clear charged hunter2",
    ],
)
@pytest.mark.parametrize(
    "lines",
    [
        ["{}", "drop 7"],
        ["{}", "undo"],
        ["{}", "fix 7 note never mind"],
        ["fix 6 {}", "fix 6 note never mind"],
        ["insert 6 {}", "drop 6"],
    ],
)
def test_words_that_were_taken_back(gm, secret, lines):
    gm("character Ann elf ranger atk=3 spells=tension-raise", f'character "Old Bob" {DUMMY}')
    gm('new duel Ann "Old Bob"', "6 1", "tension-raise 4", "note hello")
    gm(*(line.format(secret) for line in lines))
    assert "hunter2" not in published(gm)
    assert "hunter2" in FORMATS["jsonl"].render(gm.session)


def test_a_reason_that_is_set_aside_or_left_out(gm):
    gm("new poisoned Ann Bob Cat", "333", "111", "adjust Cat chips +1 hunter2", "fix 2 133")
    assert "Set aside: “1 1 1”, “adjust Cat chips +1 …”" in gm.markdown
    assert "hunter2" not in published(gm)
    gm("undo", "fix 1 new poisoned Ann Bob")
    assert "Left out: “adjust Cat chips +1 …”" in gm.markdown
    assert "hunter2" not in published(gm)


def test_the_log_says_that_a_note_was_reworded(gm):
    log = gm("note hunter2", "fix 1 note pizza").markdown
    assert "> pizza" in log and "“note …” was reworded (entry 1)." in log


@pytest.mark.parametrize(
    "lines",
    [
        ["new well Ann Bbo first=Bbo", "adjust Bbo chips +1", "swap Ann Bbo", "drop 1"],
        ["new well Ann Bob", "join Bbo", "leave Bbo", "drop 2"],
        ["new well Ann Bbo first=Bbo games=1 chips=3", "456", "rename Bbo Bob"],
        ["new well Ann Bbo", "rename Bbo Bob", "join Bbo", "leave Bbo", "drop 3"],
        ["new well Ann Bbo", "456", "fix 1 new well Ann Bob"],
        [
            f"character Ann {DUMMY}",
            f"character Bbo {DUMMY}",
            "new duel Ann Bbo",
            "Bbo: d6 3",
            "concede Bbo",
            "drop 3",
            "drop 2",
        ],
    ],
)
def test_no_id_is_shown(gm, lines):
    gm(*lines)
    assert not re.search(r"\b(bbo|ann)\b", published(gm))
