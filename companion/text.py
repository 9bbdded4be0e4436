"""Small helpers for the words that people type and read."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

# Controls, line separators, the marks that reorder a line, and undecodable bytes.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# What keyboards give for an apostrophe: curly quotes, the modifier letter, accents and the prime.
_APOSTROPHES = str.maketrans(dict.fromkeys("’‘‛ʼ´`｀′", "'"))


# What shows nothing: soft hyphens, zero-width marks, variation selectors and fillers. Also the
# dot that folding leaves after the i of İ.
_UNSEEN = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800"
    "\ufe00-\ufe0f\ufeff\U000e0000-\U000e0fff]|(?<=i)\u0307"
)


def printable(text: str) -> str:
    """`text` with a visible sign for each character that a terminal would obey."""

    def sign(found: re.Match[str]) -> str:
        code = ord(found[0])
        if found[0] in "\t\u2028\u2029":
            return " "
        return chr(0x2400 + code) if code < 0x20 else "\ufffd"

    return UNPRINTABLE.sub(sign, text)


def fold(text: str) -> str:
    """The form in which words are compared. Stored ids are made by it, so it must never change."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def unaccented(text: str) -> str:
    """Folded, and without the accents that people leave off."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(text)))


def clip(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def article(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOUaeiou' else 'a'} {noun}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The form in which typed names are compared.

    It is folded and single-spaced, with straight apostrophes and nothing that cannot be seen.
    """
    # Apostrophes go before folding too, which would turn ´ into a space and an accent.
    seen = _UNSEEN.sub("", fold(name.translate(_APOSTROPHES)))
    return " ".join(fold(seen).translate(_APOSTROPHES).split())


def person_keys(names: Mapping[str, str]) -> dict[str, str]:
    """What identifies each player in every session, given one session's names by id.

    Two players of one session whose names have the same `name_key` stay two. The shared key
    goes to the one who is spelt plainly, or else to the first.
    """
    taken, keys = set(map(fold, names.values())), {}
    for id, name in names.items():
        keys[id] = fold(name) if name_key(name) in taken else name_key(name)
        taken.add(keys[id])
    return keys
