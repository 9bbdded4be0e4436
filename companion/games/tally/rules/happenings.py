"""What a score sheet reports."""

from msgspec import Struct


class RoundBegan(Struct, frozen=True):
    number: int


class Scored(Struct, frozen=True):
    side: str
    points: int
    total: int


class Blanked(Struct, frozen=True):
    """The sides that `next` has given nothing."""

    sides: tuple[str, ...]


class RoundEnded(Struct, frozen=True):
    totals: dict[str, int]


class TotalAdjusted(Struct, frozen=True):
    side: str
    before: int
    after: int


class Withdrew(Struct, frozen=True):
    side: str
    # The one side that is still playing, if there is only one.
    alone: str


class Admitted(Struct, frozen=True):
    player: str
    round: int


TallyHappening = RoundBegan | Scored | Blanked | RoundEnded | TotalAdjusted | Withdrew | Admitted
