"""A table's own races, classes and abilities: what a definition may say, and what it changes."""

import re
import unicodedata
from functools import lru_cache

from companion.engine.rules.game import Illegal
from companion.engine.rules.question import PASS, UNROLLED
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT, ability_of
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.definitions import (
    EFFECTS,
    STAT_CHANGES,
    STUN,
    AbilityDefinition,
    Amount,
    ClassDefinition,
    Definition,
    RaceDefinition,
)
from companion.games.duel.rules.content.races import Race
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.turn.blow import DICE
from companion.games.duel.rules.turn.effects import NO, YES
from companion.games.duel.rules.turn.state import ALL_SPELLS, BROUGHT_BY
from companion.text import article, clip, fold, listed

MOST_DEFINITIONS, MOST_SKILLS, LONGEST_ID = 200, 4, 30
MOST_RACE_SKILLS, MOST_DICE, MOST_TURNS = 2, 4, 9
LARGEST_AMOUNT, LARGEST_MODIFIER = 999, 9
MOMENTS = ((ATTACK,), (DEFEND,), (ATTACK, DEFEND), (REACT,))
# An ability needs at least one of these.
EFFECT_KEYS = ("cost", *EFFECTS, *STAT_CHANGES, STUN)
_FIXED_WORDS = {PASS, UNROLLED, YES, NO, "left", "right", "none", "held", ALL_SPELLS, *BROUGHT_BY}
_AMOUNTS = "N, roll, roll+N, roll*N, roll/N or, in a reaction, taken/N"
# What each key takes, for the refusal of a bad value.
TAKES = {
    **dict.fromkeys(STAT_CHANGES, f"-{LARGEST_MODIFIER} to {LARGEST_MODIFIER}"),
    "class": "no, for a new race that has none",
    "skills": f"up to {MOST_SKILLS} different skills, published or defined, or {MOST_RACE_SKILLS} "
    "for a race",
    "spells": "all",
    "when": "attack, defend, attack,defend or react",
    "die": f"{listed(DICE, 'or')}, or up to {MOST_DICE} of one size, as 2d6",
    "needs": "the least roll that works",
    "uses": f"1 to {LARGEST_AMOUNT}",
    "stun": "yes",
    "turns": f"1 to {MOST_TURNS}",
    "cost": f"0 to {LARGEST_AMOUNT}",
    **dict.fromkeys(
        EFFECTS,
        f"{_AMOUNTS}; N is at most {LARGEST_AMOUNT}, and a divisor at least 1",
    ),
}


def bad_value(key: str, typed: str = "") -> Illegal:
    return Illegal(f"{key}={clip(typed)} will not do: it takes {TAKES[key]}")


@lru_cache(maxsize=64)
def with_homebrew(published: Rulebook, definitions: tuple[Definition, ...]) -> Rulebook:
    """A definition replaces all of the published thing that has its id."""
    races, classes = list(published.races.values()), list(published.classes.values())
    abilities = list(published.abilities.values())
    for one in definitions:
        if isinstance(one, RaceDefinition):
            races.append(Race(one.id, one.atk, one.defence, one.classless, one.skills))
        elif isinstance(one, ClassDefinition):
            classes.append(CharacterClass(one.id, skills=one.skills, all_spells=one.all_spells))
        else:
            replaced = published.abilities.get(one.id)
            abilities.append(ability_of(one, replaced.name if replaced else ""))
    return Rulebook(races, classes, abilities, definitions)


def kind_of(id: str, rulebook: Rulebook) -> str:
    """What an id names: "race", "class", "spell", "skill" or nothing."""
    if id in rulebook.abilities:
        return "spell" if id in rulebook.spells else "skill"
    return "race" if id in rulebook.races else "class" if id in rulebook.classes else ""


def check_definition(definition: Definition, rulebook: Rulebook) -> None:
    """Raise `Illegal`, naming the key at fault, unless it may be added to `rulebook`."""
    id = definition.id
    _check_id(id)
    if kind_of(id, rulebook) not in ("", definition.kind):
        raise Illegal(f"{id} is already {article(kind_of(id, rulebook))}: choose another name")
    if id not in rulebook.homebrew and len(rulebook.homebrew) >= MOST_DEFINITIONS:
        raise Illegal(f"The limit is {MOST_DEFINITIONS} definitions in a session")
    if isinstance(definition, RaceDefinition):
        _check_race(definition, rulebook)
    elif isinstance(definition, ClassDefinition):
        _check_skills(definition.skills, MOST_SKILLS, rulebook)
    else:
        _check_ability(definition)


def _check_id(id: str) -> None:
    kinds = [unicodedata.category(letter) for letter in id.replace("-", "0")]
    well_formed = kinds and kinds[0][0] == "L" and all(k[0] in "LM" or k == "Nd" for k in kinds)
    if not well_formed or len(id) > LONGEST_ID or id != fold(id):
        raise Illegal(
            f"“{clip(id)}” cannot be an identifier: it takes a letter, and then letters, digits "
            f"and hyphens, {LONGEST_ID} at most"
        )
    if id in _FIXED_WORDS or re.fullmatch(r"d\d+", id):
        raise Illegal(f"“{id}” cannot be an identifier: it already means something at the table")


def _check_race(race: RaceDefinition, rulebook: Rulebook) -> None:
    for key, value in (("atk", race.atk), ("def", race.defence)):
        if abs(value) > LARGEST_MODIFIER:
            raise bad_value(key, str(value))
    _check_skills(race.skills, MOST_RACE_SKILLS, rulebook)
    if race.id in rulebook.races and rulebook.races[race.id].classless != race.classless:
        raise Illegal(
            "class= is for a new race: redefining one never changes whether it has a class"
        )


def _check_skills(skills: tuple[str, ...], most: int, rulebook: Rulebook) -> None:
    for id in skills:
        if kind_of(id, rulebook) != "skill":
            raise bad_value("skills", id)
    if len(skills) > most or len(set(skills)) < len(skills):
        raise bad_value("skills", ",".join(skills))


def _check_dice(ability: AbilityDefinition) -> None:
    if ability.die not in (0, *DICE) or not 1 <= ability.dice <= (MOST_DICE if ability.die else 1):
        raise bad_value("die", f"{ability.dice}d{ability.die}".removeprefix("1d"))
    if ability.needs and not ability.die:
        raise Illegal(f"needs= requires a die: add die=, which takes {TAKES['die']}")
    if not 0 <= ability.needs <= (most := ability.dice * ability.die):
        raise Illegal(f"needs={ability.needs} will not do: it takes 1 to {most}")


def _check_lasting(ability: AbilityDefinition) -> None:
    for key, change in ability.stat_changes().items():
        if abs(change) > LARGEST_MODIFIER:
            raise bad_value(key, str(change))
    if ability.turns is not None and not 1 <= ability.turns <= MOST_TURNS:
        raise bad_value("turns", str(ability.turns))
    if ability.turns and not (ability.regen or ability.poison or _changes_or_stuns(ability)):
        keys = listed((f"{key}=" for key in ("regen", "poison", *STAT_CHANGES, STUN)), "or")
        raise Illegal(f"turns= needs an effect that lasts: {keys}")


def _changes_or_stuns(ability: AbilityDefinition) -> bool:
    return ability.stun or bool(ability.stat_changes())


def _check_ability(ability: AbilityDefinition) -> None:
    if ability.when not in MOMENTS:
        raise bad_value("when", ",".join(ability.when))
    _check_dice(ability)
    _check_lasting(ability)
    for key, value in (("cost", ability.cost or 0), ("uses", ability.uses)):
        if not 0 <= value <= LARGEST_AMOUNT:
            raise bad_value(key, str(value))
    if ability.cost is None and not ability.amounts() and not _changes_or_stuns(ability):
        keys = listed((f"{key}=" for key in EFFECT_KEYS), "or")
        raise Illegal(f"It needs an effect: {keys}")
    for key, amount in ability.amounts().items():
        _check_amount(key, amount, ability)
    for key, moment in (("bonus", ATTACK), ("guard", DEFEND)):
        if key in ability.amounts() and ability.when != (moment,):
            raise Illegal(f"{key}= goes only with when={moment}")


def _check_amount(key: str, amount: Amount, ability: AbilityDefinition) -> None:
    least = 1 if amount.operator == "/" else 0
    operators = {"": "+", "roll": "+*/", "taken": "/"}[amount.base]
    if not least <= amount.number <= LARGEST_AMOUNT or amount.operator not in operators:
        raise bad_value(key, str(amount))
    if amount.base == "roll" and not ability.die:
        raise Illegal(f"{key}={amount} requires a die: add die=, which takes {TAKES['die']}")
    if amount.base == "taken" and ability.when != (REACT,):
        raise Illegal(f"{key}={amount} goes only with when=react")
