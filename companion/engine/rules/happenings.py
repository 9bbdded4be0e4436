"""What the rules report as they run. Each game adds a union of its own."""

from msgspec import Struct

from companion.engine.rules.hand import Hand


class MatchEnded(Struct, frozen=True):
    winners: tuple[str, ...]
    stopped: bool


class Abandoned(Struct, frozen=True):
    """A new match has displaced one that was unfinished."""


class Dropped(Struct, frozen=True):
    """The dice left in the hand when a turn ended."""

    dice: Hand
    # For each that waited for an ability, why that was never on offer.
    reasons: tuple[str, ...] = ()


class TurnGiven(Struct, frozen=True):
    who: str
    # Whether the turn was their side's already, and so has had its heading.
    was_due: bool = False


class TurnFilledIn(Struct, frozen=True):
    """The `TurnGiven` beside it was no ruling: a correction kept the order as it was played."""

    who: str
    # The sides that would have had a turn first, had the correction been known at the time.
    missed: tuple[str, ...]


class TurnSkipped(Struct, frozen=True):
    side: str


class Swapped(Struct, frozen=True):
    side: str
    other: str


OrderRuled = TurnGiven | TurnSkipped | Swapped
CommonHappening = MatchEnded | Abandoned | Dropped | TurnFilledIn | OrderRuled
