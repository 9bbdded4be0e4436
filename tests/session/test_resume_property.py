"""After any correction and its resumes, no roll is lost unquoted, invented or given away."""

import re
from collections import Counter
from random import Random

import pytest

from companion.reports import archive
from companion.reports.files import FORMATS
from companion.session.open_session import OpenSession
from tests import random_corrections


def stay_in_their_turns(resumed):
    """Whether each new turn's rolls, but for any given afresh, are of one old turn, in order."""
    old = list(resumed.before)
    for rolls in resumed.after:
        while old and not rolls - resumed.given <= old[0]:
            passed = old.pop(0)
            # A ruling that cut a turn short may no longer do so, which leaves its dice in hand.
            if old and passed.total() < 3 and rolls - resumed.given <= passed + old[0]:
                break
        if rolls - resumed.given and not old:
            return False
    return True


@pytest.mark.parametrize("game", ["well", "poisoned", "duel", "teams"])
@pytest.mark.parametrize("seed", range(3))
def test_random_corrections(game, seed, tmp_path, long_run):
    rng, tried = Random(f"{game}{seed}"), 0
    for match in range(25 if long_run else 2):
        with OpenSession(tmp_path / f"{match}.db", "create") as session:
            random_corrections.play(rng, session, game)
            for line, resumed, before in random_corrections.corrections(rng, session, 8):
                tried += 1
                state = session.state()
                quoted = Counter(
                    map(int, re.findall(r"\b\d+\b", " ".join(state.get("unused", []))))
                )
                lost = Counter(face for _, _, face in resumed.lost.elements())
                assert "set_aside" not in state and not resumed.invented, line
                assert lost <= quoted, line
                assert stay_in_their_turns(resumed), line
                with OpenSession(tmp_path / f"fresh{tried}.db", "defer") as fresh:
                    fresh.enter_all(FORMATS["script"].render(session).splitlines())
                    assert fresh.state() == session.state(session.entries), line
                session.enter("undo")
                assert session.state() == before, line
            assert archive.verify(session.path).state() == session.state()
    assert tried
