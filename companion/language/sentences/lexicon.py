"""Looks words and phrases up in the vocabulary, however they are inflected."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

from msgspec import Struct

from companion.engine.dialect import Dialect
from companion.engine.parsing.words import ascii_digits
from companion.engine.replay.spec import Catalog
from companion.language.sentences.vocabulary import IRREGULAR, LOOSE, VOCABULARY
from companion.text import name_key

CLITIC = re.compile(r"(?i)['’](s|ll|re|ve|d|m)?$")
# Each ending of an inflected word, and what the plain word has in its place.
_ENDINGS = [("s", ""), ("es", ""), ("ies", "y")]
_ENDINGS += [(ending, plain) for ending in ("ed", "ing") for plain in ("e", "")]


class Inflected(Struct, frozen=True):
    typed: str
    # Folded, and without an ending such as 's.
    key: str
    # That, and then each word that it could be an inflection of.
    forms: tuple[str, ...]

    @classmethod
    def of(cls, typed: str) -> "Inflected":
        key = ascii_digits(name_key(typed)).replace("−", "-")
        key = key.replace("'", "") if key[:1].isdecimal() else CLITIC.sub("", key)
        if key in IRREGULAR:
            return cls(typed, key, (key, IRREGULAR[key]))
        stems = [
            key.removesuffix(ending) + plain
            for ending, plain in _ENDINGS
            # "Thing" is no form of "the".
            if key.endswith(ending) and re.search("[aeiouy]", key.removesuffix(ending))
        ]
        undoubled = [stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]]
        return cls(typed, key, (key, *stems, *undoubled))


class Lexicon:
    """The common vocabulary, the games' names, and one game's own words."""

    def __init__(self, dialect: Dialect, catalog: Catalog) -> None:
        meanings = [*VOCABULARY.items(), *dialect.phrasebook.vocabulary.items()]
        for id, spec in catalog.games.items():
            # A game's word may be an everyday one, such as "well", and then means that.
            meanings.insert(0, (f"%{id}", ", ".join((id, *spec.aliases))))
            title = name_key(spec.title).replace(",", " .")
            meanings.append((f"%{id}", f"the {id}, {title}"))
            for opening, word in product(("start", "new", "game of"), (id, title)):
                meanings.append((f"start %{id}", f"{opening} {word}"))
        self._by_first_word = defaultdict[str, dict[tuple[str, ...], list[str]]](dict)
        for tokens, phrases in meanings:
            for phrase in phrases.split(", "):
                first, *rest = phrase.split()
                self._by_first_word[first][tuple(rest)] = tokens.split()

    def phrase_at(self, words: Sequence[Inflected]) -> tuple[list[str], int]:
        """The tokens of the longest phrase that `words` begin with, and its length, or else 0."""
        found = (
            (tokens, _length(rest, words))
            for form in words[0].forms
            for rest, tokens in self._by_first_word.get(form, {}).items()
        )
        tokens, length = max(found, key=lambda one: one[1], default=([], 0))
        return (tokens, length) if length else ([], 0)


def _length(rest: Sequence[str], words: Sequence[Inflected]) -> int:
    """How many words a phrase takes, if the `rest` of it follows the first. Otherwise 0."""
    wanted = list(rest)
    for place, word in enumerate(words):
        if place and wanted[0] in word.forms:
            del wanted[0]
        elif place and word.key not in LOOSE:
            break
        if not wanted:
            return place + 1
    return 0


lexicon_of = cache(Lexicon)
