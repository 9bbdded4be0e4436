"""Reads the keys of a definition, as people type them."""

import re
from collections.abc import Mapping
from typing import Literal, cast

from companion.engine.parsing.names import RESERVED
from companion.engine.parsing.word_lookup import UnexpectedWord, find_phrase, reject
from companion.engine.parsing.words import Setting, ascii_digits, whole_number
from companion.engine.rules.game import Illegal
from companion.engine.rules.roster import NOBODY
from companion.errors import Refusal
from companion.games.duel.prose.wording import printed_names
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT
from companion.games.duel.rules.content.definitions import (
    EFFECTS,
    ROLL,
    STAT_CHANGES,
    STUN,
    AbilityDefinition,
    Amount,
    ClassDefinition,
    Definition,
    RaceDefinition,
)
from companion.games.duel.rules.content.homebrew import EFFECT_KEYS, TAKES, bad_value
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.text import clip, fold

_ABILITY_KEYS = ("when", "die", "needs", "uses", *EFFECT_KEYS, "turns")
KEYS_OF = {
    "race": ("atk", "def", "skills", "class"),
    "class": ("skills", "spells"),
    "spell": _ABILITY_KEYS,
    "skill": _ABILITY_KEYS,
}
_AMOUNT = re.compile(r"\+?(\d{1,9})|(roll|taken)(?:([+*/])(\d{1,9}))?")
_MOMENTS = {ATTACK: ATTACK, DEFEND: DEFEND, REACT: REACT}
_MOMENT_NAMES = {"defence": DEFEND, "defense": DEFEND, "reaction": REACT}
# The command words of release 1.1. Never add one: a table may have it as an identifier already.
_COMMANDS = RESERVED | {
    "usual",
    "exactly",
    "turn",
    "skip",
    "swap",
    "faces",
    "resume",
    "define",
    "title",
}


def read_definition(
    kind: str, words: list[str], keyed: Mapping[str, Setting], rulebook: Rulebook
) -> Definition:
    """What a line or a form says, with `words` as its identifier. It is checked when applied."""
    id = identifier(words, rulebook)
    for key in keyed:
        if key not in KEYS_OF[kind]:
            reject(f"{key}=", f"a key of a {kind}", [f"{known}=" for known in KEYS_OF[kind]])
    with NOBODY.explaining():
        if kind == "race":
            return _race(id, keyed, rulebook)
        if kind == "class":
            return _class(id, keyed, rulebook)
        return _ability(cast(Literal["spell", "skill"], kind), id, keyed)


def identifier(typed: list[str], rulebook: Rulebook) -> str:
    """A published thing may be named as it is printed. Nothing is ever shortened here."""
    things = printed_names({**rulebook.races, **rulebook.classes, **rulebook.abilities})
    known = {fold(name): id for name, id in things.items()}
    if id := known.get(fold(" ".join(typed))):
        return id
    if typed[1:]:
        raise Refusal(f"“{clip(' '.join(typed))}” is not one word: join its words with hyphens")
    if fold(typed[0]) in _COMMANDS:
        raise Refusal(f"“{typed[0]}” cannot be an identifier: it is a command")
    return fold(typed[0])


def _value(setting: Setting) -> str:
    """A value in one piece, even if it was typed as `roll * 2`."""
    return ascii_digits(" ".join([setting.value, *(word.text for word in setting.following)]))


def _number(key: str, keyed: Mapping[str, Setting], *, signed: bool = False) -> int | None:
    if key not in keyed:
        return None
    typed = _value(keyed[key]).replace("−", "-")
    number = whole_number(typed.removeprefix("+").removeprefix("-" if signed else ""))
    if number is None or (not number and key in ("needs", "uses")):
        raise bad_value(key, typed)
    return -number if typed.startswith("-") else number


def _dice(keyed: Mapping[str, Setting]) -> tuple[int, int]:
    """How many, and their size."""
    if "die" not in keyed:
        return 1, 0
    found = re.fullmatch(r"(?:(\d{0,9}) ?d)?([1-9]\d{0,8})", _value(keyed["die"]))
    if found is None:
        raise bad_value("die", _value(keyed["die"]))
    return int(found[1] or 1), int(found[2])


def _skills(keyed: Mapping[str, Setting], rulebook: Rulebook) -> tuple[str, ...]:
    if "skills" not in keyed:
        return ()
    known = {id: ability for id, ability in rulebook.abilities.items() if not ability.spell}
    return tuple(_list("skills", keyed["skills"], {id: id for id in known}, printed_names(known)))


def _race(id: str, keyed: Mapping[str, Setting], rulebook: Rulebook) -> RaceDefinition:
    classless = id in rulebook.races and rulebook.races[id].classless
    if "class" in keyed:
        typed = _value(keyed["class"])
        if typed not in ("no", "yes"):
            raise bad_value("class", typed)
        classless = typed == "no"
    atk, defence = (_number(key, keyed, signed=True) or 0 for key in ("atk", "def"))
    skills = _skills(keyed, rulebook)
    return RaceDefinition(
        kind="race", id=id, atk=atk, defence=defence, classless=classless, skills=skills
    )


def _list(
    key: str, setting: Setting, ids: Mapping[str, str], printed: Mapping[str, str]
) -> list[str]:
    found = []
    for typed in setting.take_list(printed):
        id, _ = find_phrase([typed], ids, printed=printed)
        if id is None:
            raise UnexpectedWord(
                f"{key}={clip(typed)} will not do: it takes {TAKES[key]}", typed, ids
            )
        found.append(id)
    if setting.following:
        raise Refusal(
            f"{key}= takes commas between its values, and not “{clip(setting.following[0].text)}”"
        )
    return found


def _class(id: str, keyed: Mapping[str, Setting], rulebook: Rulebook) -> ClassDefinition:
    if "spells" in keyed and _value(keyed["spells"]) != "all":
        raise bad_value("spells", _value(keyed["spells"]))
    skills = _skills(keyed, rulebook)
    return ClassDefinition(kind="class", id=id, skills=skills, all_spells="spells" in keyed)


def _ability(
    kind: Literal["spell", "skill"], id: str, keyed: Mapping[str, Setting]
) -> AbilityDefinition:
    if "when" not in keyed:
        raise Refusal(f"when= is missing: it takes {TAKES['when']}")
    when = sorted(_list("when", keyed["when"], _MOMENTS, _MOMENT_NAMES))
    amounts = {key: _amount(key, keyed[key]) for key in EFFECTS if key in keyed}
    changes = {field: _number(key, keyed, signed=True) for key, field in STAT_CHANGES.items()}
    if STUN in keyed and _value(keyed[STUN]) != "yes":
        raise bad_value(STUN, _value(keyed[STUN]))
    dice, die = _dice(keyed)
    fields = {
        "kind": kind,
        "id": id,
        "when": tuple(when),
        "die": die,
        "dice": dice,
        "needs": _number("needs", keyed) or 0,
        "uses": _number("uses", keyed) or 0,
        "cost": _number("cost", keyed),
        "stun": STUN in keyed,
        "turns": _number("turns", keyed),
    }
    return AbilityDefinition.model_validate(fields | amounts | changes)


def _amount(key: str, setting: Setting) -> Amount:
    typed = _value(setting).replace("×", "*").replace("÷", "/")
    if re.fullmatch(r"\d?d\d\d?", typed, re.IGNORECASE):
        advice = f"an ability has one roll. Give its dice with die=, and put {key}=roll"
        raise Illegal(f"{key}={typed} will not do: {advice}")
    found = _AMOUNT.fullmatch(re.sub(r" ?([+*/]) ?", r"\1", typed))
    if found is None:
        raise bad_value(key, typed)
    if found[1]:
        return Amount(number=int(found[1]))
    if found[3]:
        return Amount.model_validate(
            {"number": int(found[4]), "base": found[2], "operator": found[3]}
        )
    return ROLL if found[2] == "roll" else Amount(number=1, base="taken", operator="/")
