"""What may be a name, and how a typed one is looked up."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from companion.engine.parsing.word_lookup import find, reject, shortens
from companion.engine.parsing.words import QUOTES, Words
from companion.engine.rules.roster import Roster
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.text import UNPRINTABLE, clip, name_key

LONGEST_NAME = 40
NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|\.\d+)")
# The command words that cannot be names. Any other can, and stored sessions may hold it as one.
RESERVED = frozenset(
    {"new", "rematch", "character", "note", "end", "undo", "redo", "fix", "drop", "insert"}
    | {"adjust", "concede", "join", "leave", "respec", "rename", "help"}
)


def checked(name: str) -> str:
    """`name`, or a refusal that says why it cannot be one."""
    folded, shown = name_key(name), f"“{clip(name)}”"
    if UNPRINTABLE.search(name):
        raise Refusal(f"{shown} cannot be a name: it holds a control character")
    if all(unicodedata.category(letter) in ("Zs", "Cf", "Mn") for letter in folded):
        raise Refusal("A name cannot be empty")
    if len(unicodedata.normalize("NFC", name)) > LONGEST_NAME:
        raise Refusal(f"{shown} is too long: a name takes at most {LONGEST_NAME} characters")
    if sign := next((sign for sign in f"+={QUOTES}" if sign in folded), None):
        raise Refusal(f"{shown} cannot be a name: it holds {sign}")
    if NUMBER.fullmatch(folded):
        raise Refusal(
            f"{shown} cannot be a name: it reads as a number. Put a name with spaces in quotes"
        )
    if folded in RESERVED:
        raise Refusal(f"{shown} cannot be a name: it is a command")
    return name


def as_introduced(name: str, roster: Roster) -> str:
    """A checked name, in the spelling that it was introduced with."""
    known = roster.lookup(checked(name))
    return roster.name(known) if known else name


def known_length(phrase: Sequence[str], roster: Roster) -> int:
    """How many of the words at the start of `phrase` spell the longest known name, or else 1."""
    for length in range(len(phrase), 1, -1):
        if all(map(roster.lookup, members_of(" ".join(phrase[:length])))):
            return length
    return 1


def take(words: Words, roster: Roster, usage: str, most: int | None = None) -> str:
    """Take the next name as it was typed. A known one needs no quotes."""
    length = known_length(words.phrase()[:most], roster)
    return " ".join(words.need("the name", usage) for _ in range(length))


def labels(ids: Iterable[str], roster: Roster) -> dict[str, str]:
    """Each of `ids` by its name."""
    return {roster.name(id): id for id in ids}


def remark_shortened(word: str, candidates: Iterable[str], remarks: list[str]) -> None:
    """Add to `remarks` that `word` was taken for one of these names, unless it is one in full."""
    fitting = [name for name in candidates if shortens(word, name)]
    if fitting and name_key(word) not in map(name_key, fitting):
        remarks.append(f"“{word}” is taken for {min(fitting, key=len)}")


def among(word: str, ids: Collection[str], roster: Roster, remarks: list[str]) -> str | None:
    """The one of `ids` that `word` names. Somebody's whole name is never short for another's.

    If `word` is a shortened name, that is added to `remarks`.
    """
    exact = roster.lookup(word)
    if exact:
        return exact if exact in ids else None
    found = find(word, labels(ids, roster))
    remark_shortened(word, [roster.name(found)] if found else [], remarks)
    return found


def player(word: str, what: str, ids: Collection[str], roster: Roster, remarks: list[str]) -> str:
    """Like `among`, but a word that names none of them is refused as not being `what`."""
    return among(word, ids, roster, remarks) or reject(word, what, labels(ids, roster))


def checked_game(name: str) -> str:
    """A game's name with single spaces, or a refusal that says why it cannot be one."""
    name = " ".join(name.split())
    if not name_key(name):
        raise Refusal("The game's name is missing")
    if UNPRINTABLE.search(name) or any(sign in name for sign in QUOTES):
        raise Refusal(f"“{clip(name)}” cannot name a game: it holds a quote or a control character")
    if len(unicodedata.normalize("NFC", name)) > LONGEST_NAME:
        raise Refusal(
            f"“{clip(name)}” is too long: a game's name takes at most {LONGEST_NAME} characters"
        )
    return name
