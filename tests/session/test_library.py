"""The Python interface, as a guest in another program."""

import subprocess
import sys

import pytest

from companion import CompanionError
from companion.api import Session

HOST = """
import gc

switched = []
for name in ("disable", "enable", "freeze", "unfreeze", "set_threshold"):
    setattr(gc, name, lambda *_, name=name: switched.append(name))

from companion import Session

with Session("night", create=True) as session:
    for line in ("new well Ann Bob", "111", "444", "fix 2 456", "undo", "redo"):
        session.enter(line)
with Session("night") as session:
    for format in ("md", "script", "jsonl"):
        session.export(format)
    print(session.state()["entries"], switched)
"""


@pytest.mark.slow
def test_the_library_never_switches_the_garbage_collector():
    done = subprocess.run([sys.executable, "-c", HOST], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("3 []\n", "")


@pytest.mark.parametrize(
    ("method", "args"), [("state", []), ("state", [0]), ("enter", ["111"]), ("export", [])]
)
def test_a_closed_session_says_so(method, args):
    with Session("night", create=True) as session:
        session.enter("new well Ann Bob")
    with pytest.raises(CompanionError, match="has been closed"):
        getattr(session, method)(*args)


def test_a_closed_session_takes_no_entry_even_straight_after_a_refusal(gm):
    session = gm("new well Ann Bob").session
    with pytest.raises(CompanionError):
        session.enter("999")
    session.close()
    with pytest.raises(CompanionError, match="has been closed"):
        session.enter("442")
