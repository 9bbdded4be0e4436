"""After any correction and its resumes, no roll is lost unquoted, invented or given away."""

import re
from collections import Counter
from random import Random

import pytest

from companion.reports.exports import archive
from companion.reports.exports.files import FORMATS
from companion.session.open_session import OpenSession
from tests import random_corrections
from tests.gm import seeds


def stay_in_their_turns(resumed):
    """Whether each new turn's rolls, but for any given afresh, are of one old turn, in order."""
    old, previous = list(resumed.before), Counter()
    for rolls in resumed.after:
        while old and not rolls - resumed.given <= old[0]:
            passed = old.pop(0)
            # A ruling may have begun or ceased to cut a turn short, which leaves dice in hand.
            in_hand = passed - previous if passed.total() >= 3 else passed
            if old and in_hand.total() < 3 and rolls - resumed.given <= in_hand + old[0]:
                break
        if rolls - resumed.given and not old:
            return False
        previous = rolls
    return True


@pytest.mark.parametrize("game", ["well", "poisoned", "duel", "teams"])
@pytest.mark.parametrize("seed", seeds(1, of=3))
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
            assert archive.verify(session.file.path).state() == session.state()
    assert tried
