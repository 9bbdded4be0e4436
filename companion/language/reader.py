"""Reads one line in the state of one frame."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from companion.entries import End, Entry, Note
from companion.errors import Refusal
from companion.language import answers, rulings, setup
from companion.language.commands import COMMANDS
from companion.language.words import Unexpected, Words, shortens, whole_number
from companion.projection.play import Frame
from companion.text import clip, fold, printable

LONGEST_LINE = 10_000


class Travel(NamedTuple):
    """`steps` is None for `undo turn`."""

    direction: Literal["undo", "redo"]
    steps: int | None


class Amend(NamedTuple):
    action: Literal["fix", "drop", "insert"]
    number: int
    line: str


class Help(NamedTuple):
    word: str


Said = Entry | Travel | Amend | Help


def read(line: str, frame: Frame) -> Said | None:
    """None for a blank line or a comment."""
    if len(line) > LONGEST_LINE:
        raise Refusal(f"The line is too long: the limit is {LONGEST_LINE:,} characters")
    words = Words(line)
    first = words.peek()
    if first is None:
        if line.strip().lstrip("\ufeff").lstrip()[:1] not in ("", "#"):
            raise Refusal("The line holds only separators")
        return None
    if command := _COMMANDS.get(fold(first.raw)):
        words.take()
        return command(words, frame)
    return answers.read(words, frame)


def read_entry(line: str, frame: Frame) -> Entry:
    said = read(line, frame)
    if said is None or isinstance(said, Travel | Amend | Help):
        raise Refusal("A correction takes an entry, such as a roll, a ruling or a note")
    return said


def _note(words: Words, _: Frame) -> Note:
    text = printable(words.rest())
    if not text:
        raise Refusal("The note is empty: note TEXT")
    return Note(text=text)


def _end(words: Words, _: Frame) -> End:
    words.finish("end stands alone")
    return End()


def _travel(direction: Literal["undo", "redo"], words: Words) -> Travel:
    usage, word = COMMANDS[direction].form, words.take()
    words.finish(usage)
    if word is None:
        return Travel(direction, 1)
    extra = ["turn"] if direction == "undo" else []
    if extra and word.text and shortens(word.text, "turn"):
        return Travel(direction, None)
    if steps := whole_number(word.text):
        return Travel(direction, steps)
    raise Unexpected(f"“{clip(word.text)}” is not a number of steps: {usage}", word.text, extra)


def _amend(action: Literal["fix", "drop", "insert"], words: Words) -> Amend:
    usage = COMMANDS[action].form
    typed = words.need("the entry's number", usage)
    number = whole_number(typed)
    if number is None:
        raise Refusal(f"“{clip(typed)}” is not an entry's number: {usage}")
    if action == "drop":
        words.finish(usage)
    elif words.peek() is None:
        raise Refusal(f"The line to put there is missing: {usage}")
    return Amend(action, number, words.rest())


_COMMANDS: dict[str, Callable[[Words, Frame], Said]] = {
    "new": setup.new,
    "rematch": setup.rematch,
    "character": setup.character,
    "respec": setup.respec,
    "adjust": rulings.adjust,
    "concede": rulings.concede,
    "join": rulings.join,
    "leave": rulings.leave,
    "rename": rulings.rename,
    "note": _note,
    "end": _end,
    "undo": lambda words, _: _travel("undo", words),
    "redo": lambda words, _: _travel("redo", words),
    "fix": lambda words, _: _amend("fix", words),
    "drop": lambda words, _: _amend("drop", words),
    "insert": lambda words, _: _amend("insert", words),
    "help": lambda words, _: Help(words.remark()),
}
