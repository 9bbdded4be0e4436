"""A table's own races, classes and abilities: what a definition may say, and what it changes."""

import re
import unicodedata
from functools import lru_cache

from companion.engine.rules.game import Illegal
from companion.engine.rules.question import PASS, UNROLLED
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT, ability_of
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.definitions import (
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
LARGEST_AMOUNT, LARGEST_MODIFIER = 999, 9
MOMENTS = ((ATTACK,), (DEFEND,), (ATTACK, DEFEND), (REACT,))
_FIXED_WORDS = {PASS, UNROLLED, YES, NO, "left", "right", "none", "held", ALL_SPELLS, *BROUGHT_BY}
_AMOUNTS = "N, roll, roll+N, roll*N, roll/N or, in a reaction, taken/N"
# What each key takes, for the refusal of a bad value.
TAKES = {
    "atk": f"-{LARGEST_MODIFIER} to {LARGEST_MODIFIER}",
    "def": f"-{LARGEST_MODIFIER} to {LARGEST_MODIFIER}",
    "class": "no, for a new race that has none",
    "skills": f"up to {MOST_SKILLS} different skills, published or defined",
    "spells": "all",
    "when": "attack, defend, attack,defend or react",
    "die": listed(DICE, "or"),
    "needs": "the least face of its die that works",
    "cost": f"0 to {LARGEST_AMOUNT}",
    **dict.fromkeys(
        ("wait", "gain", "damage", "bonus", "guard"),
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
            races.append(Race(one.id, atk=one.atk, defence=one.defence, classless=one.classless))
        elif isinstance(one, ClassDefinition):
            classes.append(CharacterClass(one.id, skills=one.skills, all_spells=one.all_spells))
        else:
            replaced = published.abilities.get(one.id)
            abilities.append(ability_of(one, replaced.name if replaced else ""))
    return Rulebook(races, classes, abilities, homebrew=frozenset(one.id for one in definitions))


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
        _check_class(definition, rulebook)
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
    if race.id in rulebook.races and rulebook.races[race.id].classless != race.classless:
        raise Illegal(
            "class= is for a new race: redefining one never changes whether it has a class"
        )


def _check_class(role: ClassDefinition, rulebook: Rulebook) -> None:
    for id in role.skills:
        if kind_of(id, rulebook) != "skill":
            raise bad_value("skills", id)
    if len(role.skills) > MOST_SKILLS or len(set(role.skills)) < len(role.skills):
        raise bad_value("skills", ",".join(role.skills))


def _check_ability(ability: AbilityDefinition) -> None:
    if ability.when not in MOMENTS:
        raise bad_value("when", ",".join(ability.when))
    if ability.die not in (0, *DICE):
        raise bad_value("die", str(ability.die))
    if ability.needs and not ability.die:
        raise Illegal(f"needs= requires a die: add die=, which takes {TAKES['die']}")
    if not 0 <= ability.needs <= ability.die:
        raise Illegal(f"needs={ability.needs} will not do: it takes 1 to {ability.die}")
    if not 0 <= (ability.cost or 0) <= LARGEST_AMOUNT:
        raise bad_value("cost", str(ability.cost))
    if ability.cost is None and not ability.amounts():
        raise Illegal("It needs an effect: cost=, wait=, gain=, damage=, bonus= or guard=")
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
