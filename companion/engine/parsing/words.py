"""The tokenizer: splits a line into words."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from msgspec import Struct

from companion.engine.parsing.word_lookup import LONGEST_PHRASE, find_phrase
from companion.errors import Refusal
from companion.text import clip, fold, printable, sentence

QUOTES = '"“”„'
# Commas and semicolons: Latin, full-width, ideographic and Arabic.
COMMAS = ",;，；、､،؛"
_DOUBLE_QUOTED = rf"[{QUOTES}][^{QUOTES}]*+[{QUOTES}]"
# An apostrophe is a quote only at the start of a name, and only if another ends the name.
_SINGLE_QUOTED = rf"(?<![^\s{COMMAS}+=])['‘‚][^{QUOTES}]{{1,60}}?['’‘](?![^\s{COMMAS}+:])"
_THOUSANDS = r"[-+=−]\d{1,3}(?:,\d{3})++(?!\d)"
_PIECE = re.compile(rf"({_DOUBLE_QUOTED}|{_SINGLE_QUOTED})|{_THOUSANDS}|[^\s{COMMAS}{QUOTES}]")
_GAP = re.compile(rf"[\s{COMMAS}\ufeff]*+")
_BEFORE_COMMENT = re.compile(rf"(?:{_DOUBLE_QUOTED}|(?!(?<!\S)#).)*+", re.DOTALL)


class Word(Struct, frozen=True):
    """One word of a line. `raw` is as it was typed, and `text` is without its quotes."""

    text: str
    raw: str
    after_comma: bool
    # Whether that comma has no space beside it.
    after_bare_comma: bool = False

    @property
    def is_quoted(self) -> bool:
        return self.text != self.raw


class Words:
    """The words of a line, scanned one at a time, since a note takes the rest as it is."""

    def __init__(self, line: str, remarks: list[str] | None = None) -> None:
        self._line, self._at = line, 0
        # What the reply should say about how the line was read. Whoever reads it adds to this.
        self.remarks = [] if remarks is None else remarks

    def _scan(self, at: int) -> tuple[Word | None, int]:
        line, gap = self._line, _GAP.match(self._line, at)
        assert gap
        start = stop = gap.end()
        comment = line.startswith("#", start) and (not start or line[start - 1] not in ",;")
        if start == len(line) or comment:
            return None, at
        pieces = []
        while piece := _PIECE.match(line, stop):
            pieces.append(piece[1][1:-1].strip() if piece[1] else piece[0])
            stop = piece.end()
        if line[stop : stop + 1] in tuple(QUOTES):
            raise Refusal('A quote is not closed: write a name with spaces as "Old Bob"')
        return Word("".join(pieces), line[start:stop], bool(gap[0].strip()), gap[0] == ","), stop

    def peek(self) -> Word | None:
        return self._scan(self._at)[0]

    def take(self) -> Word | None:
        word, self._at = self._scan(self._at)
        return word

    def skip(self, count: int) -> None:
        for _ in range(count):
            self.take()

    def _upcoming(self) -> Iterator[Word]:
        word, at = self._scan(self._at)
        while word:
            yield word
            try:
                word, at = self._scan(at)
            except Refusal:  # It may be in a reason, where a lone quote is allowed.
                return

    def count(self) -> int:
        """How many words are left."""
        return sum(1 for _ in self._upcoming())

    def phrase(self, *, across_commas: bool = False) -> list[str]:
        """The next words, as far as they could be one name typed without its quotes."""
        texts: list[str] = []
        for word in islice(self._upcoming(), LONGEST_PHRASE):
            whole = word.raw[0] in f"{QUOTES}'‘" and word.is_quoted and "+" not in word.raw
            if texts and (whole or (word.after_comma and not across_commas)):
                break
            texts.append(word.text)
            if whole:
                break
        return texts

    def take_known(self, words: Mapping[str, str], printed: Mapping[str, str]) -> str | None:
        """Take the next words if they stand for one of `words` or `printed`, and return which."""
        found, length = find_phrase(self.phrase(across_commas=True), words, printed=printed)
        self.skip(length if found else 0)
        return found

    def need(self, what: str, usage: str) -> str:
        """The next word's text, or a refusal that says `what` is missing."""
        word = self.take()
        if word is None:
            raise Refusal(f"{sentence(what)} is missing: {usage}")
        return word.text

    def rest(self) -> str:
        rest, self._at = self._line[self._at :], len(self._line)
        return rest.strip().lstrip(COMMAS).strip()

    def remark(self) -> str:
        """The rest of the line, up to any comment."""
        found = _BEFORE_COMMENT.match(self.rest())
        return printable(found[0]).strip() if found else ""

    def finish(self, usage: str) -> None:
        if word := self.take():
            raise Refusal(f"“{clip(word.text)}” is one word too many: {usage}")

    def settings(self) -> tuple[list[Word], dict[str, "Setting"]]:
        """The rest of the line as the words before any `key=`, and each key's setting."""
        plain: list[Word] = []
        keyed: dict[str, Setting] = {}
        following = plain
        while word := self._joined():
            key, equals, value = word.text.partition("=")
            if equals and word.raw.startswith(f"{key}="):
                if fold(key) in keyed:
                    raise Refusal(f"{clip(key)}= is given twice")
                following = []
                keyed[fold(key)] = Setting(value, following)
            else:
                following.append(word)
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


class Setting(Struct, frozen=True):
    """The value of a `key=`, and the words between it and the next key."""

    value: str
    following: list[Word]

    def take_list(self, printed: Mapping[str, str]) -> list[str]:
        """The values of a key that takes several. Those of several words are `printed` names."""
        values = [self.value] if self.value else []
        while self.following:
            word = self.following[0]
            phrase = [*values[-1:], *(word.text for word in self.following[:LONGEST_PHRASE])]
            found, length = find_phrase(phrase, printed=printed, least=2)
            if found and not word.after_comma:
                values[-1] = found
                del self.following[: length - 1]
            elif fold(word.raw) in ("and", "&") and self.following[1:]:
                values.append(self.following[1].text)
                del self.following[:2]
            elif word.after_comma:
                values.append(self.following.pop(0).text)
            else:
                break
        return values


def ascii_digits(text: str) -> str:
    """`text`, folded, with the decimal digits of any script as 0 to 9."""
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), fold(text))


def whole_number(word: str) -> int | None:
    digits = re.sub(r",(?=\d{3})", "", fold(word))
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None
