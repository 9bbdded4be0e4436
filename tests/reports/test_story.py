"""The log's telling of a night: its top, its turns, its tables, and that no die is missing."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from companion.engine.display.document import Bullets, Grid, Paragraph
from companion.engine.entries.answers import Answers
from companion.engine.views.match_story import story_of
from companion.errors import Refusal
from tests import random_play
from tests.gm import DUMMY, seeds


def test_the_top_tells_results_games_knock_outs_and_damage(gm):
    gm(
        "title Friday: Bob's revenge",
        *(f"character {who} {DUMMY}" for who in ("Ann", "Bob", "Cat")),
    )
    gm("new duel Ann Bob Cat hp=10", "6 1 1", "10 1", "10 1")
    gm("new well Ann Bob chips=2 games=2", "111", "444")
    top = gm.markdown.partition("\n## Match 1")[0]
    assert top.startswith("# Friday: Bob's revenge\n")
    assert "Knocked out: Bob (turn 1), then Ann (turn 2)." in top
    assert "Games won by Ann, then Bob." in top
    dealt = {row[0]: row[1:] for row in re.findall(r"\| (\w+) \|.* (\d+) \| (\d+) \|\n", top)}
    assert dealt["Ann"][0] == dealt["Bob"][1] != "0" == dealt["Bob"][0] == dealt["Cat"][1]


def test_a_game_of_the_well_is_a_table_of_throws(gm):
    log = gm("new poisoned Ann Bob Cat", "134 right", "555", "113", "2 5 6").markdown
    assert "| Throw | Player | Dice | Who pays (chips left) | Pot |" in log
    assert "| 1 | Ann | 1 3 4 (1 to Cat) | Cat 1 (9), Bob 2 (8) | 3 |" in log
    assert "| 4 | Ann | 2 5 6 | not paid |" in log


def test_dice_of_a_turn_that_was_cut_short_are_told(gm):
    gm.duel("orc ranger atk=3 spells=sheerwind")
    assert (
        "Ann: Volley of Arrows 14 (+7), d10 9 (no blow lands)." in gm("volley 14 9", "end").markdown
    )


def test_a_title_is_undone_and_stays_legal_as_a_name(gm):
    gm("new poisoned Ann Title Cat", "134", "title", "title Late")
    assert gm.restart().session.title == "Late"
    assert gm("undo").session.title == gm.session.name


def numbers_in(blocks):
    for block in blocks:
        if isinstance(block, Grid):
            texts = [cell for row in block.rows for cell in row[:-2]]
        else:
            texts = block.items if isinstance(block, Bullets) else []
            texts = [block.text] if isinstance(block, Paragraph) else texts
        yield from (int(n) for text in texts for n in re.findall(r"\d+", str(text)))


@pytest.mark.parametrize("seed", seeds(3, of=6))
def test_no_die_is_missing(gm, seed):
    rng, session = Random(seed), gm.session
    with session.file.batch():
        while session.entries < 150:
            for line in random_play.next_lines(rng, session):
                with suppress(Refusal):
                    session.enter(line)
    for numbers, _ in session.matches.each():
        snapshots = list(session.table.snapshots(numbers[0], numbers[-1]))
        entries = [one.entry for one in snapshots if isinstance(one.entry, Answers)]
        thrown = Counter(face for e in entries for answer in e.given for face in answer.faces)
        story = list(story_of(snapshots, snapshots[0], session.table.name_of))
        assert not thrown - Counter(numbers_in(story))
