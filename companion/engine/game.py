"""What the rules of a game must provide, and the questions that they ask."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct

from companion.engine.happenings import CommonHappening, MatchEnded

Faces = tuple[int, ...]
Reply = Faces | str
# A part of a turn: the player whose it is, and which of theirs.
Stage = tuple[str, int] | None
PASS, UNROLLED = "pass", "unrolled"
OUT_OF_TURN = ". If it is really their turn, say: turn {0}"
_FIXED_ORDER = "This game's order of play cannot be changed"
# A game's own union of happenings.
H = TypeVar("H")


class Illegal(Exception):
    """The rules do not allow it. Each `{}` in the cause stands for one of `players`."""

    def __init__(self, cause: str, *players: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.players = players


class Question(Struct, frozen=True, gc=False):
    """Awaiting it gives the reply. A `live` one gives None after a ruling, to be asked afresh."""

    key: str
    player: str
    dice: Faces = ()
    offers: tuple[str, ...] = ()
    ability: str = ""
    live: bool = False
    # Whether the table may say that the die was not rolled.
    optional: bool = False
    # Whether play still counts as between turns once it is answered.
    preliminary: bool = False
    # The ids of the players or teams that may be picked. They are kept apart from `offers`, so
    # that a player called Pass is never taken for the word.
    picks: tuple[str, ...] = ()

    def __await__(self) -> Generator["Question", Any, Any]:
        return (yield self)

    def accepts(self, reply: Reply) -> bool:
        if isinstance(reply, str):
            unrolled = self.optional and reply == UNROLLED
            return reply in self.offers or reply in self.picks or unrolled
        # The dice of one question are all of one kind.
        return 0 < len(reply) == len(self.dice) and min(reply) > 0 and max(reply) <= self.dice[0]


class EarlyDie(Struct, frozen=True):
    """A die that a player who is not being asked will want later in the turn."""

    player: str
    sides: int
    # What it is for: in words, such as "Defence", and as the question and stage that will ask.
    purpose: str
    key: str
    stage: Stage = None
    # The ability whose first roll it is, and how many dice that takes.
    ability: str = ""
    count: int = 1
    # Whether it ends its player's phase, and with it the chance to use abilities.
    closes: bool = False


class Game(ABC, Generic[H]):
    """The state that outlives a turn. Players appear in it by id, never by name.

    The methods that return a bool are rulings. They return whether they have ended the turn.
    """

    __slots__ = ("happenings", "over", "stopped", "turn", "winners")

    def __init__(self, turn: int = 0) -> None:
        self.turn = turn
        self.over = self.stopped = False
        self.winners: tuple[str, ...] = ()
        self.happenings: list[H | CommonHappening] = []

    def blank_copy(self) -> Self:
        """A copy with only the fields of this base class filled in."""
        twin = object.__new__(type(self))
        twin.turn, twin.over, twin.winners = self.turn, self.over, self.winners
        twin.stopped, twin.happenings = self.stopped, []
        return twin

    def finish(self, winners: tuple[str, ...], *, stopped: bool = False) -> None:
        self.over, self.winners, self.stopped = True, winners, stopped
        self.happenings.append(MatchEnded(winners, stopped))

    @abstractmethod
    def copy(self) -> Self:
        """An independent copy. It is only ever made between turns."""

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
        return tuple(self.figures())

    def side_in_turn(self) -> str:
        """The side whose turn it is, or nothing if it is nobody's."""
        return ""

    def lead_in_turn(self) -> str:
        """The player whom a `turn` ruling would name, to bring this turn about."""
        return self.side_in_turn()

    def picks(self) -> tuple[tuple[str, str], ...]:
        """Once the turn has its opponent: each pick's key and answer, asked or not."""
        return ()

    def stage(self, question: Question) -> Stage:
        """The part of the turn that a question belongs to. A resumed answer stays with its own."""
        return None

    def rollers(self, question: Question) -> tuple[str, ...]:
        """Who rolls each of a question's dice."""
        return (question.player,) * len(question.dice)

    def rolls_along(self, question: Question, player: str) -> bool:
        """Whether a bare number from `player`, who is not being asked, is a die of this size."""
        return player in self.rollers(question)

    def early_dice(self, question: Question) -> list[EarlyDie]:
        """What others may roll while this question is asked, each player's main die first."""
        return []

    def check_held(self, die: int, player: str) -> None:
        """Raise `Illegal` for a die, perhaps nobody's, that plainly cannot be used in this turn."""

    def advice_for(self, player: str) -> str:
        """What to add to the refusal of an answer out of turn. `{0}` stands for the player."""
        return ""

    def first_dice(self, offer: str) -> Faces:
        """The dice that are asked for straight after an offer is picked."""
        return ()

    def first_die(self, offer: str) -> int:
        """The size of those dice, or 0."""
        return next(iter(self.first_dice(offer)), 0)

    def used_in_phase(self) -> tuple[str, ...]:
        """The offers already picked in this run of the question being asked."""
        return ()

    def stop(self) -> bool:
        """End the match where it stands."""
        self.finish((), stopped=True)
        return True

    def adjust(self, who: str, change: Callable[[int], int]) -> bool:
        """Replace the figure shown for `who` with what `change` makes of it."""
        raise Illegal("This game's score cannot be adjusted")

    def give_turn(self, who: str) -> bool:
        raise Illegal(_FIXED_ORDER)

    def skip(self) -> bool:
        raise Illegal(_FIXED_ORDER)

    def swap(self, who: str, other: str) -> bool:
        raise Illegal(_FIXED_ORDER)
