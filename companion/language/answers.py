"""Reads a line of answers into input for the rules."""

from companion.engine.input.command import Input
from companion.engine.input.items import Item, Number, TypedWord
from companion.engine.parsing import names
from companion.engine.parsing.words import Words, ascii_digits
from companion.engine.replay.entry import Syntax, Usage
from companion.engine.replay.snapshot import Snapshot
from companion.text import fold

EXACTLY = Usage(
    "exactly ANSWER...",
    "Answers taken word for word: no routine, and a held die is used only by: held FACE",
    "exactly 7",
)


def read_answers(words: Words, commands: tuple[str, ...]) -> Input:
    """`commands` are suggested if the first word turns out to fit nothing."""
    items: list[Item] = []
    after_quote = False
    while word := words.take():
        if names.NUMBER.fullmatch(fold(word.raw)):
            items.append(Number(ascii_digits(word.text)))
        elif word.text:
            whole = word.is_quoted and "+" not in word.raw
            items.append(TypedWord(word.text, apart=word.after_comma or after_quote or whole))
        after_quote = word.is_quoted and "+" not in word.raw
    return Input(tuple(items), commands)


def _read_exactly(words: Words, _: Snapshot) -> Input:
    return Input(read_answers(words, ()).items, exact=True)


SYNTAXES = (Syntax(EXACTLY, _read_exactly),)
