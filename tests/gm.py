"""A GM for the tests: types lines at a real session file, and reads the table."""

import os
import subprocess
import sys

import pytest

from companion import Refusal
from companion.engine.replay.snapshot import Snapshot
from companion.games import CATALOG
from companion.language.syntax import syntaxes
from companion.reports.exports.files import FORMATS
from companion.session import folder
from companion.session.open_session import OpenSession
from companion.session.replies import reply_to

PROGRAM = [sys.executable, "-m", "companion"]
COMMANDS = list(syntaxes(Snapshot(CATALOG)))
# Atk 2 and Def 5, with nothing to be asked about: no spells, and a skill only for attacking.
DUMMY = "dwarf warrior atk=2"
TEXT_FORMATS = [name for name in FORMATS if name != "xlsx"]


def companion(*args, stdin=b"", **options):
    """Run the real program."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([*PROGRAM, *map(str, args)], input=data, capture_output=True, **options)
    done.stdout, done.stderr = (
        output.decode().replace(os.linesep, "\n") for output in (done.stdout, done.stderr)
    )
    assert "Traceback" not in done.stderr
    return done


def long_cases(*values):
    """Values to parametrize a test with, which run only with --long."""
    return [pytest.param(value, marks=pytest.mark.long) for value in values]


def seeds(usual, of):
    """Seeds to parametrize a test with. Those after the `usual` number run only with --long."""
    return [*range(usual), *long_cases(*range(usual, of))]


def as_released(state, expected):
    """`state` without the keys that were added after the release that gave `expected`."""
    kept = {key: state.get(key) for key in expected}
    if expected.get("prompt") and state["prompt"]:
        kept["prompt"] = {key: state["prompt"][key] for key in expected["prompt"]}
    return kept


class GM:
    def __init__(self, name):
        self.path = folder.locate(name, creating=True)
        self.session = OpenSession(self.path, "create")

    def __call__(self, *lines):
        for line in lines:
            self.plan = self.session.enter(line)
        return self

    def seat(self, *builds):
        names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"][: len(builds)]
        self(*(f"character {name} {build}" for name, build in zip(names, builds, strict=True)))
        return names

    def duel(self, *builds, options=""):
        """Ann, Bob, Cat and so on, with Ann to start. A lone build meets a dummy."""
        names = self.seat(*builds, *[DUMMY] * (len(builds) == 1))
        return self(f"new duel {' '.join(names)} {options}", "6" + " 1" * (len(names) - 1))

    def teams(self, *builds, options=""):
        """Ann+Bob, Cat+Dan and so on, with Ann+Bob to start."""
        names = self.seat(*builds)
        pairs = " ".join(f"{a}+{b}" for a, b in zip(names[::2], names[1::2], strict=True))
        return self(f"new teams {pairs} {options}", "6 6" + " 1" * (len(names) - 2))

    def refuses(self, line, cause):
        before, stored = self.state, self.path.read_bytes()
        with pytest.raises(Refusal, match=cause):
            self(line)
        assert (self.state, self.path.read_bytes()) == (before, stored)
        return self

    def restart(self):
        self.session.close()
        self.session = OpenSession(self.path)
        assert not self.session.file.damage
        return self

    @property
    def state(self):
        return self.session.state()

    @property
    def hp(self):
        return list(self.state["hp"].values())

    @property
    def chips(self):
        return list(self.state["chips"].values())

    @property
    def asked(self):
        """Such as "Bob defend"."""
        prompt = self.state["prompt"]
        return prompt and f"{prompt['player']} {prompt['key']}"

    @property
    def offers(self):
        return set(self.state["prompt"]["offers"])

    @property
    def said(self):
        """The reply to the last line."""
        return "\n".join(map(str, reply_to(self.plan)))

    @property
    def script(self):
        return FORMATS["script"].render(self.session).splitlines()[:-1]

    @property
    def markdown(self):
        return FORMATS["md"].render(self.session)
