"""Plays a class, a race, a spell or a skill against each other one, with all else equal."""

from functools import cached_property, lru_cache
from random import Random

from companion.engine.rules.simulation import Contest, Simulation
from companion.games.duel.party import Party
from companion.games.duel.rules.build import MOST_SPELLS, POINTS, Build
from companion.games.duel.rules.content.ability import Ability
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.definitions import ClassDefinition
from companion.games.duel.rules.content.homebrew import kind_of
from companion.games.duel.rules.content.races import Race
from companion.games.duel.rules.content.rulebook import PUBLISHED, Rulebook
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.simulation import DuelSimulation, DuelTerms

# It would decide a duel whatever else the two had.
_LOPSIDED_CLASS = "lich-lord"


def things_of(kind: str, rulebook: Rulebook) -> dict[str, str]:
    """The name of each race, class, spell or skill, by id."""
    every: dict[str, Race | CharacterClass | Ability] = {
        **rulebook.races,
        **rulebook.classes,
        **rulebook.abilities,
    }
    return {id: thing.name for id, thing in every.items() if kind_of(id, rulebook) == kind}


def _class_with(skill: str) -> str:
    """No typed identifier has a space, so this is nobody's class."""
    return f"only {skill}"


class DuelContest(Contest):
    def __init__(self, subject: str, party: Party, options: DuelOptions) -> None:
        rulebook, self._rules = party.rulebook(), max(PUBLISHED)
        kind = kind_of(subject, rulebook)
        published = list(things_of(kind, PUBLISHED[self._rules]))
        super().__init__(subject, kind, things_of(kind, rulebook), published)
        # A skill is tried in a class that has nothing else.
        bare = (
            ClassDefinition(kind="class", id=_class_with(id), skills=(id,))
            for id in (self.names if kind == "skill" else ())
        )
        self._options, self._definitions = options, (*party.definitions, *bare)

    @cached_property
    def _rulebook(self) -> Rulebook:
        return Party(definitions=self._definitions).rulebook(self._rules)

    def __getstate__(self) -> dict[str, object]:
        """A rulebook holds functions, which cannot be pickled."""
        return {key: value for key, value in vars(self).items() if key != "_rulebook"}

    def match(self, one: str, other: str, number: int) -> Simulation:
        base = _common_build(self._rules, number, picks_spells=self.kind == "spell")
        builds = (self._with(one, base), self._with(other, base))
        terms = DuelTerms(
            (("one",), ("other",)), builds, self._options, self._rules, self._definitions
        )
        return DuelSimulation(terms, self._rulebook)

    def _with(self, id: str, base: Build) -> Build:
        changes: dict[str, object]
        if self.kind == "race":
            changes = {"race": id, "role": "" if self._rulebook.races[id].classless else base.role}
        elif self.kind == "spell":
            changes = {"spells": (id,)}
        else:
            changes = {"role": id if self.kind == "class" else _class_with(id)}
        return base.model_copy(update=changes)


@lru_cache(maxsize=2048)
def _common_build(rules: int, number: int, *, picks_spells: bool) -> Build:
    """A published race and class, Atk 1 to 5, and two spells. With `picks_spells`, no Wizard."""
    rng, book = Random(number), PUBLISHED[rules]
    roles = [
        id
        for id, role in book.classes.items()
        if id != _LOPSIDED_CLASS and not (picks_spells and role.all_spells)
    ]
    return Build(
        race=rng.choice([id for id, race in book.races.items() if not race.classless]),
        atk=rng.randint(1, POINTS),
        spells=tuple(rng.sample(list(book.spells), MOST_SPELLS)),
        role=rng.choice(roles),
    )
