"""What the engine needs to know of a game whose players have abilities."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto
from typing import Generic

from companion.engine.game import Faces
from companion.engine.log import Names
from companion.engine.match import G, Match


class Timing(Enum):
    """Whether an ability that is not on offer has been called before its time, or after it."""

    EARLY = auto()
    LATE = auto()


class Abilities(ABC, Generic[G]):
    """Players and abilities are given by id."""

    @abstractmethod
    def printed(self, game: G) -> dict[str, str]:
        """Every ability of the match, by each name that it is printed under."""

    @abstractmethod
    def name(self, game: G, ability: str) -> str:
        """Such as "Volley of Arrows"."""

    @abstractmethod
    def known(self, game: G, player: str) -> tuple[str, ...]:
        """The abilities of a player's character. A team has none."""

    @abstractmethod
    def usable(self, game: G, player: str) -> tuple[str, ...]:
        """Those that suit the player's part in this turn, whether or not they are on offer."""

    @abstractmethod
    def timing(self, match: Match[G], player: str, ability: str) -> Timing:
        """For one of `usable` that the question does not offer to that player."""

    @abstractmethod
    def dice_to_wait(self, game: G, player: str, ability: str, name: Names) -> Faces:
        """The dice that an early ability waits with, or a `Refusal` that says why it cannot."""

    @abstractmethod
    def withheld(self, match: Match[G], routine: Sequence[str]) -> list[str]:
        """Those of a routine that are for the phase being asked, but neither offered nor used."""
