from random import Random

import pytest

from companion.reports.exports import archive
from tests import random_play
from tests.gm import seeds


@pytest.mark.parametrize("game", ["well", "poisoned", "duel", "teams"])
@pytest.mark.parametrize("seed", seeds(1, of=3))
@pytest.mark.slow
def test_legal_play_conserves_chips_undoes_exactly_and_reopens_the_same(gm, game, seed, long_run):
    rng, states = Random(f"{game}{seed}"), []

    def lines():
        for _ in range(60 if long_run else 8):
            yield from random_play.set_up(rng, game)
            for _ in range(300):
                if (prompt := gm.state["prompt"]) is None:
                    break
                before = gm.state
                yield random_play.answer(rng, prompt)
                after = gm.state
                assert gm.session.table.board().over == after["over"]
                if "net" in after:
                    assert sum(after["net"].values()) + after["pot"] == 0
                    if after["pot"]:
                        held = [sum(s["chips"].values()) + s["pot"] for s in (before, after)]
                        assert held[0] == held[1]
                if rng.random() < 0.2:
                    yield "undo"
                    assert gm.state == before
                    yield "redo"
                    assert gm.state == after
                states.append(after)

    gm.session.enter_all(lines())
    live = gm.markdown
    gm.restart()
    assert [gm.session.state(state["entries"]) for state in states] == states
    assert gm.markdown == live
    assert archive.verify(gm.path).state() == gm.state
