"""Reduces a line to the tokens that patterns are matched against."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.engine.dialect import dialect_of
from companion.engine.parsing.words import COMMAS, QUOTES
from companion.engine.phrasebook import NUMBER, ORDINALS, Sentence
from companion.engine.replay.snapshot import Snapshot
from companion.language.sentences.lexicon import CLITIC, Inflected, lexicon_of
from companion.language.sentences.vocabulary import LAST_ROUND, LOOSE, NUMBERS, SHORT_TITLE, TITLES
from companion.text import unaccented

_WHEN = re.compile(
    r"(?i)(?<!\S)(?:back )?(?:(?:in|on|from|for|during) )?(?:the |his |her |their |that )?"
    rf"(?:(?P<which>last|previous|this(?! turn out)|{'|'.join(ORDINALS)}) (?:turn|round)"
    # "Ann's turn 4 3 2" is no turn's number.
    r"|(?P<own>(?<=['’]s ))?(?:turn|round) (?P<number>\d{1,6})\b(?(own)(?= [a-z]))"
    r"(?![ ,]*(?:and )?\d))"
)
_REPORTED = re.compile(
    r"(?i)(?<=\w) (says|said|reckons|insists)( that)? (he|she|his|her)\b(['’]s)?"
)
_SECOND_TRY = re.compile(
    r"(?i)\b(\d[\d ]*?)[ ,]+(?:no[ ,]+)?(?:sorry|i mean|wait|make that)[ ,]+"
    r"(?:an? )?(\d(?:[\d ]*\d)?)"
)
# What has a figure or a "one" in it, or looks like a name, and is none.
_BESIDE_THE_POINT = re.compile(
    r"(?i)^\d+ (\w+ )?(is|seems) (way |far |a bit )?too \w+[,.!]? "
    r"|^[^:\d]+ (vs?|against) [^:\d]+: (?=.* (vs?|against) )"
    r"| (on|with) the (big|large|little|small|red|blue|green|white|black) (ones?|die|dice)\b"
)
_SIDED = re.compile(r"(?i)\b(\w+)[- ]side[dr]\b|(?<=\d on the )(eight|twelve|twenty)\b(?![- ]side)")
_PIECE = re.compile(
    rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}](?:['’]s)?|[-+−]?\d{{1,3}}(?:,\d{{3}})+(?!\d)"
    rf"|[{COMMAS}()]|[^\s{COMMAS}()]+"
)
_BREAK = re.compile(rf"[{COMMAS}().!:…]+|[-–—]+>?|→")
_NOT = re.compile(r"(?i)(did|does|do|has|have|had|was|is|should|could|wo|ca)n['’]?t")
_WITH_UNIT = re.compile(r"(?i)([-+]?\d+)(hp)")
# Passed over only before another word. "Ann has 500" may be her total, and Will a newcomer.
_AUXILIARIES = ("has", "have", "had", "will", "can")


def sentence_of(line: str, like: Sentence, *, unlikely: bool = False) -> Sentence:
    """The line, said at the same table as the sentence `like`."""
    rest, turn = _without_when(_as_meant(line), like.now)
    read = _Tokenizer(rest, like.now, unlikely=unlikely)
    cues = read.cues | (like.cues & {"retry"})
    return replace(like, line=line, tokens=read.tokens, cues=cues, values=read.values, turn=turn)


def unlikely_reading(sentence: Sentence) -> Sentence:
    """In it "will" is a word though Will plays, and "Chip" is a newcomer."""
    words, lookup = re.findall(r"\w+", sentence.line), sentence.now.roster.lookup
    are_capitals_names = all(word.istitle() == bool(lookup(word)) for word in words)
    return sentence if are_capitals_names else sentence_of(sentence.line, sentence, unlikely=True)


def _as_meant(line: str) -> str:
    """With "Hank says he" as Hank, and "2 2 4, sorry, 2 2 3" as only the second.

    Words such as "500 is too many", "kids vs parents:" and "on the big one" are left off.
    """

    def later(found: re.Match[str]) -> str:
        is_alike = len(re.findall(r"\d+", found[1])) == len(re.findall(r"\d+", found[2]))
        return found[2] if is_alike else found[0]

    def die(found: re.Match[str]) -> str:
        sides = (found[1] or found[2]).lower()
        return f"d{NUMBERS.get(sides, sides)}"

    if " was " in line:  # As in "her 6 is a 9, it was upside down".
        line = re.sub(r"(?<=\d) is (?=(an? )?\d)", " was ", line)
    line = _SIDED.sub(die, line)
    return _SECOND_TRY.sub(later, _REPORTED.sub("", _BESIDE_THE_POINT.sub("", line)))


def _without_when(line: str, now: Snapshot) -> tuple[str, int | None]:
    """The line without words such as "last turn" or "in turn 3", and the turn that they name.

    Where dice are rolled a round is several turns, so a roll of "last round" is in no one turn.
    """
    found = _WHEN.search(line)
    if found is None or now.info is None:
        return line, None
    which, turn = (found["which"] or "").lower(), now.latest.game.turn
    if LAST_ROUND.search(line) and now.spec.has_dice:
        return f"{line[: found.start()]} earlier {line[found.end() :]}".strip(), None
    if found["number"] or which in ORDINALS:
        turn = int(found["number"] or ORDINALS.index(which) + 1)
    elif which != "this" and now.running:  # The last turn of a match that is over is its own.
        turn -= 1
    return f"{line[: found.start()]} {line[found.end() :]}".strip(), turn


def _pieces(line: str) -> Iterator[str]:
    """The words as they were typed, with a full stop for any punctuation between them."""
    for piece in _PIECE.findall(line):
        word = "" if _BREAK.fullmatch(piece) else piece.rstrip(".!:…")
        word = piece if re.fullmatch(rf"(?i){SHORT_TITLE}\.", piece) else word
        if negative := _NOT.fullmatch(word):
            yield from ({"wo": "will", "ca": "can"}.get(negative[1].lower(), negative[1]), "not")
        elif figure := _WITH_UNIT.fullmatch(word):
            yield from figure.groups()
        elif word:
            yield {"&": "and", "+": "plus"}.get(word, word)
        if word != piece and word.lower() not in ("v", "vs"):
            yield "-" if piece in ("-", "–") else "."


class _Tokenizer:
    """Reads one line. Its results are `tokens`, `cues` and `values`, as a `Sentence` has them."""

    def __init__(self, line: str, now: Snapshot, *, unlikely: bool) -> None:
        self._now, self._unlikely, self._is_shouted = now, unlikely, line.isupper()
        self._lexicon = lexicon_of(dialect_of(now), now.catalog)
        self._words = list(map(Inflected.of, _pieces(line)))
        self._unaccented = defaultdict[str, list[str]](list)
        names = now.roster.names()
        self._longest_name = max((len(name.split()) for name in names.values()), default=0)
        for id, name in names.items():
            if not name.isascii():
                self._unaccented[unaccented(name)].append(id)
        self.values: list[str] = []
        found: list[str] = []
        self._place = 0
        while self._place < len(self._words):
            tokens, length = self._next(self._words[self._place :])
            takes_back = "!wait" in tokens and any(one[0] not in "!," for one in found)
            found += ["remark"] if takes_back and found[-1:] != ["no"] else tokens
            self._place += length
        # As in "no Sam is leaving" or "wait no it was a 4", which lack their comma.
        start = next((place for place, one in enumerate(found) if one[0] not in "!,"), 0)
        if re.match(r"no ([@#\d]|!another|!oops|was )", " ".join(found[start:])):
            found[start] = "!no"
        self.cues = frozenset(token[1:] for token in found if token[0] == "!")
        self.tokens = tuple(token for token in found if token[0] != "!")

    @property
    def _previous(self) -> str:
        return self._words[self._place - 1].typed.lower() if self._place else "."

    def _next(self, words: Sequence[Inflected]) -> tuple[list[str], int]:
        """The tokens that `words` begin with, and how many words they take."""
        word, following = words[0], words[1].key if words[1:] else ""
        if word.key in (".", "-"):
            return ["-" if word.key == "-" and following[:1].isdecimal() else ","], 1
        tokens, length = self._lexicon.phrase_at(words)
        is_small = (length == 1 and tokens in ([], ["!another"])) or word.key in _AUXILIARIES
        player, name_length = self._name_at(words, is_word=bool(length))
        if player and not (name_length == 1 and self._is_word(word, length, is_small=is_small)):
            return [self._numbered("@", player)], name_length
        titled = CLITIC.sub("", " ".join(one.typed for one in words[:2]))
        if word.key.rstrip(".") in TITLES and " " in titled and titled.istitle():
            return [self._numbered("?", titled)], 2
        if word.key == "one" and following and "reason" in self._lexicon.phrase_at(words[1:])[0]:
            return [], 1  # As in "and one fell on the floor".
        if length < 2 and (number := self._number(word)):
            return [number], 1
        if term := self._term_at(words, length):
            return term
        if tokens != ["thing"] and self._is_new_name(word, following, is_small=is_small):
            return [self._unknown(word)], 1
        if length:
            return tokens, length
        if word.key == "nat" and self._is_roll(words[1:]):
            return [], 1
        is_listed = self._previous == "and" and not self._is_roll(words[1:])
        if word.key in _AUXILIARIES and not is_listed and following not in ("", ".", "and"):
            return self._auxiliary(words), 1
        return [self._unknown(word)], 1

    def _is_word(self, word: Inflected, phrase_length: int, *, is_small: bool) -> bool:
        """Whether a player's name, such as Skip or Will, is here only the word."""
        if not (word.typed.islower() and (phrase_length or is_small)):
            return False
        is_noun = self._previous in ("a", "the") or self._previous.isdecimal()
        # A name at the start is never passed over, since the dice would go to someone else.
        return (is_noun and not is_small) or (self._unlikely and bool(self._place or not is_small))

    def _auxiliary(self, words: Sequence[Inflected]) -> list[str]:
        """It adds nothing to another verb. "Ann had 4" is a roll, but "Ann has 4" may be chips."""
        rest = [word for word in words[1:] if word.key not in LOOSE]
        if self._is_roll(rest):
            return ["roll" if words[0].key == "had" and self._has_dice else "have"]
        return ["have"] if rest and words[0].key[:2] == "ha" and self._term_at(rest, 0) else []

    @property
    def _has_dice(self) -> bool:
        return self._now.info is not None and self._now.spec.has_dice

    def _is_roll(self, words: Sequence[Inflected]) -> bool:
        return any(self._number(word) for word in [w for w in words if w.key not in LOOSE][:1])

    def _number(self, word: Inflected) -> str:
        """The token of a number, a plural such as "fours", or a die."""
        digits = str(next((NUMBERS[form] for form in word.forms if form in NUMBERS), word.key))
        if word.key not in (digits, *NUMBERS):
            return f"{digits}s"
        if digits.isdecimal() and self._previous in ("the", "that", "his", "her", "their"):
            return f"#{digits}"
        if several := re.fullmatch(r"(d\d+)'?s", digits):
            return f"0{several[1]}"
        return digits if re.fullmatch(rf"{NUMBER}|\d+s|\d?d\d+", digits) else ""

    def _name_at(self, words: Sequence[Inflected], *, is_word: bool) -> tuple[str, int]:
        """The player whose whole name the words begin with, and how many of them it takes."""
        for length in range(min(len(words), self._longest_name), 0, -1):
            typed = " ".join(word.typed for word in words[:length])
            names = [typed, CLITIC.sub("", typed)]
            if re.fullmatch(SHORT_TITLE, words[0].key):  # As in "mr k", who is Mr. K.
                names.append(names[-1].replace(" ", ". ", 1))
            is_owner = typed.islower() or re.match(r"d\d", "".join(w.key for w in words[1:2]))
            if is_owner and self._words[1:] and not is_word:  # As in "joes d8".
                names.append(typed.removesuffix("s"))
            for name in names:
                if player := self._player(name.strip(QUOTES)):
                    return player, length
        return "", 0

    def _player(self, name: str) -> str | None:
        """Accents may be left off, unless that makes two names alike."""
        found = self._unaccented.get(name.lower(), [])
        return self._now.roster.lookup(name) or (found[0] if len(found) == 1 else None)

    def _term_at(
        self, words: Sequence[Inflected], phrase_length: int
    ) -> tuple[list[str], int] | None:
        """A term gives way to a phrase that is as long, unless that is a long word of its own."""
        first, keys = words[0].key, [word.key for word in words[:5]]
        term, length = dialect_of(self._now).phrasebook.find_term(keys, self._now)
        is_own = term in words[0].forms or (first in term.split("-") and len(first) > 4)
        wins = length > phrase_length or (length == phrase_length and (is_own or length > 1))
        return ([f"&{term}"], length) if term and wins and first not in _AUXILIARIES else None

    def _is_new_name(self, word: Inflected, following: str, *, is_small: bool) -> bool:
        """Whether its capital shows that a word of the vocabulary is somebody's name."""
        is_article = word.key == "a" and (self._is_shouted or following[:1].isdecimal())
        if not word.typed.istitle() or word.key == "i" or is_article:
            return False
        if not is_small:
            return self._unlikely
        # In "An 350" the small word is more likely meant for Ann.
        is_short = any(name.startswith(word.typed) for name in self._now.roster.names().values())
        is_first = self._previous == "."
        return (
            self._unlikely
            or (is_short and following.lstrip("-+")[:1].isdecimal())
            or not is_first
            or following == "and"
        )

    def _unknown(self, word: Inflected) -> str:
        return self._numbered("?", CLITIC.sub("", word.typed).strip(QUOTES))

    def _numbered(self, mark: str, value: str) -> str:
        """A player has one token, however often they are named."""
        if mark == "?" or value not in self.values:
            self.values.append(value)
            return f"{mark}{len(self.values) - 1}"
        return f"{mark}{self.values.index(value)}"
