"""Splits a line into words, and matches a word against what is accepted."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple, NoReturn

from companion.errors import Refusal
from companion.text import clip, fold, listed, printable, sentence

QUOTES = '"“”„'
_GAP = re.compile(r"[\s,;，；\ufeff]*")
_WORD = re.compile(rf"(?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|[^\s,;，；{QUOTES}])+")
_QUOTED = re.compile(rf"[{QUOTES}]\s*([^{QUOTES}]*?)\s*[{QUOTES}]")
_BEFORE_COMMENT = re.compile(rf"(?:[{QUOTES}][^{QUOTES}]*[{QUOTES}]|(?!(?<!\S)#).)*", re.DOTALL)
_PART = re.compile(r"[-+\s]")


class Unexpected(Refusal):
    """A refusal that knows the words that would have been accepted in place of `word`."""

    def __init__(self, message: str, word: str, choices: Iterable[str]) -> None:
        super().__init__(message)
        self.word, self.choices = word, list(choices)


class Word(NamedTuple):
    """`text` has lost its quotes; `raw` is as typed."""

    text: str
    raw: str
    after_comma: bool


class Words:
    """Reads on demand, because a note or a reason takes the rest of its line as it is."""

    def __init__(self, line: str) -> None:
        self._line, self._at = line, 0

    def _scan(self) -> tuple[Word | None, int]:
        line, gap = self._line, _GAP.match(self._line, self._at)
        assert gap
        start = gap.end()
        comment = line.startswith("#", start) and (not start or line[start - 1] not in ",;")
        if start == len(line) or comment:
            return None, self._at
        found = _WORD.match(line, start)
        if found is None or line[found.end() : found.end() + 1] in tuple(QUOTES):
            raise Refusal('A quote is not closed: write a name with spaces as "Old Bob"')
        return Word(_QUOTED.sub(r"\1", found[0]), found[0], bool(gap[0].strip())), found.end()

    def peek(self) -> Word | None:
        return self._scan()[0]

    def take(self) -> Word | None:
        word, self._at = self._scan()
        return word

    def need(self, what: str, usage: str) -> str:
        word = self.take()
        if word is None:
            raise Refusal(f"{sentence(what)} is missing: {usage}")
        return word.text

    def rest(self) -> str:
        rest, self._at = self._line[self._at :], len(self._line)
        return rest.strip().lstrip(",;").strip()

    def remark(self) -> str:
        """The rest of the line, up to any comment."""
        found = _BEFORE_COMMENT.match(self.rest())
        return printable(found[0]).strip() if found else ""

    def finish(self, usage: str) -> None:
        if word := self.take():
            raise Refusal(f"“{clip(word.text)}” is one word too many: {usage}")

    def settings(self) -> tuple[list[str], dict[str, list[str]]]:
        """The rest of the line as plain words, and the comma-separated values of each `key=`."""
        plain: list[str] = []
        keyed: dict[str, list[str]] = {}
        values: list[str] | None = None
        while word := self._joined():
            key, equals, value = word.text.partition("=")
            if equals and word.raw.startswith(f"{key}="):
                if fold(key) in keyed:
                    raise Refusal(f"{clip(key)}= is given twice")
                keyed[fold(key)] = [value] if value else []
                values = keyed["spells"] if fold(key) == "spells" else None
            elif values is not None and word.after_comma:
                values.append(word.text)
            else:
                plain.append(word.text)
                values = None
        return plain, keyed

    def _joined(self) -> Word | None:
        """The next word, closing up `Ann + Bob` and `atk = 3`."""
        word = self.take()
        while word and (following := self.peek()) and not following.after_comma:
            open_ended = word.raw[-1] in "+=" and "=" not in following.raw
            if not open_ended and following.raw[0] not in "+=":
                break
            self.take()
            word = Word(word.text + following.text, word.raw + following.raw, word.after_comma)
        return word


def _loosely(text: str) -> str:
    return fold(text).replace("’", "'")


def shortens(word: str, label: str) -> bool:
    """Whether `word` is a start of `label`, or of one of its parts."""
    word, label = _loosely(word), _loosely(label)
    starts = [0, *(part.end() for part in _PART.finditer(label))]
    return any(label.startswith(word, start) for start in starts)


def find(word: str, *groups: Mapping[str, str]) -> str | None:
    """The value whose label `word` gives. Exact labels come first, then the earlier group."""
    folded = fold(word)
    for labels in groups:
        for label, value in labels.items():
            if fold(label) == folded:
                return value
    for labels in groups if word else ():
        found = {value: label for label, value in labels.items() if shortens(word, label)}
        if len(found) > 1:
            raise Refusal(
                f"“{clip(word)}” could be {listed(found.values(), 'or')}: type more of it"
            )
        if found:
            return next(iter(found))
    return None


def reject(word: str, what: str, accepted: Iterable[str]) -> NoReturn:
    labels = list(accepted)
    hint = suggestion(word, labels) or (f": choose {listed(labels, 'or')}" if labels else "")
    raise Unexpected(f"“{clip(word)}” is not {what}{hint}", word, labels)


def suggestion(word: str, labels: Iterable[str]) -> str:
    from difflib import get_close_matches

    folded = {fold(label): label for label in labels}
    close = get_close_matches(fold(word[:60]), folded, n=1, cutoff=0.65)
    return f": did you mean {folded[close[0]]}?" if close else ""


def choose(word: str, what: str, labels: Mapping[str, str] | Iterable[str]) -> str:
    table = labels if isinstance(labels, Mapping) else {label: label for label in labels}
    found = find(word, table)
    if found is None:
        reject(word, what, table)
    return found


def whole_number(word: str) -> int | None:
    digits = fold(word)
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None
