"""The items of a line that are still to be given, and what a typed word among them means."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice

from companion.engine.input.items import Choice, Dash, Item, LabelledDie, Number, Speaker, TypedWord
from companion.engine.parsing import names
from companion.engine.parsing.faces import (
    BRACKETS,
    JOINERS,
    check_total,
    face_of,
    numbers_in,
    split_throw,
)
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import LONGEST_PHRASE, Labels
from companion.engine.parsing.words import ascii_digits
from companion.engine.rules.roster import Roster
from companion.errors import Refusal

_LABEL = re.compile(r"(\d?)d(\d{1,3})(?:[=:]|(?=[(\[])|$)(.*)")
_NATURAL = re.compile(r"nat(?:ural)?(\d*)")
_DENIALS = ("no", "not", "nah")
_DASHES = ("-", "−", "–", "—")


def _text(item: Item | None) -> str:
    if isinstance(item, TypedWord):
        return item.text
    return item.digits if isinstance(item, Number) else ""


class ItemQueue:
    def __init__(self, items: Iterable[Item], roster: Roster, remarks: list[str]) -> None:
        """A shortened name that is read as a speaker is added to `remarks`."""
        self._items, self._roster, self._remarks = deque(items), roster, remarks

    def __bool__(self) -> bool:
        return bool(self._items)

    @property
    def left(self) -> int:
        """How many items are still to be given."""
        return len(self._items)

    def rest(self) -> tuple[Item, ...]:
        return tuple(self._items)

    @property
    def head(self) -> Item | None:
        return self._items[0] if self._items else None

    def drop(self, count: int = 1) -> None:
        for _ in range(count):
            self._items.popleft()

    def _replace(self, count: int, items: Iterable[Item]) -> bool:
        self.drop(count)
        self._items.extendleft(reversed(list(items)))
        return True

    def text(self) -> str:
        """The next item as it was typed, near enough to quote."""
        match self.head:
            case Number(text) | Choice(text) | TypedWord(text):
                return text
            case LabelledDie(die, digits):
                return f"d{die} {digits}"
            case Speaker(player):
                return f"{self._roster.name(player)}:"
        return "-"

    def phrase(self) -> list[str]:
        """The next words, as far as they could be one name typed without its quotes."""
        texts: list[str] = []
        for item in islice(self._items, LONGEST_PHRASE):
            if not _text(item) or (texts and isinstance(item, TypedWord) and item.apart):
                break
            texts.append(_text(item))
        return texts

    def digits(self, wanted: int, sides: int) -> list[str]:
        """Take the digits of up to `wanted` faces, which may have been written as one throw."""
        typed: list[str] = []
        while len(typed) < wanted:
            second = self._items[1] if len(self._items) > 1 else None
            if typed and _text(self.head) in tuple(JOINERS) and numbers_in(_text(second)):
                self.drop()
            while self._reread_numbers():
                pass
            if not isinstance(self.head, Number):
                break
            digits = self.head.digits
            self.drop()
            typed += [digits] if typed else split_throw(digits, wanted, sides)
        while typed and _text(self.head) in tuple(BRACKETS):
            self.drop()
        faces = tuple(filter(None, (face_of(digits, sides) for digits in typed)))
        if len(faces) == wanted and (total := self._take_total()):
            check_total(faces, total)
        return typed

    def _take_total(self) -> str:
        """Take the `= 10` that a dice roller puts after a throw, and return its digits."""
        first, second, *_ = [*map(_text, islice(self._items, 2)), "", ""]
        before, equals, after = ascii_digits(first).partition("=")
        if not equals or before.strip(BRACKETS):
            return ""
        numbers = numbers_in(after or second) or []
        if len(numbers) != 1:
            return ""
        self.drop(1 if after else 2)
        return numbers[0]

    def find_offer(self, labels: Labels) -> tuple[str | None, int]:
        """The offer that the next items pick, if any, and how many of them it takes."""
        if isinstance(self.head, Choice):
            return (self.head.id if self.head.id in labels.offers.values() else None), 1
        return labels.find(self.phrase())

    def reread(self, speakers: Collection[str], *, need_colon: bool) -> bool:
        """Turn a typed word that picks no offer into the dash, dice or speaker that it is.

        Returns whether it was one.
        """
        if not isinstance(self.head, TypedWord):
            return False
        if self.head.text in _DASHES:
            return self._replace(1, [Dash()])
        if self._reread_numbers():
            while self._reread_numbers():  # It may have been a bracket alone.
                pass
            return True
        if self._reread_label():
            return True
        return self._reread_speaker(speakers, need_colon) or self._reread_natural()

    def _reread_numbers(self) -> bool:
        if not isinstance(self.head, TypedWord):
            return False
        throw, equals, total = ascii_digits(self.head.text).partition("=")
        numbers = numbers_in(throw)
        if numbers is None or (equals and not throw):
            return False
        rest = [TypedWord(equals + total)] if equals else []
        return self._replace(1, [*map(Number, numbers), *rest])

    def _reread_natural(self) -> bool:
        natural = _NATURAL.fullmatch(ascii_digits(self.text()))
        if natural is None or not (natural[1] or numbers_in("".join(self.phrase()[1:2]))):
            return False
        return self._replace(1, [Number(natural[1])] if natural[1] else [])

    def _reread_label(self) -> bool:
        """Such as `d10 7`, `d10=7`, or a dice roller's `3d6 (4, 4, 2) = 10`."""
        label = _LABEL.fullmatch(ascii_digits(self.text()))
        if label is None:
            return False
        wanted, sides = max(1, int(label[1] or 1)), int(label[2])
        self._replace(1, [TypedWord(label[3])] if label[3] else [])
        if _text(self.head) in ("=", ":"):
            self.drop()
        typed = self.digits(wanted, sides)
        if len(typed) < wanted:
            example = " ".join(["3"] * wanted)
            what = "its face" if wanted == 1 else "its faces"
            raise Refusal(
                f"{label[1]}d{sides} needs {what} after it, as in: {label[1]}d{sides} {example}"
            )
        return self._replace(0, (LabelledDie(sides, digits) for digits in typed))

    def _reread_speaker(self, speakers: Collection[str], need_colon: bool) -> bool:
        phrase, roster = self.phrase(), self._roster
        for length in range(len(phrase), 0, -1):
            name, colon, rest = _at_colon(" ".join(phrase[:length]), roster)
            if " " in rest or (need_colon and not colon):
                continue
            player = roster.lookup(name)
            # With a Nora at the table, `no volley` must not be her Volley.
            is_word = _NATURAL.fullmatch(name.lower()) or (name.lower() in _DENIALS and not colon)
            if length == 1 and player is None and not is_word:
                player = names.among(name, speakers, roster, self._remarks)
            if player:
                self.drop(length)
                if not rest and _text(self.head) == ":":
                    self.drop()
                return self._replace(
                    0, [Speaker(player), TypedWord(rest)] if rest else [Speaker(player)]
                )
        return False


def _at_colon(text: str, roster: Roster) -> tuple[str, str, str]:
    """`text` parted at the colon after a name. A known name may hold colons of its own."""
    colons = [found.start() for found in re.finditer("[:：]", text[: names.LONGEST_NAME + 1])]
    if not colons or roster.lookup(text):
        return text, "", ""
    place = next((at for at in reversed(colons) if roster.lookup(text[:at])), colons[0])
    return text[:place], ":", text[place + 1 :]


def retyped(items: Sequence[Item], roster: Roster, before: Mapping[int, Sequence[Item]]) -> str:
    """The line of `items`, with those of `before` ahead of the item at each of its places."""
    words = (
        _spelled(item, roster)
        for place, own in enumerate(items)
        for item in (*before.get(place, ()), own)
    )
    return " ".join(words)


def _spelled(item: Item, roster: Roster) -> str:
    if isinstance(item, Speaker):
        return f"{quoted(roster.name(item.player))}:"
    if isinstance(item, TypedWord) and " " in item.text:
        return f'"{item.text}"'
    return ItemQueue([item], roster, []).text()
