"""What is settled when a match begins, and how a house rule is declared."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec import Struct

from companion.engine.rules.game import Illegal
from companion.engine.rules.sides import Sides
from companion.text import listed
from events.frozen import Frozen, Text


class Option(Struct, frozen=True):
    """`values` lists the choices, default first, or is a range. With neither, it is a name."""

    key: str
    title: str
    values: tuple[str, ...] | tuple[int, ...] | range
    help: str
    # What each choice means, in the order of `values`.
    meanings: tuple[str, ...] = ()
    # Whether most tables touch it, so that a form shows it at once.
    common: bool = False
    # Whether that name is the game's own, and not a player's.
    names_game: bool = False
    # Whether it may also be a tuple with a number for each side, typed as `150/400`.
    per_side: bool = False

    @property
    def names_player(self) -> bool:
        return not self.values and not self.names_game

    @property
    def accepted(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]} to {self.values[-1]}"
        return listed(self.values, "or") or ("a player's name" if self.names_player else "any name")

    def meaning(self, value: object) -> str:
        return dict(zip(self.values, self.meanings, strict=False)).get(value, "")


def value_text(value: object) -> str:
    """An option's value as it is typed."""
    return "/".join(map(str, value)) if isinstance(value, tuple) else str(value)


def check_options(declared: Iterable[Option], chosen: object, sides: int) -> None:
    for option in declared:
        value = getattr(chosen, option.key)
        each = value if isinstance(value, tuple) else (value,) * sides
        if len(each) != sides:
            raise Illegal(
                f"{option.key}= has {len(each)} figures, and there are {sides} sides: "
                "give one for each in seat order, or one for all"
            )
        if option.values and value is not None and any(one not in option.values for one in each):
            raise Illegal(f"{option.key} takes {option.accepted}")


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
