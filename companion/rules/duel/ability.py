"""How a spell, a skill and a class are declared."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from companion.rules.duel.options import DuelOptions
from companion.rules.match import Faces

if TYPE_CHECKING:
    from companion.rules.duel.state import Fighter, Turn
    from companion.rules.duel.use import Use

# The phases, named for the questions that offer their abilities.
ATTACK, DEFEND, REACT, PREPARE = "attack", "defend", "react", "prepare"


class Bar(Enum):
    """The general reasons for an ability not being available."""

    UNKNOWN = auto()
    PHASE = auto()
    RESTING = auto()
    DISPELLED = auto()
    SHROUDED = auto()
    USED = auto()
    CAST = auto()
    ONE_SKILL = auto()


class Waiting(NamedTuple):
    ready: int


class Requirement(NamedTuple):
    """An ability's own condition; `unmet` is the reason shown while it does not hold."""

    unmet: str
    holds: Callable[["Turn", "Fighter"], bool]


Reason = Bar | Waiting | Requirement


class Ability(NamedTuple):
    id: str
    name: str
    phases: tuple[str, ...]
    # One tuple of dice for each question that it asks.
    throws: tuple[Faces, ...]
    # What it gives: in two or three words for an offer, and in one line for the help.
    gist: str
    help: str | Callable[[DuelOptions], str]
    effect: Callable[["Use"], None]
    # The least face on which it works, or a test of all its faces.
    needs: int = 0
    test: Callable[[Faces], bool] | None = None
    # The dice are thrown again until this holds.
    until: Callable[[Faces], bool] | None = None
    on_failure: Callable[["Use"], None] | None = None
    requires: Requirement | None = None
    # Whether the user may turn it down after seeing the roll.
    confirm: bool = False
    # Whether it is a reaction that could bring its side back from 0 HP.
    saves: bool = False
    # Whether its last die is the foe's.
    opposed: bool = False
    spell: bool = False

    def works(self, faces: Faces) -> bool:
        if self.test:
            return self.test(faces)
        return not self.needs or faces[0] >= self.needs

    def could_be_better(self, faces: Faces) -> bool:
        """Whether a Skilled Mage is offered a second roll."""
        return not self.works(faces) if self.needs else faces[0] < self.throws[0][0]


class CharacterClass(NamedTuple):
    id: str
    skills: tuple[Ability, ...] = ()
    all_spells: bool = False
    skilled_mage: bool = False

    @property
    def name(self) -> str:
        return self.id.replace("-", " ").title()
