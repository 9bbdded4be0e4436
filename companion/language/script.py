"""Turns the bytes of a script or a pipe into lines, without ever holding much of it."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase, BufferedReader, TextIOWrapper
from pathlib import Path
from typing import cast

import webencodings

from companion.errors import CompanionError, Refusal
from companion.language.reader import LONGEST_LINE

_ENCODINGS = "save it as UTF-8, or as UTF-16 with a byte-order mark"
_UNDECODED = re.compile("[\0\ud800-\udfff]")
_IMPORT = "companion import SESSION FILE makes a session from it"
_FOR_PEOPLE = "export the session with --format script for lines to enter"
# How the lines of the program's other files begin, and what to say of each.
_NOT_SCRIPTS = {
    "SQLite format 3\0": f"a session file, not a script: {_IMPORT}",
    '{"companion":': f"a jsonl export, not a script: {_IMPORT}",
    '{"seq":': f"a jsonl export, not a script: {_IMPORT}",
    "PK\x03\x04": "a zip, not a script: companion restore FILE brings back a backup",
    "<!doctype html": f"a web page, not a script: {_FOR_PEOPLE}",
    "Night,Date,Match,": f"a table of results, not a script: {_FOR_PEOPLE}",
}

# Bytes that cannot be decoded become a lone surrogate, which no real text has.
codecs.register_error("companion.mark", lambda error: ("\udc80", error.end))


def lines_in(stream: BufferedIOBase, longest: int = LONGEST_LINE) -> Iterator[str]:
    """Each line of UTF-8 or marked UTF-16, as soon as it has arrived. It closes `stream`.

    A line that is over `longest` is given at once, cut just beyond that, and its rest is skipped.
    """
    # Its incremental decoder would hold back a pipe's first line if that is under three bytes.
    _, encoding = webencodings.decode(cast(BufferedReader, stream).peek(), "utf-8")
    with TextIOWrapper(cast(BufferedReader, stream), encoding.name, "companion.mark") as text:
        starts_line = True
        while piece := text.readline(longest + 2):
            if starts_line:
                yield piece.removeprefix("\ufeff").removesuffix("\n")[: longest + 1]
            starts_line = piece.endswith("\n")


def count_steps(lines: Iterable[str], most: int) -> int:
    """How many lines are neither blank nor comments, up to `most` or one that is too long."""
    steps = 0
    for line in lines:
        if steps >= most or len(line) > LONGEST_LINE:
            break
        if line.lstrip()[:1] not in ("", "#"):
            steps += 1
    return steps


def script_line(line: str) -> str:
    """Return `line`, or refuse it if it is not text or begins another kind of file."""
    for start, kind in _NOT_SCRIPTS.items():
        if line[: len(start)].lower() == start.lower():
            raise Refusal(f"This is {kind}")
    return decoded(line)


def decoded(line: str) -> str:
    """Return `line`, or refuse it if its bytes could not be decoded."""
    if _UNDECODED.search(line):
        raise Refusal(f"The line is in another encoding, or is not text: {_ENCODINGS}")
    return line


@contextmanager
def file_lines(path: Path, longest: int) -> Iterator[Iterator[str]]:
    """The lines of a file. An error in reading them names it."""

    def lines() -> Iterator[str]:
        try:
            yield from lines_in(file, longest)
        except (CompanionError, OSError) as error:
            raise CompanionError(f"{path}: {error}") from None

    try:
        file = path.open("rb")
    except OSError as error:
        raise CompanionError(f"Cannot read {path}: {error.strerror}") from None
    with file:
        yield lines()
