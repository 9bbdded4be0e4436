"""A correction changes only what follows from it, and says what does."""

from contextlib import suppress
from random import Random

import pytest

from companion import Refusal
from tests import random_play
from tests.gm import DUMMY, seeds

SAID_OF_THE_LAST_STEP = ("entries", "unused", "set_aside", "missing")


def table(gm, at=None):
    state = gm.session.state(at)
    return {key: value for key, value in state.items() if key not in SAID_OF_THE_LAST_STEP}


def tables(gm):
    return [table(gm, at) for at in range(gm.session.entries + 1)]


def test_a_note_plays_no_held_die(gm):
    gm("character A troll atk=3", "character B golem atk=0", "new duel A B", "6 1")
    gm("d8 1", "exactly 9", "8", "insert 4 note hi")
    assert gm.hp == [100, 100] and "set_aside" not in gm.state


@pytest.mark.parametrize("seed", seeds(3, of=12))
def test_a_note_anywhere_or_an_entry_fixed_to_itself_changes_nothing(gm, seed, long_run):
    rng = Random(seed)
    gm(*random_play.set_up(rng, ["duel", "teams", "poisoned"][seed % 3]))
    for _ in range(300 if long_run else 70):
        for line in random_play.next_lines(rng, gm.session):
            with suppress(Refusal):
                gm(f"exactly {line}" if line[0].isdigit() and rng.random() < 0.3 else line)
    before = tables(gm)
    for number in range(1, len(before), 1 if long_run else 3):
        gm(f"insert {number} note hi")
        assert tables(gm) == [*before[:number], *before[number - 1 :]], number
        gm("undo")(f"fix {number} {gm.session.steps.spelled(number)}")
        assert tables(gm) == before, number
        gm("undo")


def test_a_revived_player_is_said_to_have_missed_a_turn(gm):
    gm.duel("orc warrior atk=5", DUMMY, DUMMY, options="hp=40")
    gm("7", "1", "1", "8", "fix 7 8")
    assert "Bob missed a turn" in gm.said
    assert "Bob missed a turn: play had gone on with Cat" in gm.markdown
    assert "GM ruling" not in gm.markdown
    assert "Bob missed a turn" in gm.restart().markdown


def test_a_mended_name_changes_no_figure_and_shows_no_id(gm):
    gm("new well Ann Bbo games=1 chips=3", "4 5 6", "fix 1 new well Ann Bob games=1 chips=3")
    assert gm.said.splitlines()[1:] == ["No score changes"]
    assert "bbo" not in gm.session.steps.reminder()
    assert "bbo" not in gm("undo 2").said


def test_join_keeps_to_the_limit_on_players(gm):
    names = [f"P{number}" for number in range(34)]
    gm(*(f"character {name} troll atk=3" for name in names))
    gm(f"new duel {' '.join(names[:31])}", "turn P0", "join P31")
    gm.refuses("join P32", "at most 32 players")
    assert len(gm(f"insert {gm.session.entries} join P33").hp) == 32


def test_the_screen_quotes_no_note_or_title_that_was_taken_back(gm):
    gm("title hunter2", "title Friday", "note hunter2", "drop 3")
    logged = [str(line) for n in (1, 2) for line in gm.session.table.log(n)]
    assert "hunter2" not in " ".join(
        [*logged, gm.session.steps.reminder(), gm.session.steps.next_undo()]
    )
