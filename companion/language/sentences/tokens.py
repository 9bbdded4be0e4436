"""Reduces a line to the tokens that patterns are matched against."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from companion.engine.dialect import dialect_of
from companion.engine.parsing.word_lookup import SMALL_WORDS
from companion.engine.parsing.words import COMMAS, QUOTES, ascii_digits
from companion.engine.phrasebook import NUMBER
from companion.engine.replay.snapshot import Snapshot
from companion.text import name_key

# Each base form, and the other forms of it.
_WORDS = {
    "roll": "rolls rolled rolling throw throws threw thrown throwing get gets got die dice lands "
    "landed tosses tossed chucks",
    "use": "uses used using cast casts casting try tries tried play plays played playing "
    "fires fired shoots activates activated attempts attempted calls",
    "pick": "picks picked picking choose chooses chose chosen choice",
    "pass": "passes passed passing",
    "was": "were meant",
    "actually": "really",
    "not": "didn't didnt doesn't doesnt don't dont never won't hasn't",
    "no": "nope",
    "nothing": "none",
    "yes": "yeah yep yup sure",
    "join": "joins joined joining arrive arrives arrived arriving comes came sits",
    "add": "adds seat",
    "leave": "leaves leaving quit quits",
    "remove": "cancel delete scratch",
    "go": "goes went going gone",
    "concede": "concedes conceded conceding resigns resigned forfeits forfeited surrenders",
    "give": "gives gave given giving hands handed sends sent sticks stuck puts put dumps",
    "pay": "pays paid paying settles settled",
    "forgot": "forget forgets forgotten",
    "skip": "skips skipped misses",
    "swap": "swaps swapped trade trades traded switch switches switched",
    "start": "starts started begin begins",
    "lose": "loses lost",
    "take": "takes took",
    "gain": "gains gained",
    "drop": "drops dropped",
    "end": "stop finish",
    "game": "match table",
    "team": "side",
    "double": "pair",
    "seats": "places",
    "usually": "always",
    "chips": "chip",
    "points": "point pts",
}
_ALSO = (
    "fix undo adjust rename rematch turn to on at in out up down back after before here home "
    "first next again both all twice triple left right hp damage over instead -"
)
# Passed over, besides the small words.
_FILLERS = (
    "is are am do does did will it it's its that that's this now so ok okay oh oops sorry wait "
    "please also too but he she they him them us let's lets says said shows showed i i'm we "
    "we're he's she's they're who only another other own finally quickly hmm um er ouch nice "
    "there yet still anything something bother bothers want wants wanted decides decided fails "
    "failed succeeds works worked misread mistake wrong earlier"
)
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
# Turns of phrase, and the words that they come to.
_PHRASES = {
    r"^(no|nope)([,!]| wait,?)(?= +\w)|(hang|hold) on": "",
    r"out of turn|jump(s|ed) in|my (mistake|bad)|as well": "",
    r"on the (fours|sixes|d6s)": "",
    r"(comes?|came) up with|ends? up with": "roll",
    r"(turn|show)(s|ed) up|walk(s|ed) in|is back|(and )?wants to play|sits? in": "join",
    r"(go(es)?|went|going) for|opts for": "use",
    r"heads? (home|off|out)|(is|has) (off|gone)( home)?$": "leaves",
    r"to settle up|after all|this time|on paper|(and )?deal (him|her|them) in|i missed it": "",
    r"settle[sd] up": "pays",
    r"makes? it|made it|rolled first": "roll",
    r"i (wrote|typed|put|said|entered)( down)?": "not",
    # The second word is unknown, so the correction is only offered.
    r"should(['’]ve| have)? be(en)?": "was should",
    r"^that['’]s (it|all)( for (tonight|today))?": "end game",
    r"(this|that|the other|the next|the second) one": "it",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_PIECE = re.compile(
    rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}](?:['’]s)?|[-+−]?\d{{1,3}}(?:,\d{{3}})+(?!\d)|[^\s{COMMAS}()]+"
)
_POSSESSIVE = re.compile(r"['’]s?$")
_WHEN = re.compile(
    r"(?i)(?<!\S)(?:back )?(?P<word>(?:in|on|from|for|during) )?(?:the |his |her |their )?"
    rf"(?:(?P<which>last|previous|this|{'|'.join(_ORDINALS)}) (?:turn|round)"
    r"|(?<=\S )(?:turn|round) (?P<number>\d{1,6})(?(word)\b|(?=[.!]?$)))[,.!]?"
)
_LONGEST_NAME = 4


def without_when(line: str, now: Snapshot) -> tuple[str, int | None]:
    """The line without words such as "last turn" or "in turn 3", and the turn that they name."""
    found = _WHEN.search(line)
    if found is None or now.info is None:
        return line, None
    which, turn = (found["which"] or "").lower(), now.latest.game.turn
    if found["number"] or which in _ORDINALS:
        turn = int(found["number"] or _ORDINALS.index(which) + 1)
    elif which != "this" and now.running:  # The last turn of a match that is over is its own.
        turn -= 1
    return f"{line[: found.start()]} {line[found.end() :]}".strip(), turn


def is_chatty(line: str) -> bool:
    """Whether it holds a word that no plain line of answers would."""
    return any(word in (*SMALL_WORDS, *_FILLERS.split()) for word in name_key(line).split())


def readings_of(line: str, now: Snapshot) -> Iterator[tuple[str, list[str]]]:
    """The tokens, and what each numbered one stands for.

    A player may be called A or Will, so there is a second reading in which such a word is a word.
    """
    own = dialect_of(now).phrasebook.words
    forms = {form: base for base, others in {**_WORDS, **own}.items() for form in others.split()}
    forms |= {word: word for word in (*_WORDS, *own, *_ALSO.split())}
    forms |= {word: str(number) for number, word in enumerate(_NUMBERS.split())}
    forms |= dict.fromkeys((*SMALL_WORDS - {"to"}, *_FILLERS.split(), "&"), "")
    for number, word in enumerate(_NUMBERS.split()):
        forms |= dict.fromkeys((f"{word}s", f"{word}es", f"{number}s", f"{number}'s"), f"{number}s")
    for phrase, words in {**dialect_of(now).phrasebook.phrases, **_PHRASES}.items():
        line = re.sub(rf"(?i)(?<![\w'’])(?:{phrase})(?![\w'’])", f" {words} ", line)
    pieces = [piece.rstrip(".!:") for piece in _PIECE.findall(line)]
    first = _tokens(list(filter(None, pieces)), now, forms, names_first=True)
    yield first
    if any(name_key(name) in forms for name in now.roster.names().values()):
        yield _tokens(list(filter(None, pieces)), now, forms, names_first=False)


def _tokens(
    pieces: list[str], now: Snapshot, forms: Mapping[str, str], *, names_first: bool
) -> tuple[str, list[str]]:
    tokens: list[str] = []
    values: list[str] = []
    while pieces:
        word = ascii_digits(name_key(pieces[0])).replace("−", "-")
        player, length = _name_at(pieces, now)
        term, term_length = dialect_of(now).phrasebook.find_term(pieces, now)
        if player and (names_first or length > 1 or word not in forms or not tokens):
            tokens.append(f"@{len(values)}")
            values.append(player)
        elif (
            term
            and (term_length > 1 or word == term or word not in forms)
            and not _is_auxiliary(word)
        ):
            tokens.append(f"&{term}")
            length = term_length
        else:
            length, following = 1, "".join(pieces[1:2])
            if word in forms and not _may_be_name(pieces, now):
                tokens += forms[word].split()
            elif re.fullmatch(rf"{NUMBER}|\d?d\d+", word):
                tokens.append(word)
            elif word == "had" and following[:1].isdecimal() and now.info and now.spec.has_dice:
                tokens.append("roll")
            elif not (_is_auxiliary(word) and following.isalpha()):
                tokens.append(f"?{len(values)}")
                values.append(_POSSESSIVE.sub("", pieces[0]).strip(QUOTES))
        del pieces[:length]
    # As in "turns the tables", or "yeah, yes". Two of a number are two dice.
    tokens = [one for before, one in pairwise(["", *tokens]) if one != before or _may_repeat(one)]
    if "actually" in tokens:
        tokens = ["actually", *(token for token in tokens if token != "actually")]
    return "".join(f"{token} " for token in tokens), values


def _may_repeat(token: str) -> bool:
    return token in ("left", "right", "-", "pass") or token.lstrip("-+")[:1].isdecimal()


def _may_be_name(pieces: list[str], now: Snapshot) -> bool:
    """In "An 350" the small word is more likely meant for Ann, and so is not passed over."""
    word, number = pieces[0], "".join(pieces[1:2]).lstrip("-+−")[:1]
    starts = any(name.startswith(word) for name in now.roster.names().values())
    return word.istitle() and starts and number.isdecimal()


def _is_auxiliary(word: str) -> bool:
    """As in "has paid". Before a number it is a verb, and "Ann has 500" may be her total."""
    return word in ("has", "have", "had")


def _name_at(pieces: list[str], now: Snapshot) -> tuple[str, int]:
    """The player whose whole name the pieces begin with, and how many of them it takes."""
    for length in range(min(len(pieces), _LONGEST_NAME), 0, -1):
        typed = " ".join(pieces[:length])
        for name in (typed, _POSSESSIVE.sub("", typed)):
            if player := now.roster.lookup(name.strip(QUOTES)):
                return player, length
    return "", 0
