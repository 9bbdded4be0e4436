"""Whole commands, from start to exit."""

import compileall
import shutil
import subprocess
import sys
from functools import partial
from itertools import count

from tests.benchmarks.timing import SIZES, interleaved, row
from tests.gm import PROGRAM

BASELINE = "import sqlite_utils, pydantic\nclass One(pydantic.BaseModel): face: int"


# The commit of release 1.2.
LAST_RELEASE = "99c5022"


def call(*command, cwd=None):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=cwd)


def last_release(folder):
    """A copy of its source. A program that is started in that folder is the old one."""
    source = folder / "release"
    if not source.exists():
        call("git", "archive", "-o", folder / "release.tar", LAST_RELEASE)
        shutil.unpack_archive(folder / "release.tar", source)
        compileall.compile_dir(source, quiet=1)
    return source


def run(sessions, folder):
    shows = {size: partial(call, *PROGRAM, "show", path) for size, path in sessions.items()}
    times = interleaved(shows | {"bare": partial(call, sys.executable, "-c", BASELINE)}, 21)
    for size, target in zip(SIZES, ("1.6×", "4×"), strict=True):
        row(f"`companion show`, {size:,} entries", times[size], times["bare"], target)

    fresh = (folder / f"import{number}.db" for number in count())
    for path in sessions.values():
        call(*PROGRAM, "export", path, "--format", "jsonl", "-o", path.with_suffix(".jsonl"))
    commands = {
        "export": lambda path: call(*PROGRAM, "export", path, "-o", "-"),
        "verify": lambda path: call(*PROGRAM, "verify", path),
        "import": lambda path: call(*PROGRAM, "import", next(fresh), path.with_suffix(".jsonl")),
    }
    for name, command in commands.items():
        times = interleaved({size: partial(command, path) for size, path in sessions.items()}, 5)
        what = f"`companion {name}`, {SIZES[1]:,} entries against {SIZES[0]:,}"
        row(what, times[SIZES[1]], times[SIZES[0]], "12×")
    times = interleaved({"stats": partial(call, *PROGRAM, "stats", sessions[SIZES[0]])}, 5)
    row(f"`companion stats`, {SIZES[0]:,} entries", times["stats"], target="1 s")
