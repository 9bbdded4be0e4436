"""Finds which of the accepted words or names some typed words stand for."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import NoReturn

from msgspec import Struct

from companion.errors import Refusal
from companion.text import clip, fold, listed, name_key

# The most words that one name may be typed as.
LONGEST_PHRASE = 20
_PART = re.compile(r"[-+\s]")
# They are never short for anything, so that a sentence can hold them.
SMALL_WORDS = frozenset(
    {
        "a",
        "an",
        "the",
        "and",
        "then",
        "with",
        "for",
        "of",
        "his",
        "her",
        "their",
        "last",
        "just",
        "to",
    }
)
_NOTHING: Mapping[str, str] = {}


class UnexpectedWord(Refusal):
    """A refusal that knows the words that would have been accepted in place of `word`."""

    def __init__(self, message: str, word: str, choices: Iterable[str]) -> None:
        super().__init__(message)
        self.word, self.choices = word, list(choices)


class NoCharacter(UnexpectedWord):
    """A line-up names a player who needs a character and has none."""


def shortens(word: str, label: str) -> bool:
    """Whether `word` is a start of `label`, or of one of its parts."""
    word, label = name_key(word), name_key(label)
    if word in SMALL_WORDS:
        return word == label
    return word in _starts(label)


@lru_cache(maxsize=4096)
def _starts(label: str) -> frozenset[str]:
    """Every start of a label, and of what follows each of its hyphens and spaces."""
    places = [0, *(part.end() for part in _PART.finditer(label))]
    return frozenset(label[at:end] for at in places for end in range(at, len(label) + 1))


@lru_cache(maxsize=4096)
def _parts(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^-\s,]+", name_key(text)))


def find(word: str, *groups: Mapping[str, str]) -> str | None:
    """The value whose label `word` gives. Exact labels come first, then the earlier group."""
    for form in (fold, name_key):
        typed = form(word)
        for labels in groups:
            for label, value in labels.items():
                if form(label) == typed:
                    return value
    for labels in groups if word else ():
        found = {value: label for label, value in labels.items() if shortens(word, label)}
        if len(found) > 1:
            raise ambiguous(word, found.values())
        if found:
            return next(iter(found))
    return None


def find_phrase(
    texts: Sequence[str],
    *groups: Mapping[str, str],
    printed: Mapping[str, str] = _NOTHING,
    least: int = 1,
) -> tuple[str | None, int]:
    """The value that the first words of `texts` stand for, and how many words that takes.

    The longest reading wins, and it takes at least `least` words.

    Several words must spell one of `groups` whole. In a `printed` name, hyphens and commas do
    not matter, and any word but the last may be shortened. The last may be too, if the first
    alone could be several things.
    """
    labelled = [label for labels in (*groups, printed) for label in labels] if texts[1:] else []
    longest = max((len(_parts(label)) for label in labelled), default=1)
    for length in range(min(len(texts), longest), least - 1, -1):
        typed = " ".join(texts[:length])
        if length == 1 and (found := _first_word_or_two(texts, groups, printed)):
            return found
        for labels in groups if length > 1 else ():
            for label, value in labels.items():
                if " " in label and name_key(label) == name_key(typed):
                    return value, length
        parts = _parts(typed)
        for label, value in printed.items() if len(parts) > 1 else ():
            whole = _parts(label)
            alike = len(whole) == len(parts) and whole[-1] == parts[-1]
            if alike and all(map(str.startswith, whole, parts)) and _parts(texts[length - 1]):
                return value, length
    return (find(texts[0], printed) if texts and least == 1 else None), 1


def _first_word_or_two(
    texts: Sequence[str], groups: Sequence[Mapping[str, str]], printed: Mapping[str, str]
) -> tuple[str, int] | None:
    """What the first word stands for. If it could be several, the second may tell: `divine j`."""
    try:
        found = find(texts[0], *groups)
    except Refusal:
        parts = _parts(" ".join(texts[:2]))
        fitting = {
            value
            for label, value in printed.items()
            if len(_parts(label)) == len(parts) > len(_parts(texts[0]))
            and all(map(str.startswith, _parts(label), parts))
        }
        if len(fitting) != 1:
            raise
        return fitting.pop(), 2
    return (found, 1) if found else None


def ambiguous(word: str, choices: Iterable[str]) -> Refusal:
    return Refusal(f"“{clip(word)}” could be {listed(choices, 'or')}: type more of it")


def reject(word: str, what: str, accepted: Iterable[str]) -> NoReturn:
    labels = list(accepted)
    hint = suggestion(word, labels) or (f": choose {listed(labels, 'or')}" if labels else "")
    raise UnexpectedWord(f"“{clip(word)}” is not {what}{hint}", word, labels)


def suggestion(word: str, labels: Iterable[str]) -> str:
    """The end of a refusal that names the label nearest to `word`, or nothing."""
    folded = {fold(label): label for label in labels}
    close = get_close_matches(fold(word[:60]), folded, n=1, cutoff=0.7)
    return f": did you mean {folded[close[0]]}?" if close else ""


def choose(
    word: str, what: str, labels: Iterable[str], printed: Mapping[str, str] = _NOTHING
) -> str:
    """The one of `labels` that `word` gives, or a refusal that says it is not `what`."""
    table = {label: label for label in labels}
    return find_phrase([word], table, printed=printed)[0] or reject(word, what, table)


class Labels(Struct, frozen=True):
    """What may be typed at a question, each mapped to the offer or pick that it stands for."""

    offers: dict[str, str]
    # Players' names, which give way to `offers`, and names as they are printed.
    names: dict[str, str] = {}
    printed: Mapping[str, str] = {}

    @property
    def groups(self) -> tuple[Mapping[str, str], ...]:
        return self.offers, self.names, self.printed

    def find(self, texts: Sequence[str]) -> tuple[str | None, int]:
        """Like `find_phrase`, but a word that is short for an offer and for a name is refused."""
        found, length = find_phrase(texts, self.offers, self.names, printed=self.printed)
        if found and length == 1 and self.names:
            whole = name_key(texts[0]) in map(name_key, (*self.offers, *self.names))
            others = [n for n, id in self.names.items() if id != found and shortens(texts[0], n)]
            if others and not whole:
                meant = next(label for label, id in self.offers.items() if id == found)
                raise ambiguous(texts[0], [meant, *others])
        return found, length

    def only(self, ids: Collection[str]) -> "Labels":
        """The labels that stand for one of `ids`."""
        return Labels(*({text: id for text, id in g.items() if id in ids} for g in self.groups))
