"""How a game adds its own sentences to the table language.

A sentence is reduced to tokens: `@0` for a known player, `?1` for an unknown word, `&volley` for
one of the game's terms, `%duel` for a game, `#3` for a number that was rolled before ("the 3"),
other numbers and dice as they were typed, and for the rest what a `Vocabulary` makes of them.

A form is a row of tokens. In it `a|b` is either word, a trailing `?` makes a token optional, and
each word in capitals is a slot, whose tokens are passed on.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from companion.engine.entries.answers import Answers
from companion.engine.parsing.quoting import quoted
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import Question
from companion.errors import Refusal
from companion.text import listed

# Some tokens, and the words and phrases that come to them, parted by commas. Each word stands for
# its inflections too, and a full stop for any punctuation. A token that begins with `!` is a cue:
# it holds for the whole sentence, wherever it was said.
Vocabulary = Mapping[str, str]

NUMBER = r"[-+]?\d[-+./,\d]*"
COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
# The tokens that part clauses and names, which only a line-up needs.
PARTING = (",", "and")
_MAY_REPEAT = re.compile(r"[-+@]?\d|(left|right|-|pass)$")
_SLOTS = {
    "NAME": r"@\d+",
    "NAMES": r"@\d+(?: @\d+)*",
    "PICK": r"=\d+",
    # Someone who may be new.
    "ANYONE": r"[@?]\d+",
    "UNKNOWN": r"\?\d+",
    "N": NUMBER,
    "FACES": rf"{NUMBER}(?: {NUMBER})*",
    "OLD": r"#\d+",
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
        token = "|".join(_SLOTS.get(choice, choice) for choice in word.split("|"))
        is_slot = any(choice in _SLOTS for choice in word.split("|"))
        group = f"({token})" if is_slot else f"(?:{token})"
        # REST takes as little as it can, so an optional one is left out where that will do.
        optional = "" if word == element else "??" if word == "REST" else "?"
        parts.append(word if word in "^$" else f"(?:{group} ){optional}")
    return re.compile(r"(?<!\S)" + "".join(parts))


def spaced(tokens: Iterable[str]) -> str:
    """Tokens as a form matches them. A word that is said twice running counts once."""
    kept: list[str] = []
    for token in tokens:
        if not kept or token != kept[-1] or _MAY_REPEAT.match(token):
            kept.append(token)
    return " ".join([*kept, ""])


@lru_cache(maxsize=256)
def _without(tokens: tuple[str, ...], words: str) -> str:
    left_out = {*words.split(), *PARTING}
    return spaced(one for one in tokens if ("OLD" if one[0] == "#" else one) not in left_out)


class Sentence(Struct, frozen=True):
    """A refused line as tokens, with the table that it was said at."""

    now: Snapshot
    history: Projection
    # The table after a reading, or None if that would be refused.
    after: Callable[[str], Snapshot | None]
    # What one player owes another on the group's tab, by their names.
    owed: Callable[[str, str], int]
    line: str = ""
    tokens: tuple[str, ...] = ()
    cues: frozenset[str] = frozenset()
    # What each numbered token stands for: a player's id, or an unknown word as it was typed.
    values: Sequence[str] = ()
    # The turn that it names, as with "last turn".
    turn: int | None = None

    def accepts(self, reading: str) -> bool:
        return self.after(reading) is not None

    @property
    def question(self) -> Question | None:
        return self.now.latest.question if self.now.running else None

    @property
    def last_answers(self) -> Sequence[StoredAnswer]:
        """Those that the last entry gave, if it was play."""
        entry = self.now.entry
        return entry.given if isinstance(entry, Answers) else ()

    def asks(self, *keys: str) -> bool:
        return self.question is not None and self.question.key in keys

    @property
    def is_mend(self) -> bool:
        """Whether it says that something which was entered is wrong."""
        return "actually" in self.cues or "was" in self.tokens or "fix" in self.tokens

    @property
    def is_past(self) -> bool:
        """Whether it names a turn other than the one being played."""
        now = self.now.latest.game.turn if self.now.running else None
        return self.turn not in (None, now)

    @property
    def may_be_now(self) -> bool:
        """Whether it could be about the question being asked, as "was" alone may be."""
        is_earlier = self.is_past or "lately" in self.tokens
        return not ("actually" in self.cues or "fix" in self.tokens or is_earlier)

    def without(self, words: str = "") -> str:
        """The tokens but for `words` and those that part clauses, as a form matches them."""
        return _without(self.tokens, words)

    def player(self, token: str) -> str:
        return self.values[int(token[1:])] if token else ""

    def name(self, player: str) -> str:
        """A player's name, as a plain line would have it."""
        return quoted(self.now.roster.name(player))

    def plain(self, tokens: str) -> str:
        """The tokens as a plain line would have them."""
        return " ".join(map(self._word, tokens.split()))

    def _word(self, token: str) -> str:
        if token[0] == "?":
            return quoted(self.player(token))
        return self.name(self.player(token)) if token[0] in "@=" else token.lstrip("&#%")

    @property
    def when(self) -> str:
        """The end of a correction's line."""
        return "" if self.turn is None else f" turn {self.turn}"

    def refusal(self, cause: str, *lines: str) -> Refusal:
        """One that gives those of `lines` that would work."""
        working = list(filter(self.accepts, dict.fromkeys(lines)))
        advice = f". Enter {listed((f'“{line}”' for line in working), 'or')}" if working else ""
        first, *others = working or [""]
        return Refusal(cause + advice, suggestion=first, others=others)


class Pattern(Struct, frozen=True):
    """A kind of sentence, and its plain line.

    That is a template, in which `{0}` is the first slot, or a function that is given the sentence
    and the slots' tokens, and returns every line that could be meant. Lines that are meant
    together are one reading, with line breaks in it.
    """

    form: str
    reading: str | Callable[..., Iterable[str]]
    # Tokens that may stand anywhere in such a sentence, and add nothing to it. OLD may be one.
    passing: str = ""
    # Whether its function heeds the turn that is named. If not, it fits no sentence of the past.
    takes_turn: bool = False

    def lines(self, sentence: Sentence) -> list[str]:
        found = compiled(self.form).fullmatch(sentence.without(f"for {self.passing}"))
        if found is None or (sentence.is_past and not self.takes_turn):
            return []
        if not isinstance(self.reading, str):
            return list(self.reading(sentence, *found.groups("")))
        return [self.reading.format(*map(sentence.plain, found.groups("")))]


class Substitution(Struct, frozen=True):
    """Brings part of a sentence of play nearer to answers.

    It gives tokens, from a template or a function, which may return None to leave them as they
    are. `=0` is player 0 as a pick, where `@0` is a speaker.
    """

    form: str
    tokens: str | Callable[..., str | None]
    # If it holds only at some questions, their keys.
    at: str = ""

    def made_in(self, tokens: str, sentence: Sentence) -> str:
        def replacement(found: re.Match[str]) -> str:
            slots, how = found.groups(""), self.tokens
            new = how.format(*slots) if isinstance(how, str) else how(sentence, *slots)
            return found[0] if new is None else "".join(f"{token} " for token in new.split())

        form = compiled(self.form)
        holds = form.search(tokens) and (not self.at or sentence.asks(*self.at.split()))
        return form.sub(replacement, tokens) if holds else tokens


def _no_term(words: Sequence[str], now: Snapshot) -> tuple[str, int]:
    return "", 0


def _as_it_is(sentence: Sentence, line: str) -> Iterable[str]:
    return [line]


class Phrasebook(Struct, frozen=True):
    # Where it has a word of the common vocabulary, its own meaning holds.
    vocabulary: Vocabulary = {}
    patterns: Sequence[Pattern] = ()
    # Those that hold whatever game is being played, such as the making of a character.
    set_up: Sequence[Pattern] = ()
    substitutions: Sequence[Substitution] = ()
    # The id of the term, such as an ability, that some words begin with, and how many it takes.
    find_term: Callable[[Sequence[str], Snapshot], tuple[str, int]] = _no_term
    # The size of die that a token stands for, as in "Joe's defence was 5".
    dice: Mapping[str, int] = {}
    # The option that a token stands for, as in "10 chips each".
    options: Mapping[str, str] = {}
    # The sizes of die that may be rolled before they are asked for.
    early_dice: Sequence[int] = ()
    # The lines that a sentence of play could mean, given its answers.
    play_readings: Callable[[Sentence, str], Iterable[str]] = _as_it_is
    # The command for someone who goes home.
    leaving: str = "leave"
