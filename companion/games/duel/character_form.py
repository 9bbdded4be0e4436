"""The form that builds a character, and the build and routine that its values stand for."""

from collections.abc import Collection, Iterable
from random import Random
from typing import Any

from companion.engine.display.form import Form, FormChoice, FormField, Values
from companion.games.duel.prose import wording
from companion.games.duel.prose.wording import SKILLED_MAGE
from companion.games.duel.rules.build import HANDICAPS, MOST_SPELLS, POINTS, Build
from companion.games.duel.rules.content.ability import Ability
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.races import RACE_NEEDS, Race
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.turn.state import Loadout

_STARTER = Build(race="elf", role="warrior", atk=3)
# By what each is like to play. Each wins about half of its duels against the Orc Warrior.
READY_MADE = {
    "adds arrows to every attack": Build(race="dwarf", role="ranger", atk=3, spells=("sheerwind",)),
    "hits hard, with little armour": Build(
        race="orc", role="warrior", atk=3, spells=("flameburst",)
    ),
    "heals, and strikes back": Build(race="elf", role="paladin", atk=3, spells=("flameburst",)),
    "knows every spell": Build(race="elf", role="wizard", atk=3),
    "hides, and slips past defences": Build(
        race="fiend", role="assassin", atk=2, spells=("flameburst", "dark-shroud")
    ),
    "calls up the dead for more damage": Build(
        race="dwarf", role="necromancer", atk=4, spells=("sheerwind",)
    ),
}
_WARNINGS = {"lich-lord": "far stronger than the others"}
_HANDICAP_HELP = f"More or fewer points than the usual {POINTS}, to even out a lopsided match."
_STATS_HELP = "Atk multiplies your d10 when you attack, and Def your d8 when you defend."
_ROUTINE_HELP = "Pick what you use every turn, in order. You then type only their dice."


def form_values(build: Build, routine: tuple[str, ...]) -> Values:
    single = {
        "race": build.race,
        "class": build.role,
        "points": build.atk,
        "handicap": build.points,
    }
    values = {key: (str(value),) for key, value in single.items()}
    return values | {"spells": build.spells, "routine": routine}


def _several(values: Values, key: str, known: Collection[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(id for id in values.get(key, ()) if id in known))


def _spells_in(values: Values, rulebook: Rulebook) -> tuple[str, ...]:
    return _several(values, "spells", rulebook.spells)[-MOST_SPELLS:]


def chosen_in(values: Values, rulebook: Rulebook) -> tuple[Loadout, tuple[str, ...]]:
    """The character and the routine, with a default for each value that is missing or unknown."""

    def one(key: str, known: Iterable[object], default: object) -> str:
        return next((id for id in values.get(key, ()) if id in map(str, known)), str(default))

    race = one("race", rulebook.races, _STARTER.race)
    role = "" if rulebook.races[race].classless else one("class", rulebook.classes, _STARTER.role)
    points = int(one("handicap", HANDICAPS, POINTS))
    atk = min(points, int(one("points", range(HANDICAPS.stop), _STARTER.atk)))
    knows_all = role and rulebook.classes[role].all_spells
    spells = () if knows_all else _spells_in(values, rulebook)
    loadout = rulebook.loadout(Build(race=race, role=role, atk=atk, spells=spells, points=points))
    return loadout, _several(values, "routine", loadout.abilities)


def character_form(values: Values, rulebook: Rulebook) -> Form:
    loadout, routine = chosen_in(values, rulebook)
    build, known = loadout.build, loadout.abilities
    # The picks outlast a look at a class that knows every spell.
    chosen = {**form_values(build, routine), "spells": _spells_in(values, rulebook)}
    all_spells = loadout.role.all_spells

    def field(
        key: str, label: str, kind: Any, choices: Iterable[FormChoice], **rest: Any
    ) -> FormField:
        return FormField(key, label, kind, tuple(choices), chosen[key], **rest)

    splits = (
        FormChoice(str(n), f"Atk {n}, Def {build.points - n}", help=(_STATS_HELP,))
        for n in range(build.points + 1)
    )
    totals = (
        FormChoice(str(n), f"{n} in all (usual)" if n == POINTS else f"{n} in all")
        for n in HANDICAPS
    )
    roles = (_role(role, rulebook) for role in rulebook.classes.values())
    spells, abilities = map(_ability, rulebook.spells.values()), map(_ability, known.values())
    fields = (
        field("points", "Points", "menu", splits, help="before the race's bonus"),
        field("handicap", "Handicap", "menu", totals, help=_HANDICAP_HELP, for_gm=True),
        field("race", "Race", "list", (_race(one, rulebook) for one in rulebook.races.values())),
        field("class", "Class", "list", roles, enabled=bool(build.role)),
        field(
            "spells",
            "Spells (up to 2)",
            "ticks",
            spells,
            most=MOST_SPELLS,
            enabled=not all_spells,
            all_given=all_spells,
        ),
        field(
            "routine",
            "Routine (optional)",
            "order",
            abilities,
            most=len(known),
            help=_ROUTINE_HELP,
            enabled=bool(known),
        ),
    )
    return Form(fields, wording.loadout_name(loadout), wording.loadout_text(loadout))


def surprise(rng: Random, rulebook: Rulebook) -> Values:
    """A character picked by chance, without the choices that carry a warning."""
    roles = [role.id for role in rulebook.classes.values() if not _role(role, rulebook).warning]
    race = rng.choice(list(rulebook.races.values()))
    # With less than 2 Atk a character can hardly hurt anyone.
    least = min(POINTS, max(2, 2 - race.atk))
    values: Values = {
        "race": (race.id,),
        "class": (rng.choice(roles),),
        "points": (str(rng.randint(least, max(least, POINTS - 1))),),
        "spells": tuple(rng.sample(list(rulebook.spells), MOST_SPELLS)),
    }
    return character_form(values, rulebook).values


def _race(race: Race, rulebook: Rulebook) -> FormChoice:
    gist = f"{RACE_NEEDS}+ on d12: {race.boon}" if race.rolls else wording.race_help(race)
    skills = [text for id in race.skills for text in _ability(rulebook.abilities[id]).help]
    counted = " (already counted in the totals)" if race.atk or race.defence else ""
    bonus = f"{race.name}: {wording.race_help(race)}{counted}"
    return FormChoice(race.id, race.name, gist, (bonus, *skills))


def _role(role: CharacterClass, rulebook: Rulebook) -> FormChoice:
    told = [text for id in role.skills for text in _ability(rulebook.abilities[id]).help]
    told += [f"Skilled Mage: {SKILLED_MAGE}"] if role.skilled_mage else []
    told += ["Spells: knows them all."] if role.all_spells else []
    is_published = not rulebook.homebrew & {role.id, *role.skills}
    warning = _WARNINGS.get(role.id, "") if is_published else ""
    return FormChoice(role.id, role.name, "wins most" if warning else "", tuple(told), warning)


def _ability(ability: Ability) -> FormChoice:
    name = f"{ability.name} (spell)" if ability.spell else ability.name
    return FormChoice(ability.id, ability.name, "", (f"{name}: {wording.ability_help(ability)}",))
