"""Writes a name so that it reads back as that name."""

import re
import string

from companion.engine.parsing.words import COMMAS
from companion.engine.rules.sides import members_of, side_id
from companion.text import fold

_PARTING_WORDS = ("and", "&", "/", "vs", "vs.", "versus", "-", "–", "—")
# The signs that part names even with no space round them.
PARTING_SIGNS = re.compile("([/&])")


# What would be read as a separator, a comment, a quote, a command, an option or a die.
_NOT_PLAIN = re.compile(rf"[\s{COMMAS}:]|^[#'‘‚!]|^d\d+$", re.IGNORECASE)


def quoted(name: str) -> str:
    """A player's or a team's name as it must be typed."""
    return side_id(f'"{part}"' if _needs_quotes(part) else part for part in members_of(name))


def is_parting_word(word: str) -> bool:
    """Whether `word`, unquoted, parts the players of a line-up. A capital V is a name."""
    return word in ("v", "v.") or fold(word) in _PARTING_WORDS


def is_punctuation(word: str) -> bool:
    return not word.strip(string.punctuation)


def _needs_quotes(name: str) -> bool:
    parts = is_parting_word(name) or PARTING_SIGNS.search(name)
    return bool(parts or is_punctuation(name) or _NOT_PLAIN.search(name))


def quoted_text(text: str) -> str:
    """Any other name, such as a game's, as it must be typed."""
    return text if text.isalnum() else f'"{text}"'
