"""Definitions as `define` lines, and anything in a rulebook in a sentence."""

from companion.engine.display.styled import Prose, strong
from companion.engine.replay.entry import spelled
from companion.games.duel.prose.wording import ability_help, race_help
from companion.games.duel.rules.content.ability import PREPARE
from companion.games.duel.rules.content.definitions import (
    AbilityDefinition,
    ClassDefinition,
    Definition,
    RaceDefinition,
)
from companion.games.duel.rules.content.homebrew import kind_of
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.text import listed


def settings_of(definition: Definition) -> dict[str, str]:
    """Each key that it has, and its value as it is typed."""
    keys: dict[str, object]
    if isinstance(definition, RaceDefinition):
        stats = {"atk": definition.atk, "def": definition.defence}
        keys = {key: f"{change:+}" for key, change in stats.items() if change}
        keys["skills"] = ",".join(definition.skills) or None
        keys["class"] = "no" if definition.classless else None
    elif isinstance(definition, ClassDefinition):
        keys = {"skills": ",".join(definition.skills) or None}
        keys["spells"] = "all" if definition.all_spells else None
    else:
        die = f"{definition.dice}d{definition.die}" if definition.dice > 1 else definition.die
        keys = {"when": ",".join(definition.when), "die": die or None}
        keys |= {"needs": definition.needs or None, "cost": definition.cost, **definition.amounts()}
        keys |= {key: f"{change:+}" for key, change in definition.stat_changes().items()}
        keys |= {"stun": "yes" if definition.stun else None, "turns": definition.turns}
        keys["uses"] = definition.uses or None
    return {key: str(value) for key, value in keys.items() if value is not None}


def define_line(definition: Definition) -> str:
    settings = (f"{key}={value}" for key, value in settings_of(definition).items())
    return spelled("define", definition.kind, definition.id, *settings)


def definition_of(id: str, rulebook: Rulebook) -> Definition | None:
    """The definition that would make something in the rulebook, if the form can express it."""
    if race := rulebook.races.get(id):
        if race.feeds or race.rolls:
            return None
        return RaceDefinition(
            kind="race",
            id=id,
            atk=race.atk,
            defence=race.defence,
            classless=race.classless,
            skills=race.skills,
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


def nearest_definition(id: str, rulebook: Rulebook) -> Definition:
    """As `definition_of`, but leaving out whatever a definition cannot say."""
    if definition := definition_of(id, rulebook):
        return definition
    if race := rulebook.races.get(id):
        return RaceDefinition(kind="race", id=id, atk=race.atk, defence=race.defence)
    if role := rulebook.classes.get(id):
        return ClassDefinition(kind="class", id=id, skills=role.skills, all_spells=role.all_spells)
    ability = rulebook.abilities[id]
    dice = ability.throws[0] if ability.throws else (0,)
    return AbilityDefinition(
        kind="spell" if ability.spell else "skill",
        id=id,
        when=tuple(phase for phase in ability.phases if phase != PREPARE),
        die=dice[0],
        dice=len(dice),
        needs=ability.needs,
    )
