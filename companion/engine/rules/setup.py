"""What is settled when a match begins."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec import Struct

from companion.engine.rules.options import Option
from companion.engine.rules.sides import Sides
from events.frozen import Frozen, Text


class MatchSetup(Frozen):
    """The stored fields of a `new` entry."""

    game: str
    # The players by name, since the entry may introduce them.
    sides: tuple[tuple[Text, ...], ...]
    builds: tuple[Any, ...]
    options: Any
    rematch: bool
    # The keys of the options given on this line, and of those kept from the last match.
    typed: tuple[Text, ...]
    kept: tuple[Text, ...]
    # The version of the rules.
    rules: int

    def values_of(self, declared: Iterable[Option], keys: Collection[str]) -> dict[str, object]:
        """The values of those of the game's options that have one of `keys`."""
        return {o.key: getattr(self.options, o.key) for o in declared if o.key in keys}


class MatchTerms(Struct, frozen=True):
    setup: MatchSetup
    # The ids of its first players.
    sides: Sides
    # Its place in the session, from 1.
    number: int
