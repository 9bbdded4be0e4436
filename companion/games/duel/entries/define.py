"""The entry that adds homebrew to a session, and how a definition is read and spelt."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, cast

from pydantic import Field

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.parsing.names import RESERVED
from companion.engine.parsing.word_lookup import UnexpectedWord, choose, find_phrase, reject
from companion.engine.parsing.words import Setting, Words, ascii_digits, whole_number
from companion.engine.replay.entry import CarryOver, DefiningEntry, Scope, Usage
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.errors import Refusal
from companion.games.duel.party import Party
from companion.games.duel.prose.homebrew_text import define_line, describe
from companion.games.duel.prose.wording import printed_names
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT
from companion.games.duel.rules.content.definitions import (
    EFFECTS,
    ROLL,
    AbilityDefinition,
    Amount,
    ClassDefinition,
    Definition,
    RaceDefinition,
)
from companion.games.duel.rules.content.homebrew import TAKES, bad_value, check_definition, kind_of
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.text import article, clip, fold
from events.envelope import FromDevice

_ABILITY_KEYS = ("when", "die", "needs", "cost", *EFFECTS)
_KEYS = {
    "race": ("atk", "def", "class"),
    "class": ("skills", "spells"),
    "spell": _ABILITY_KEYS,
    "skill": _ABILITY_KEYS,
}
_AMOUNT = re.compile(r"\+?(\d{1,9})|(roll|taken)(?:([+*/])(\d{1,9}))?")
_MOMENTS = {ATTACK: ATTACK, DEFEND: DEFEND, REACT: REACT}
_MOMENT_NAMES = {"defence": DEFEND, "defense": DEFEND, "reaction": REACT}
# The command words that came with homebrew or before it. Later ones stay legal as identifiers.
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
    "forgot",
}


class Define(DefiningEntry):
    type: Literal["define"] = "define"
    definition: Annotated[Definition, Field(discriminator="kind")]
    by: FromDevice = None
    scope: ClassVar[Scope] = Scope.SESSION
    essential: ClassVar[bool] = True
    usage = Usage(
        "define race|class|spell|skill ID KEY=VALUE...",
        "Add homebrew for later matches, or replace something published; see help homebrew",
        "define spell frostbite when=attack die=6 needs=4 bonus=5",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Define":
        kind = choose(words.need("what to define", cls.usage.form), "a kind of homebrew", _KEYS)
        rulebook = snapshot.extra(Party).rulebook()
        plain, keyed = words.settings()
        if not plain:
            raise Refusal(f"The identifier is missing: {cls.usage.form}")
        id = _identifier([word.text for word in plain], rulebook)
        for key in keyed:
            if key not in _KEYS[kind]:
                reject(f"{key}=", f"a key of a {kind}", [f"{known}=" for known in _KEYS[kind]])
        with snapshot.roster.explaining():
            if kind == "race":
                definition: Definition = _race(id, keyed, rulebook)
            elif kind == "class":
                definition = _class(id, keyed, rulebook)
            else:
                definition = _ability(cast(Literal["spell", "skill"], kind), id, keyed)
        return cls(definition=definition)

    @classmethod
    def suggest(cls, words: list[str], snapshot: Snapshot) -> list[str]:
        rulebook = snapshot.extra(Party).rulebook()
        if len(words) == 1:
            things = (*rulebook.races, *rulebook.classes, *rulebook.abilities)
            return [id for id in things if kind_of(id, rulebook) == words[0]]
        return [f"{key}=" for key in _KEYS.get(words[0], ())] if words else []

    def apply(self, projector: Projector) -> None:
        party = projector.extra(Party)
        check_definition(self.definition, party.rulebook())
        projector.set_extra(party.with_definition(self.definition))

    def spell(self, before: Snapshot) -> str:
        return define_line(self.definition)

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        text = describe(self.definition.id, after.extra(Party).rulebook())
        return [LogLine("Homebrew, for later matches: " + text, LineKind.SETUP)]

    @property
    def term(self) -> str:
        return self.definition.id

    def respelt(self, word: str, snapshot: Snapshot) -> "Define":
        rulebook = snapshot.extra(Party).rulebook()
        id = _identifier([word], rulebook)
        if kind := kind_of(id, rulebook):
            raise Refusal(f"{id} is already {article(kind)}: choose another name")
        return Define(definition=self.definition.model_copy(update={"id": id}))

    def replaces(self, other: DefiningEntry, before: Snapshot) -> bool:
        alike = isinstance(other, Define) and other.definition.kind == self.definition.kind
        return alike and not kind_of(other.term, before.extra(Party).rulebook())

    def restated(self, change: CarryOver) -> "Define":
        update: dict[str, object] = {"id": change.term(self.term)}
        if isinstance(self.definition, ClassDefinition):
            update["skills"] = tuple(map(change.term, self.definition.skills))
        return Define(definition=self.definition.model_copy(update=update))


def _identifier(typed: list[str], rulebook: Rulebook) -> str:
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
    number = whole_number(
        typed.removeprefix("d" if key == "die" else "+").removeprefix("-" if signed else "")
    )
    if number is None or (not number and key in ("die", "needs")):
        raise bad_value(key, typed)
    return -number if typed.startswith("-") else number


def _race(id: str, keyed: Mapping[str, Setting], rulebook: Rulebook) -> RaceDefinition:
    classless = id in rulebook.races and rulebook.races[id].classless
    if "class" in keyed:
        typed = _value(keyed["class"])
        if typed not in ("no", "yes"):
            raise bad_value("class", typed)
        classless = typed == "no"
    atk, defence = (_number(key, keyed, signed=True) or 0 for key in ("atk", "def"))
    return RaceDefinition(kind="race", id=id, atk=atk, defence=defence, classless=classless)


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
    known = {id: ability for id, ability in rulebook.abilities.items() if not ability.spell}
    skills = []
    if "skills" in keyed:
        skills = _list("skills", keyed["skills"], {id: id for id in known}, printed_names(known))
    return ClassDefinition(kind="class", id=id, skills=tuple(skills), all_spells="spells" in keyed)


def _ability(
    kind: Literal["spell", "skill"], id: str, keyed: Mapping[str, Setting]
) -> AbilityDefinition:
    if "when" not in keyed:
        raise Refusal(f"when= is missing: it takes {TAKES['when']}")
    when = sorted(_list("when", keyed["when"], _MOMENTS, _MOMENT_NAMES))
    amounts = {key: _amount(key, keyed[key]) for key in EFFECTS if key in keyed}
    return AbilityDefinition(
        kind=kind,
        id=id,
        when=tuple(when),
        die=_number("die", keyed) or 0,
        needs=_number("needs", keyed) or 0,
        cost=_number("cost", keyed),
        **amounts,
    )


def _amount(key: str, setting: Setting) -> Amount:
    typed = _value(setting).replace("×", "*").replace("÷", "/")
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
