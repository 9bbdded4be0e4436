"""What may be a name, and how a typed one is looked up."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from companion.errors import Refusal
from companion.language.commands import COMMANDS
from companion.language.words import QUOTES, find, reject
from companion.projection.roster import Roster
from companion.text import UNPRINTABLE, clip, fold

LONGEST_NAME = 40
NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|\.\d+)")


def checked(name: str) -> str:
    folded, shown = fold(name), f"“{clip(name)}”"
    if UNPRINTABLE.search(name):
        raise Refusal(f"{shown} cannot be a name: it holds a control character")
    if all(unicodedata.category(letter) in ("Zs", "Cf", "Mn") for letter in name):
        raise Refusal("A name cannot be empty")
    if len(unicodedata.normalize("NFC", name)) > LONGEST_NAME:
        raise Refusal(f"{shown} is too long: a name takes at most {LONGEST_NAME} characters")
    if sign := next((sign for sign in f"+={QUOTES}" if sign in folded), None):
        raise Refusal(f"{shown} cannot be a name: it holds {sign}")
    if NUMBER.fullmatch(folded):
        raise Refusal(f"{shown} cannot be a name: it reads as a number")
    if folded in COMMANDS:
        raise Refusal(f"{shown} cannot be a name: it is a command")
    return name


def spelled(name: str, roster: Roster) -> str:
    """A checked name, in the spelling that it was introduced with."""
    return roster.names.get(roster.id_of(checked(name)), name)


def labels(ids: Iterable[str], roster: Roster) -> dict[str, str]:
    return {roster.name(id): id for id in ids}


def among(word: str, ids: Collection[str], roster: Roster) -> str | None:
    """The one of `ids` that `word` names. Somebody's whole name is never short for another's."""
    exact = roster.ids.get(fold(word))
    if exact:
        return exact if exact in ids else None
    return find(word, labels(ids, roster))


def player(word: str, what: str, ids: Collection[str], roster: Roster) -> str:
    return among(word, ids, roster) or reject(word, what, labels(ids, roster))
