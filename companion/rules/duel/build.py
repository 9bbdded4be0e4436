"""A character's build, and what follows from it."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from companion.rules.duel.ability import ATTACK, DEFEND, PREPARE, REACT, Ability, CharacterClass
from companion.rules.duel.classes import CLASSES, SKILLS
from companion.rules.duel.races import RACES, Race
from companion.rules.duel.spells import SPELLS
from companion.rules.match import Illegal
from companion.text import article, listed, sentence

POINTS = 5
MOST_SPELLS = 2
ABILITIES = SPELLS | SKILLS
_NO_CLASS = CharacterClass("")


@dataclass(frozen=True, slots=True)
class Build:
    race: str
    # Empty for a race that has no class.
    role: str
    atk: int
    spells: tuple[str, ...] = ()

    @property
    def defence(self) -> int:
        return POINTS - self.atk


class Kit(NamedTuple):
    """A legal build, worked out once."""

    build: Build
    race: Race
    role: CharacterClass
    atk: int
    defence: int
    abilities: dict[str, Ability]
    by_phase: dict[str, tuple[Ability, ...]]


@cache
def kit_of(build: Build) -> Kit:
    """Raises `Illegal` for a build that the rules do not allow."""
    race, role = RACES.get(build.race), CLASSES.get(build.role) if build.role else _NO_CLASS
    if race is None or role is None or not set(build.spells) <= set(SPELLS):
        raise Illegal("The build has an unknown race, class or spell")
    if race.classless and build.role:
        raise Illegal(f"A {race.name} has no class: leave out {build.role}")
    if not race.classless and not build.role:
        raise Illegal(f"{sentence(article(race.name))} needs a class: {listed(CLASSES, 'or')}")
    if not 0 <= build.atk <= POINTS:
        raise Illegal(f"Atk and Def share {POINTS} points: each takes 0 to {POINTS}")
    if len(set(build.spells)) < len(build.spells):
        raise Illegal("The two spells must be different")
    if len(build.spells) > MOST_SPELLS:
        hint = f": a {role.name} knows them all, so leave spells= out" if role.all_spells else ""
        raise Illegal(f"A character picks at most two spells, not {len(build.spells)}{hint}")
    known = [SPELLS[spell] for spell in (SPELLS if role.all_spells else build.spells)]
    known += role.skills
    return Kit(
        build,
        race,
        role,
        max(0, build.atk + race.atk),
        max(0, build.defence + race.defence),
        {ability.id: ability for ability in known},
        {p: tuple(a for a in known if p in a.phases) for p in (ATTACK, DEFEND, REACT, PREPARE)},
    )
