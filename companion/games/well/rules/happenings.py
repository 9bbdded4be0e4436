"""What the Well reports, with its arithmetic."""

from msgspec import Struct

from companion.engine.rules.question import Faces


class GameBegan(Struct, frozen=True):
    number: int
    first: str
    seats: tuple[str, ...]
    # The owner of each face from 1 up; empty for nobody's.
    owners: tuple[str, ...]
    bought_in: tuple[str, ...]
    reseated: bool
    # Whether the game had been dealt already, before its seats changed.
    redealt: bool = False


class Thrown(Struct, frozen=True):
    thrower: str
    faces: Faces
    owners: tuple[str, ...]


class Poisoned(Struct, frozen=True):
    thrower: str
    face: int
    payer: str
    # Empty with two players, who are not asked.
    direction: str


class Payment(Struct, frozen=True):
    payer: str
    owed: int
    paid: int
    left: int


class Collected(Struct, frozen=True):
    throw: Thrown
    passed_on: tuple[Poisoned, ...]
    payments: tuple[Payment, ...]
    pot: int
    stacks: dict[str, int]


class GameWon(Struct, frozen=True):
    number: int
    throws: int
    out: tuple[str, ...]
    shares: dict[str, int]
    net: dict[str, int]


class Refunded(Struct, frozen=True):
    pot: int


class ChipsAdjusted(Struct, frozen=True):
    player: str
    before: int
    after: int


class Reseated(Struct, frozen=True):
    player: str
    joins: bool
    game: int
    # The player whom they sit after, if that was said.
    after: str = ""


class FacesChosen(Struct, frozen=True):
    player: str
    seats: tuple[str, ...]
    owners: tuple[str, ...]


WellHappening = (
    GameBegan
    | Thrown
    | Poisoned
    | Collected
    | GameWon
    | Refunded
    | ChipsAdjusted
    | Reseated
    | FacesChosen
)
