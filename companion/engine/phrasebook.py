"""How a game adds its own sentences to the table language.

A sentence is reduced to tokens: `@0` for a known player, `?1` for an unknown word, `&volley` for
one of the game's terms, numbers and dice as they were typed, and each other word in its base form.
A pattern is a row of tokens. In it `a|b` is either word, a trailing `?` makes a token optional,
and each word in capitals is a slot, whose tokens are passed on.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from msgspec import Struct

from companion.engine.parsing.quoting import quoted
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.question import Question
from companion.errors import Refusal
from companion.text import listed

NUMBER = r"[-+]?\d[-+./,\d]*"
_SLOTS = {
    "NAME": r"@\d+",
    "NAMES": r"@\d+(?: @\d+)*",
    "PICK": r"=\d+",
    # Someone who may be new.
    "ANYONE": r"[@?]\d+",
    "N": NUMBER,
    "FACES": rf"{NUMBER}(?: {NUMBER})*",
    # Such as "fours".
    "PLURAL": r"\d+s",
    "DIE": r"\d?d\d+",
    "TERM": r"&\S+",
    "WORD": r"\S+",
    "REST": r".+?",
}


@cache
def compiled(form: str) -> re.Pattern[str]:
    """It matches tokens that are each followed by a space. `^` and `$` are the sentence's ends."""
    parts = []
    for element in form.split():
        word = element.removesuffix("?")
        token = f"({_SLOTS[word]})" if word in _SLOTS else f"(?:{word})"
        # REST takes as little as it can, so an optional one is left out where that will do.
        optional = "" if word == element else "??" if word == "REST" else "?"
        parts.append(word if word in "^$" else f"(?:{token} ){optional}")
    return re.compile(r"(?<!\S)" + "".join(parts))


class Sentence(Struct, frozen=True):
    """A refused line as tokens, with the table that it was said at."""

    tokens: str
    # What each numbered token stands for: a player's id, or an unknown word as it was typed.
    values: Sequence[str]
    # The turn that it names, as with "last turn".
    turn: int | None
    line: str
    now: Snapshot
    history: Projection
    # Whether a plain line would be accepted.
    accepts: Callable[[str], bool]

    @property
    def question(self) -> Question | None:
        return self.now.latest.question if self.now.running else None

    def asks(self, *keys: str) -> bool:
        return self.question is not None and self.question.key in keys

    def player(self, token: str) -> str:
        return self.values[int(token[1:])] if token else ""

    def plain(self, tokens: str) -> str:
        """The tokens as a plain line would have them."""
        return " ".join(map(self._word, tokens.split()))

    def _word(self, token: str) -> str:
        if token[0] in "@?":
            value = self.values[int(token[1:])]
            return quoted(self.now.roster.name(value) if token[0] == "@" else value)
        return token.removeprefix("&")

    @property
    def when(self) -> str:
        """The end of a correction's line."""
        return "" if self.turn is None else f" turn {self.turn}"

    def refusal(self, cause: str, *lines: str) -> Refusal:
        """One that gives those of `lines` that would work."""
        working = list(filter(self.accepts, lines))
        advice = f". Enter {listed((f'“{line}”' for line in working), 'or')}" if working else ""
        return Refusal(cause + advice, suggestion=working[0] if len(working) == 1 else "")


class Pattern(Struct, frozen=True):
    """A kind of sentence, and its plain line.

    That is a template, in which `{0}` is the first slot, or a function that is given the sentence
    and the slots' tokens, and returns every line that could be meant.
    """

    form: str
    reading: str | Callable[..., Iterable[str]]


class Substitution(Struct, frozen=True):
    """Brings part of a sentence of play nearer to answers.

    It gives tokens, from a template or a function, which may return None to leave them as they
    are. `=0` is player 0 as a pick, where `@0` is a speaker.
    """

    form: str
    tokens: str | Callable[..., str | None]


def _no_term(words: Sequence[str], now: Snapshot) -> tuple[str, int]:
    return "", 0


def _as_it_is(sentence: Sentence, line: str) -> Iterable[str]:
    return [line]


class Phrasebook(Struct, frozen=True):
    # Its own words: each base form, and the other forms of it.
    words: Mapping[str, str] = {}
    # Turns of phrase, as regular expressions, and the words that they come to.
    phrases: Mapping[str, str] = {}
    patterns: Sequence[Pattern] = ()
    # Those that hold whatever game is being played, such as the making of a character.
    set_up: Sequence[Pattern] = ()
    substitutions: Sequence[Substitution] = ()
    # The id of the term, such as an ability, that some words begin with, and how many it takes.
    find_term: Callable[[Sequence[str], Snapshot], tuple[str, int]] = _no_term
    # The size of die that a word stands for, as in "Joe's defence was 5".
    dice: Mapping[str, int] = {}
    # The lines that a sentence of play could mean, given its answers.
    play_readings: Callable[[Sentence, str], Iterable[str]] = _as_it_is
    # The command for someone who goes home.
    leaving: str = "leave"
