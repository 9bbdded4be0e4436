"""Bytes become lines, from a file or from a pipe that is still open."""

import os
from io import BufferedReader, BytesIO

import pytest

from companion.errors import Refusal
from companion.language.script import lines_in, script_line


def lines(data, longest=20):
    return [script_line(line) for line in lines_in(BufferedReader(BytesIO(data)), longest)]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_marked_text_is_read_with_any_line_ending(encoding, end):
    assert lines(f"\ufeffnote Zoë{end}{end}111".encode(encoding)) == ["note Zoë", "", "111"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
def test_another_encoding_is_named_as_the_cause(encoding):
    with pytest.raises(Refusal, match="another encoding"):
        lines("note Zoë\n".encode(encoding))


def test_the_rest_of_a_long_line_is_skipped():
    assert lines(b"x" * 100 + b"\n111\n", longest=5) == ["xxxxxx", "111"]


@pytest.mark.parametrize(("sent", "line"), [(b"4\n", "4"), (b"4\r\n", "4"), (b"x" * 9, "xxxxxx")])
def test_a_pipe_is_not_waited_on_after_a_short_line_or_during_an_endless_one(sent, line):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as pipe, os.fdopen(writing, "wb", buffering=0) as sender:
        sender.write(sent)
        assert next(lines_in(pipe, longest=5)) == line
