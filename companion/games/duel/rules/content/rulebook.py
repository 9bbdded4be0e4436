"""The races, classes and abilities that a match is played with."""

from collections.abc import Iterable

from companion.engine.rules.game import Illegal
from companion.games.duel.rules.build import HANDICAPS, MOST_SPELLS, Build
from companion.games.duel.rules.content.ability import (
    ATTACK,
    DEFEND,
    PREPARE,
    REACT,
    Ability,
    Unavailable,
)
from companion.games.duel.rules.content.classes import CLASSES, CharacterClass
from companion.games.duel.rules.content.definitions import Definition
from companion.games.duel.rules.content.races import RACES, Race
from companion.games.duel.rules.content.skills import SKILLS
from companion.games.duel.rules.content.spells import SPELLS
from companion.games.duel.rules.turn.state import Loadout
from companion.text import article, count, listed, sentence

_NO_CLASS = CharacterClass("")
_PHASES = (ATTACK, DEFEND, REACT, PREPARE)


class Rulebook:
    """Never changed once it is made. Each match carries its own."""

    def __init__(
        self,
        races: Iterable[Race],
        classes: Iterable[CharacterClass],
        abilities: Iterable[Ability],
        definitions: tuple[Definition, ...] = (),
    ) -> None:
        self.races = {race.id: race for race in races}
        self.classes = {role.id: role for role in classes}
        self.abilities = {ability.id: ability for ability in abilities}
        self.spells = {id: ability for id, ability in self.abilities.items() if ability.spell}
        # What the table has defined, and its ids.
        self.definitions = definitions
        self.homebrew = frozenset(definition.id for definition in definitions)
        self._loadouts: dict[Build, Loadout] = {}

    def loadout(self, build: Build) -> Loadout:
        """What a build has to play with. Raises `Illegal` if the rules do not allow it."""
        if build not in self._loadouts:
            self._loadouts[build] = self._work_out(build)
        return self._loadouts[build]

    def _work_out(self, build: Build) -> Loadout:
        race = self.races.get(build.race)
        role = self.classes.get(build.role) if build.role else _NO_CLASS
        if race is None or role is None or not set(build.spells) <= self.spells.keys():
            raise Illegal(
                "The character needs something unknown, or defined after this match began"
            )
        self._check(build, race, role)
        ids = (*(self.spells if role.all_spells else build.spells), *role.skills, *race.skills)
        known = [self.abilities[id] for id in dict.fromkeys(ids)]
        return Loadout(
            build=build,
            race=race,
            role=role,
            atk=max(0, build.atk + race.atk),
            defence=max(0, build.defence + race.defence),
            abilities={ability.id: ability for ability in known},
            by_phase={phase: tuple(a for a in known if phase in a.phases) for phase in _PHASES},
            rules_out={ability.id: _ruled_out_by(ability, known) for ability in known},
        )

    def _check(self, build: Build, race: Race, role: CharacterClass) -> None:
        if race.classless and build.role:
            raise Illegal(f"{sentence(article(race.name))} has no class: leave out {build.role}")
        if not race.classless and not build.role:
            classes = listed(self.classes, "or")
            raise Illegal(f"{sentence(article(race.name))} needs a class: {classes}")
        if build.points not in HANDICAPS:
            raise Illegal(f"points takes {HANDICAPS[0]} to {HANDICAPS[-1]}")
        if not 0 <= build.atk <= build.points:
            raise Illegal(
                f"Atk and Def share {count(build.points, 'point')}: each takes 0 to {build.points}"
            )
        if len(set(build.spells)) < len(build.spells):
            raise Illegal("The two spells must be different")
        if len(build.spells) > MOST_SPELLS:
            hint = (
                f": a {role.name} knows them all, so leave spells= out" if role.all_spells else ""
            )
            raise Illegal(f"A character picks at most two spells, not {len(build.spells)}{hint}")


def _ruled_out_by(tried: Ability, known: list[Ability]) -> dict[str, Unavailable]:
    spells = {other.id: Unavailable.CAST for other in known if other.spell and tried.spell}
    return spells | {tried.id: Unavailable.USED}


# The published content, by rules version. A match is always replayed under the one that it names,
# so a change that could alter an old result goes into a new version, and the old one stays.
PUBLISHED = {1: Rulebook(RACES.values(), CLASSES, (*SPELLS, *SKILLS))}
