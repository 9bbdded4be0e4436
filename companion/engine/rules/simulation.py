"""What a game tells the forecast."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct

from companion.engine.rules.game import Game
from companion.engine.rules.match import TurnCheckpoint
from companion.engine.rules.question import Question


class Handicap(Struct, frozen=True):
    # By player id: the words that would make it, as they are typed.
    changes: dict[str, str]
    simulation: "Simulation"


class Simulation(ABC):
    """Simple players, who play on from `checkpoint`. Their rolls are never stored."""

    # About how long a table takes over a turn, or 0 if the game does not say.
    turn_seconds = 0.0

    def __init__(
        self,
        checkpoint: TurnCheckpoint[Any],
        *,
        whole_match: bool,
        live: bool,
        most_turns: int | None = None,
    ) -> None:
        self.checkpoint = checkpoint
        # Whether it plays a line-up from the start, or only the rest of the game in hand.
        self.whole_match = whole_match
        # Whether it tells anything about the match as it now stands.
        self.live = live
        # A play that lasts longer is a stalemate.
        self.most_turns = most_turns

    @property
    def can_be_sent(self) -> bool:
        """Whether it can be pickled for another process. A ruling in its turn cannot."""
        return not any(map(callable, self.checkpoint.inputs()))

    @abstractmethod
    def choose(self, game: Any, question: Question) -> str:
        """The offer that a sensible player picks, or nothing to roll the question's dice."""

    def handicap(self, changes: Mapping[str, int]) -> Handicap | None:
        """The line-up with each of those sides given that many more points, if the rules allow."""
        return None

    def winners(self, game: Game[Any]) -> tuple[str, ...] | None:
        """After a turn: who has won this play, or None if it goes on."""
        return game.winners if game.over else None


class Contest(ABC):
    """Tells how strong one thing is, such as a class, by playing it against others of its kind.

    It can be pickled.
    """

    def __init__(
        self, subject: str, kind: str, names: dict[str, str], published: Collection[str]
    ) -> None:
        self.subject, self.kind = subject, kind
        # By id, the name of each thing of that kind, the subject included.
        self.names = names
        self.published = published

    @abstractmethod
    def match(self, one: str, other: str, number: int) -> Simulation:
        """Two sides that differ only in that the first has `one`, and the second `other`.

        The `number` seeds all else about them, so it is the same for every pair.
        """
