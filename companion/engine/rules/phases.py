"""What the engine needs to know of a game whose turns have several phases and players."""

from abc import ABC, abstractmethod

from msgspec import Struct

from companion.engine.rules.question import Faces, Question

# A part of a turn: the player whose it is, and which of theirs.
Stage = tuple[str, int] | None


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


class Phases(ABC):
    """A view of the turn under way. A game in which one player just rolls has no need of it."""

    @abstractmethod
    def lead(self) -> str:
        """The player whom a `turn` ruling would have to name to bring this turn about."""

    @abstractmethod
    def picks(self) -> tuple[tuple[str, str], ...]:
        """Who the turn is against, as the key and answer of each pick, even if it was not asked."""

    @abstractmethod
    def attack(self) -> Stage:
        """The attack under way, if there is one."""

    @abstractmethod
    def stage(self, question: Question) -> Stage:
        """The part of the turn that a question belongs to. A resumed answer stays with its own."""

    @abstractmethod
    def rolls_along(self, question: Question, player: str) -> bool:
        """Whether `player`, who is not being asked, is rolling the same size of die meanwhile."""

    @abstractmethod
    def early_dice(self, question: Question) -> list[EarlyDie]:
        """What others may roll while this question is asked, each player's main die first."""

    @abstractmethod
    def usable(self, player: str) -> tuple[str, ...]:
        """The player's abilities that belong to their part in this turn."""

    @abstractmethod
    def first_dice(self, offer: str) -> Faces:
        """The dice that are asked for straight after an offer is picked."""

    @abstractmethod
    def used_in_phase(self) -> tuple[str, ...]:
        """The abilities that have been used so far in the phase under way."""

    @abstractmethod
    def why_unused(self, player: str, ability: str) -> str:
        """Once the turn is over, why an ability that was called early was never on offer."""
