"""What the rules of a game must provide, as the turn driver sees them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import deepcopy
from typing import Generic, Self, TypeVar

from msgspec import Struct

from companion.engine.rules.hand import Hand, HeldDie, Stage
from companion.engine.rules.happenings import CommonHappening, MatchEnded
from companion.engine.rules.question import Question
from companion.engine.rules.sides import members_of

_FIXED_ORDER = "This game's order of play cannot be changed"
# A game's own union of happenings.
H = TypeVar("H")


class Illegal(Exception):
    """The rules do not allow it. Each `{}` in the cause stands for one of `players`."""

    def __init__(self, cause: str, *players: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.players = players


class Place(Struct, frozen=True):
    """Where a question stands in a turn of several parts. A correction keeps its answer there."""

    # The player whom a `turn` ruling would have to name to bring this turn about.
    lead: str = ""
    # Who the turn is against, as the key and answer of each pick, even if it was not asked.
    picks: tuple[tuple[str, str], ...] = ()
    stage: Stage = None


class Game(ABC, Generic[H]):
    """The state that outlives a turn. Players appear in it by id, never by name.

    The methods that return a bool are rulings. They return whether they have ended the turn.
    """

    def __init__(self, turn: int = 0) -> None:
        self.turn = turn
        self.over = self.stopped = False
        self.winners: tuple[str, ...] = ()
        self.happenings: list[H | CommonHappening] = []

    def finish(self, winners: tuple[str, ...], *, stopped: bool = False) -> None:
        self.over, self.winners, self.stopped = True, winners, stopped
        self.happenings.append(MatchEnded(winners, stopped))

    def copy(self) -> Self:
        """An independent copy, with no happenings. It is only ever made between turns."""
        return deepcopy(self, {id(self.happenings): []})

    @abstractmethod
    async def play_turn(self) -> None:
        """Play one turn, awaiting a `Question` for everything that the table must say."""

    @abstractmethod
    def figures(self) -> dict[str, int]:
        """The score as it is shown, by side in seat order."""

    @abstractmethod
    def receipt(self) -> str:
        """The figures as they stand, in a form that is stored and must never change."""

    def sides_in_play(self) -> tuple[str, ...]:
        """The sides that a ruling may name."""
        return tuple(self.figures())

    def sides_for_rematch(self) -> tuple[str, ...]:
        """The sides that a rematch would seat."""
        return tuple(self.figures())

    def side_in_turn(self) -> str:
        """The side whose turn it is, or nothing if it is nobody's."""
        return ""

    def players(self) -> list[str]:
        """The members of `sides_in_play`."""
        return [player for side in self.sides_in_play() for player in members_of(side)]

    def place_of(self, question: Question) -> Place:
        return Place()

    def check_held(self, die: HeldDie, earlier: Hand) -> None:
        """Raise `Illegal` if this turn can have no use for the die, after those held `earlier`."""

    def holds_back(self, question: Question, others: Hand) -> bool:
        """Whether the question's held die must wait, because an offer could use another first."""
        return False

    def why_unused(self, die: HeldDie) -> str:
        """Once the turn is over, why a held die was never used, if that needs saying."""
        return ""

    def stop(self) -> bool:
        """End the match where it stands."""
        self.finish((), stopped=True)
        return True

    def adjust(self, who: str, change: Callable[[int], int]) -> bool:
        """Replace the figure shown for `who` with what `change` makes of it."""
        raise Illegal("This game's score cannot be adjusted")

    def concede(self, who: str) -> bool:
        raise Illegal("Nobody concedes in this game: use leave, or end")

    def leave(self, who: str) -> bool:
        raise Illegal("Nobody leaves this game: use concede, or end")

    def give_turn(self, who: str) -> bool:
        raise Illegal(_FIXED_ORDER)

    def skip(self) -> bool:
        raise Illegal(_FIXED_ORDER)

    def swap(self, who: str, other: str) -> bool:
        raise Illegal(_FIXED_ORDER)
