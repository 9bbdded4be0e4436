"""Turns the bytes of a script or a pipe into lines, without ever holding much of it."""

import codecs
import re
from collections.abc import Iterable, Iterator
from io import BufferedIOBase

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
    "<!doctype html": f"a web page, not a script: {_FOR_PEOPLE}",
    "Night,Date,Match,": f"a table of results, not a script: {_FOR_PEOPLE}",
}
_CHUNK = 1 << 16

codecs.register_error("companion.mark", lambda error: ("\udc80", error.end))


def lines_in(stream: BufferedIOBase, longest: int = LONGEST_LINE) -> Iterator[str]:
    """Each line as soon as it has arrived. One that is over `longest` is cut just beyond it."""
    chunk = stream.read1(_CHUNK)
    while 0 < len(chunk) < 4 and chunk[0] > 0xEE and (more := stream.read1(_CHUNK)):
        chunk += more  # Wait for all of a byte-order mark.
    if chunk.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise CompanionError(f"Its encoding is UTF-32: {_ENCODINGS}")
    utf16 = chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    decoder = codecs.getincrementaldecoder("utf-16" if utf16 else "utf-8-sig")("companion.mark")
    line, after_return, skipping = "", False, False
    while True:
        text = decoder.decode(chunk, final=not chunk)
        if text:
            text, after_return = (
                text.removeprefix("\n") if after_return else text,
                text.endswith("\r"),
            )
        *ended, rest = re.split(r"\r\n|\r|\n", text)
        for end in ended:
            if not skipping:
                yield (line + end)[: longest + 1]
            line, skipping = "", False
        line += "" if skipping else rest
        if len(line) > longest or (line and not chunk):
            yield line[: longest + 1]
            line, skipping = "", True
        if not chunk:
            return
        chunk = stream.read1(_CHUNK)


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
    """`line`, unless it is not text, or shows that the file is of another kind."""
    for start, kind in _NOT_SCRIPTS.items():
        if line[: len(start)].lower() == start.lower():
            raise Refusal(f"This is {kind}")
    return decoded(line)


def decoded(line: str) -> str:
    """`line`, unless its bytes were not text in an encoding that is read here."""
    if _UNDECODED.search(line):
        raise Refusal(f"The line is in another encoding, or is not text: {_ENCODINGS}")
    return line
