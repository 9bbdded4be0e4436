"""The command that answers questions."""

from typing import ClassVar

from msgspec import Struct

from companion.engine.input.interpreter import Interpreter
from companion.engine.input.items import Choice, Item, Number, TypedWord
from companion.engine.parsing import names
from companion.engine.parsing.words import Words, ascii_digits
from companion.engine.replay.entry import Scope
from companion.engine.replay.snapshot import Projector
from companion.text import fold


class Input(Struct, frozen=True):
    """Items to give, in order. Applying it works out the `Answers` to store."""

    items: tuple[Item, ...]
    # The command words, which are never short for a name at the start of a line.
    commands: tuple[str, ...] = ()
    # Whether to take it word for word: no routine is followed, and the hand is not played.
    exact: bool = False

    scope: ClassVar[Scope] = Scope.QUESTION

    @staticmethod
    def of(*given: int | str | Item) -> "Input":
        """Faces, offer ids and other items, in order."""
        return Input(tuple(map(_item, given)))

    def apply(self, projector: Projector) -> None:
        projector.running()
        reader = projector.spec.interpreter or Interpreter
        projector.entry = reader(self.items, projector, self.commands, exact=self.exact).run()


def _item(given: int | str | Item) -> Item:
    if isinstance(given, int):
        return Number(str(given))
    return Choice(given) if isinstance(given, str) else given


def read_answers(words: Words, commands: tuple[str, ...] = ()) -> Input:
    """`commands` are as in `Input`."""
    items: list[Item] = []
    after_quote = False
    while word := words.take():
        if names.NUMBER.fullmatch(fold(word.raw)):
            items.append(Number(ascii_digits(word.text), word.after_bare_comma))
        elif word.text:
            whole = word.is_quoted and "+" not in word.raw
            apart = word.after_comma or after_quote or whole
            items.append(TypedWord(word.text, apart, word.after_bare_comma))
        after_quote = word.is_quoted and "+" not in word.raw
    return Input(tuple(items), commands)
