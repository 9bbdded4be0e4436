"""How a house rule is declared."""

from collections.abc import Iterable

from msgspec import Struct

from companion.engine.rules.game import Illegal
from companion.text import listed


class Option(Struct, frozen=True):
    """`values` lists the choices, default first, or is a range. With neither, it is a player."""

    key: str
    title: str
    values: tuple[str, ...] | tuple[int, ...] | range
    help: str
    # What each choice means, in the order of `values`.
    meanings: tuple[str, ...] = ()
    # Whether most tables touch it, so that a form shows it at once.
    common: bool = False

    @property
    def accepted(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]} to {self.values[-1]}"
        return listed(self.values, "or") or "a player's name"

    def meaning(self, value: object) -> str:
        return dict(zip(self.values, self.meanings, strict=False)).get(value, "")


def check_options(declared: Iterable[Option], chosen: object) -> None:
    for option in declared:
        if option.values and getattr(chosen, option.key) not in option.values:
            raise Illegal(f"{option.key} takes {option.accepted}")
