"""What the Well reports, with its arithmetic."""

from typing import NamedTuple

from companion.rules.match import Faces


class GameBegan(NamedTuple):
    number: int
    first: str
    seats: tuple[str, ...]
    # The owner of each face from 1 up; empty for nobody's.
    owners: tuple[str, ...]
    bought_in: tuple[str, ...]
    reseated: bool
    # Whether the game had been dealt already, before its seats changed.
    redealt: bool = False


class Thrown(NamedTuple):
    thrower: str
    faces: Faces
    owners: tuple[str, ...]


class Poisoned(NamedTuple):
    thrower: str
    face: int
    payer: str
    # Empty with two players, who are not asked.
    direction: str


class Payment(NamedTuple):
    payer: str
    owed: int
    paid: int
    left: int


class Paid(NamedTuple):
    throw: Thrown
    passed_on: tuple[Poisoned, ...]
    payments: tuple[Payment, ...]
    pot: int
    stacks: dict[str, int]


class GameWon(NamedTuple):
    number: int
    throws: int
    out: tuple[str, ...]
    shares: dict[str, int]
    net: dict[str, int]


class Refunded(NamedTuple):
    pot: int


class ChipsAdjusted(NamedTuple):
    player: str
    before: int
    after: int


class Reseated(NamedTuple):
    player: str
    joins: bool
    game: int
