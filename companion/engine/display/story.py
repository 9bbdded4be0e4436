"""How the exported log tells a match: more briefly than the screen, with no die left out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from companion.engine.display.document import Block
from companion.engine.display.log import Names
from companion.engine.display.styled import Prose


def closed(text: Prose) -> Prose:
    """With a full stop."""
    return text if str(text).endswith(".") else text + "."


class Passage(Struct, frozen=True):
    """What one entry adds to a story."""

    # Its notes and rulings, ready to be set between the parts of the game's own telling.
    interruptions: list[Block]
    happenings: tuple[Any, ...]


class Story(ABC):
    """A game's own way of telling one match. It yields as it goes, so that nothing long is held."""

    def __init__(self, name: Names) -> None:
        self.name = name

    @abstractmethod
    def blocks(self, passages: Iterable[Passage]) -> Iterator[Block]:
        """The story of a match, given a passage for each of its entries."""
