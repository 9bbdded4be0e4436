"""A GM for the tests: types lines at a real session file, and reads the table."""

import subprocess
import sys

import pytest

from companion import Refusal
from companion.export.files import as_markdown, as_script
from companion.table import sessions
from companion.table.report import report
from companion.table.table import Table

PROGRAM = [sys.executable, "-m", "companion"]
# Atk 2 and Def 5, with nothing to be asked about: no spells, and a skill only for attacking.
DUMMY = "dwarf warrior atk=2"


def companion(*args, stdin=b"", **options):
    """Run the real program."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([*PROGRAM, *map(str, args)], input=data, capture_output=True, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


class GM:
    def __init__(self, name):
        self.path = sessions.locate(name, creating=True)
        self.table = Table(self.path, "create")

    def __call__(self, *lines):
        for line in lines:
            self.plan = self.table.enter(line)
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
        self.table.close()
        self.table = Table(self.path)
        assert not self.table.damage
        return self

    @property
    def state(self):
        return self.table.ledger.state()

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
        return "\n".join(map(str, report(self.plan, self.table.ledger.timeline, done=True)))

    @property
    def script(self):
        return as_script(self.table).splitlines()[:-1]

    @property
    def markdown(self):
        return as_markdown(self.table)
