"""What a game tells the forecast."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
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

    @abstractmethod
    def choose(self, game: Any, question: Question) -> str:
        """The offer that a sensible player picks, or nothing to roll the question's dice."""

    def handicap(self, changes: Mapping[str, int]) -> Handicap | None:
        """The line-up with each of those sides given that many more points, if the rules allow."""
        return None

    def winners(self, game: Game[Any]) -> tuple[str, ...] | None:
        """After a turn: who has won this play, or None if it goes on."""
        return game.winners if game.over else None
