"""Whatever is done to a session, it equals its own script typed into a fresh one."""

from contextlib import suppress
from random import Random

import pytest

from companion import Refusal
from companion.engine.rules.happenings import TurnFilledIn
from companion.reports.exports import archive
from companion.session.open_session import OpenSession
from tests import random_play
from tests.gm import seeds


def story(session):
    """A script has no corrections, so there a turn that one filled in is an ordinary ruling."""
    return [
        ([h for h in after.happenings if not isinstance(h, TurnFilledIn)], after.receipt)
        for after in session.table.snapshots()
    ]


@pytest.mark.parametrize("seed", seeds(2, of=5))
def test_entries_rulings_corrections_undo_and_restarts(gm, seed, tmp_path, long_run):
    rng, follower = Random(seed), OpenSession(gm.path)
    # The script after each step: the model of undo and redo.
    done, undone = [[]], []
    for step in range(1500 if long_run else 140):
        for line in random_play.next_lines(rng, gm.session):
            with suppress(Refusal):
                event = gm(line).plan.event
                assert gm.said
                if event.type == "undo" and event.kept:
                    # Characters outlast `undo turn`, so the scripts around them are not known.
                    before = done[-1 - event.steps]
                    assert before is None or gm.script[: len(before)] == before
                    done = [*done[: -event.steps], *[None] * len(event.kept)]
                    undone = [None] * (len(undone) + event.steps - len(event.kept))
                elif event.type in ("undo", "redo"):
                    source, target = (done, undone) if event.type == "undo" else (undone, done)
                    target += [source.pop() for _ in range(event.steps)]
                    assert done[-1] in (None, gm.script)
                elif event.type == "resume":
                    done, undone = [*done[:-1], gm.script], []
                else:
                    done, undone = [*done, gm.script], []
        if step % 20 == 19:
            live = story(gm.session)
            follower.file.refresh()
            assert story(follower) == story(gm.restart().session) == live
            with OpenSession(tmp_path / f"fresh{step}.db", "defer") as fresh:
                fresh.enter_all(gm.script)
                assert story(fresh) == live
                assert fresh.state() == gm.session.state(gm.state["entries"])
    assert archive.verify(gm.path).state() == gm.state
    assert gm.markdown.startswith("# night")
    follower.close()
