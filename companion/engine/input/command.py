"""The command that answers questions."""

from typing import ClassVar

from msgspec import Struct

from companion.engine.input.interpreter import Interpreter
from companion.engine.input.items import Choice, Item, Number
from companion.engine.replay.entry import Scope
from companion.engine.replay.snapshot import Projector


class Input(Struct, frozen=True):
    """Items to give, in order. Applying it works out the `Answers` to store."""

    items: tuple[Item, ...]
    # The command words, which a mistyped first word may have been meant for.
    commands: tuple[str, ...] = ()
    # Whether to take it word for word: no routine is followed, and the hand is not played.
    exact: bool = False

    scope: ClassVar[Scope] = Scope.QUESTION

    @staticmethod
    def of(*given: int | str | Item) -> "Input":
        """Faces, offer ids and other items, in order."""
        return Input(tuple(map(_item, given)))

    def apply(self, projector: Projector) -> None:
        interpreter = Interpreter(self.items, projector, self.commands, exact=self.exact)
        projector.entry = interpreter.run()


def _item(given: int | str | Item) -> Item:
    if isinstance(given, int):
        return Number(str(given))
    return Choice(given) if isinstance(given, str) else given
