"""A character's build, and what follows from it."""

from dataclasses import dataclass

from msgspec import Struct

from companion.games.duel.rules.ability import Ability, CharacterClass
from companion.games.duel.rules.races import Race

POINTS = 5
HANDICAPS = range(1, 11)
MOST_SPELLS = 2


@dataclass(frozen=True, slots=True)
class Build:
    """A player's choices, by id. Its fields are part of the file format."""

    race: str
    # Empty for a race that has no class.
    role: str
    atk: int
    spells: tuple[str, ...] = ()
    # Other than the usual number is a handicap.
    points: int = POINTS

    @property
    def defence(self) -> int:
        return self.points - self.atk


class Loadout(Struct, frozen=True):
    """A legal build, worked out once."""

    build: Build
    race: Race
    role: CharacterClass
    atk: int
    defence: int
    abilities: dict[str, Ability]
    by_phase: dict[str, tuple[Ability, ...]]
