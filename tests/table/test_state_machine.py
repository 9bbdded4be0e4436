"""Whatever is done to a session, it equals its own script typed into a fresh one."""

from contextlib import suppress
from random import Random

import pytest

from companion import Refusal
from companion.export import archive
from companion.table.table import Table
from tests import random_play


def next_lines(rng, gm):
    state, chance = gm.state, rng.random()
    if state["prompt"] is None and chance < 0.7:
        return random_play.set_up(rng)
    if chance < 0.62:
        return [random_play.answer(rng, state["prompt"])]
    if chance < 0.74:
        return [random_play.ruling(rng, state)]
    if chance < 0.88 and state["entries"]:
        return [random_play.correction(rng, gm.table.ledger, rng.choice([3, 10, 60]))]
    return [
        rng.choice(["undo", "undo", "undo 3", "undo turn", "redo", "redo", "redo 2", "rematch"])
    ]


def story(ledger):
    return [(frame.happenings, frame.receipt) for frame in ledger.frames]


@pytest.mark.parametrize("seed", range(8))
def test_entries_rulings_corrections_undo_and_restarts(gm, seed, tmp_path, long_run):
    rng, follower = Random(seed), Table(gm.path)
    # The script after each step: the model of undo and redo.
    done, undone = [[]], []
    for step in range(1500 if long_run else 200):
        for line in next_lines(rng, gm):
            with suppress(Refusal):
                event = gm(line).plan.event
                assert gm.said
                if event.type in ("undo", "redo"):
                    source, target = (done, undone) if event.type == "undo" else (undone, done)
                    target += [source.pop() for _ in range(event.steps)]
                    assert gm.script == done[-1]
                else:
                    done, undone = [*done, gm.script], []
        if step % 20 == 19:
            live = story(gm.table.ledger)
            follower.refresh()
            assert story(follower.ledger) == story(gm.restart().table.ledger) == live
            with Table(tmp_path / f"fresh{step}.db", "defer") as fresh:
                fresh.enter_all(gm.script, lambda _: None)
                assert story(fresh.ledger) == live
                assert fresh.ledger.state() == gm.table.ledger.state(gm.state["entries"])
    assert archive.verify(gm.path).state() == gm.state
    assert gm.markdown.startswith("# night")
    follower.close()
