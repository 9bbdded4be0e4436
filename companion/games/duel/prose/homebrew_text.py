"""Definitions as `define` lines, and anything in a rulebook in a sentence."""

from companion.engine.display.styled import Prose, strong
from companion.engine.replay.entry import spelled
from companion.games.duel.prose.wording import ability_help, race_help
from companion.games.duel.rules.content.definitions import (
    ClassDefinition,
    Definition,
    RaceDefinition,
)
from companion.games.duel.rules.content.homebrew import kind_of
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.text import listed


def define_line(definition: Definition) -> str:
    keys: dict[str, object]
    if isinstance(definition, RaceDefinition):
        stats = {"atk": definition.atk, "def": definition.defence}
        keys = {key: f"{change:+}" for key, change in stats.items() if change}
        keys["class"] = "no" if definition.classless else None
    elif isinstance(definition, ClassDefinition):
        keys = {"skills": ",".join(definition.skills) or None}
        keys["spells"] = "all" if definition.all_spells else None
    else:
        keys = {"when": ",".join(definition.when), "die": definition.die or None}
        keys |= {"needs": definition.needs or None, "cost": definition.cost, **definition.amounts()}
    settings = (f"{key}={value}" for key, value in keys.items() if value is not None)
    return spelled("define", definition.kind, definition.id, *settings)


def definition_of(id: str, rulebook: Rulebook) -> Definition | None:
    """The definition that would make something in the rulebook, if the form can express it."""
    if race := rulebook.races.get(id):
        if race.feeds or race.rolls:
            return None
        return RaceDefinition(
            kind="race", id=id, atk=race.atk, defence=race.defence, classless=race.classless
        )
    if role := rulebook.classes.get(id):
        if role.skilled_mage:
            return None
        return ClassDefinition(kind="class", id=id, skills=role.skills, all_spells=role.all_spells)
    return rulebook.abilities[id].definition


def describe(id: str, rulebook: Rulebook) -> Prose:
    if race := rulebook.races.get(id):
        name, about = race.name, f"{race_help(race)}."
    elif role := rulebook.classes.get(id):
        knows = [rulebook.abilities[skill].name for skill in role.skills]
        name = role.name
        about = f"{listed([*knows, 'every spell'] if role.all_spells else knows) or 'no skills'}."
    else:
        name, about = rulebook.abilities[id].name, ability_help(rulebook.abilities[id])
    return strong(name) + f" ({kind_of(id, rulebook)}): {about}"
