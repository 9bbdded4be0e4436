"""Reads one line into a command."""

import re
from collections.abc import Sequence
from functools import partial

from companion.engine.commands import Command, Correct, Help
from companion.engine.dialect import NamedCorrection, dialect_of
from companion.engine.input.command import Input, read_answers
from companion.engine.parsing.names import RESERVED
from companion.engine.parsing.words import COMMAS, Words
from companion.engine.replay.entry import Entry
from companion.engine.replay.projection import Projection, check_entry_number
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.command_words import AS_COMMAND, command_or_answers
from companion.language.history_commands import UnreadCorrection
from companion.language.named_corrections import respell_definition
from companion.language.syntax import Reading, syntaxes
from companion.text import UNPRINTABLE, clip, fold

LONGEST_LINE, LONGEST_SENTENCE = 10_000, 200
_RENAME = re.compile(r"\s*rename\s.{1,200}", re.IGNORECASE)
_EMPTY_CELLS = re.compile(rf'(?:""|[\s{COMMAS}])*+')


def read(
    line: str, projection: Projection, remarks: list[str], guests: Sequence[str] = ()
) -> Command | Help | None:
    """What `line` says at the end of the history. None for a blank line or a comment.

    What the reply should say about how it was read is added to `remarks`. The names of `guests`,
    whom no entry may have named yet, are never taken as short for a player's.
    """
    if _RENAME.fullmatch(line) and (respelling := respell_definition(line, projection)):
        return respelling
    now = projection.last.knowing(guests)
    reading = read_at(line, now, remarks)
    if isinstance(reading, NamedCorrection):
        return reading.find(projection)
    if isinstance(reading, Input):
        reading = dialect_of(now).read(reading, now, projection, remarks)
    if isinstance(reading, Input) and now is not projection.last:
        now.after(reading)  # Answers are read by playing them.
    if not isinstance(reading, UnreadCorrection):
        return reading
    action, number, rest = reading.action, reading.number, reading.line
    check_entry_number(number, len(projection))
    before = projection.at(number - 1).knowing(guests)
    return Correct(action, number, None if action == "drop" else read_entry(rest, before, remarks))


def read_entry(line: str, snapshot: Snapshot, remarks: list[str] | None = None) -> Entry | Input:
    """What `line` says just after `snapshot`. It must be something that makes an entry."""
    reading = read_at(line, snapshot, remarks)
    if not isinstance(reading, Entry | Input):
        raise Refusal("A correction takes an entry, such as a roll, a ruling or a note")
    return reading


def read_at(line: str, snapshot: Snapshot, remarks: list[str] | None = None) -> Reading | None:
    """Like `read`, but from one snapshot, so a correction's own line is left unread."""
    if len(line) > LONGEST_LINE:
        raise Refusal(f"The line is too long: the limit is {LONGEST_LINE:,} characters")
    words, known = Words(line, remarks), syntaxes(snapshot)
    first = words.peek()
    if first is None or _EMPTY_CELLS.fullmatch(line):
        return None
    if UNPRINTABLE.search(first.text):
        raise Refusal(f"“{clip(first.text)}” holds a control character, such as a colour code")
    # A spreadsheet may quote every cell, and no name can be one of the reserved words.
    word = fold(first.text) if fold(first.text) in RESERVED else fold(first.raw)
    word = "help" if word == "?" else word
    if syntax := known.get(word.removeprefix(AS_COMMAND)):
        words.take()
        if word in RESERVED or word.startswith(AS_COMMAND) or not snapshot.running:
            return syntax.read(words, snapshot)
        return command_or_answers(line, partial(syntax.read, words, snapshot), snapshot)
    return read_answers(words, tuple(known))
