"""The fewest letters that pick each offer, found by trying them on the matcher."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.dialect import dialect_of
from companion.engine.display.board import Offer
from companion.engine.input.question_wording import wording_at
from companion.engine.parsing.word_lookup import Labels
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.screen_words import WORDS
from companion.language.syntax import syntaxes
from companion.text import fold

# A word that begins with a letter, and so is never read as a number.
_WORD = re.compile(r"(?<![^-+\s])[^\W\d_][^\W_]*")
_LAST_NUMBER = re.compile(r"\d+$")

_Pairs = tuple[tuple[str, str], ...]


class Keys(Struct, frozen=True):
    """What to type, and where it begins in the offer's title. None if it is not part of that."""

    text: str
    start: int | None = None


def shortest_keys(offers: Sequence[Offer], snapshot: Snapshot) -> Mapping[str, Keys]:
    """By offer id. `offers` are those of the question that follows `snapshot`."""
    if not offers:
        return {}
    wording = wording_at(snapshot)
    # Keys must not also be short for an offer that could go back.
    late = {one.id: one.id for one in dialect_of(snapshot).late_offers(snapshot)}
    labels = replace(wording.labels(), offers=late | wording.labels().offers)
    groups = tuple(tuple(group.items()) for group in labels.groups)
    taken = (*syntaxes(snapshot), *WORDS, *snapshot.roster.names().values())
    named = tuple((offer.id, offer.title, offer.word) for offer in offers)
    return _all_keys(named, groups, taken)


@lru_cache(maxsize=1024)
def _all_keys(
    named: tuple[tuple[str, str, str], ...], groups: tuple[_Pairs, ...], taken: tuple[str, ...]
) -> Mapping[str, Keys]:
    """Commands and players' names are `taken`."""
    labels, avoided = Labels(*map(dict, groups)), set(map(fold, taken))
    return {id: _keys(id, title, word, labels, avoided) for id, title, word in named}


def _keys(id: str, title: str, word: str, labels: Labels, avoided: set[str]) -> Keys:
    """With nothing shorter, they are the whole `word`."""
    for keys in _candidates(title, word):
        if fold(keys.text) not in avoided and _picks(keys.text, labels) == id:
            return keys
    return Keys(word, 0 if fold(word) == fold(title) else None)


def _candidates(title: str, word: str) -> Iterator[Keys]:
    """The starts of the title's words, shortest first, and then those of the typed word's."""
    yield from _starts(title)
    yield from (Keys(keys.text) for keys in _starts(word))


def _starts(text: str) -> list[Keys]:
    starts = [
        Keys(word[0][:length], word.start())
        for word in _WORD.finditer(text)
        for length in range(1, len(word[0]) + 1)
    ]
    return sorted(starts, key=lambda keys: len(keys.text))


def _picks(text: str, labels: Labels) -> str | None:
    """The offer that `text` picks, unless a die after it could be read as the end of a name."""
    numbers = {
        end[0] for group in labels.groups for label in group if (end := _LAST_NUMBER.search(label))
    }
    try:
        readings = {labels.find(line) for line in ([text], *([text, number] for number in numbers))}
    except Refusal:
        return None
    return readings.pop()[0] if len(readings) == 1 else None
