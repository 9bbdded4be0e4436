"""Answers as they are given, before the rules have said which question each is for."""

from typing import ClassVar

from msgspec import Struct

from companion.engine.entry import Scope
from companion.engine.snapshot import Projector


class Number(Struct, frozen=True):
    """A face, or several run together, as digits. It is text so that a refusal can quote it."""

    digits: str


class Labelled(Struct, frozen=True):
    """A face with the size of its die, which may be given before its question."""

    die: int
    digits: str


class Speaker(Struct, frozen=True):
    """Says, by id, whose the items after it are."""

    player: str


class Dash(Struct, frozen=True):
    """Leaves an optional die unrolled, or passes over the next ability of a routine."""


class Choice(Struct, frozen=True):
    """An offer picked by its id, as with a click."""

    id: str


class Typed(Struct, frozen=True):
    """A typed word. It may be shortened, and may turn out to be any of the items above."""

    text: str
    # Whether a comma or a quote parts it from the word before, so that they cannot be one name.
    apart: bool = False


Item = Number | Labelled | Speaker | Dash | Choice | Typed


class Input(Struct, frozen=True):
    """The command that answers questions. Applying it works out the `Answers` to store."""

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
        # Imported here because it needs `Input` itself.
        from companion.engine.answering import Answering

        projector.entry = Answering(self, projector).run()


def _item(given: int | str | Item) -> Item:
    if isinstance(given, int):
        return Number(str(given))
    return Choice(given) if isinstance(given, str) else given
