"""A character in words, such as "Maya is an elf ranger with 3 attack, and knows Dispel"."""

import re
from collections.abc import Iterable

from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import SMALL_WORDS
from companion.engine.phrasebook import Sentence
from companion.games.duel.party import Party
from companion.games.duel.prose.wording import printed_names
from companion.text import fold

_ADJECTIVES = {"elven": "elf", "elvish": "elf", "dwarven": "dwarf", "orcish": "orc"}
# What may stand before the name, between it and the race, and among the rest.
_OPENING = re.compile(
    r"(?i)^(?:(?:ok|okay|fine|right|so|and|now|next|let['’]?s|please|make|give|create|add|new|"
    r"build|roll up|me|an?|character|for|called|named)\b[,:]? *)*"
)
_LINK = re.compile(
    r"(?i)(?:['’]s|[ ,:-]+(?:is|will|be|wants|going|to|play|plays|playing|as|picks|takes|an?|race|"
    r"now|switching|switches|changes|becomes|"
    r"s?he['’]s))*[ ,:-]*$"
)
_PLAIN = re.compile(r"(?i)(character .*=|(define|respec|fix|insert) )")
_JOINING = re.compile(
    r"(?i) (?:(?:arrives|turns up|shows up|is here),? and )?(?:wants to )?(?:joins?|arrives) "
)
_CALLED = re.compile(r"(?i) (?:called|named) (\w+)")
_PASSED_OVER = SMALL_WORDS | {"he", "she", "they", "who", "he's", "she's", "is", "has", "class"}
_PASSED_OVER |= {
    "knows",
    "know",
    "knowing",
    "take",
    "takes",
    "taking",
    "puts",
    "putting",
    "can",
    "cast",
}
_PASSED_OVER |= {"spell", "spells", "as", "plus", "gets"}
_STAT = re.compile(
    r"(?:\+?(\d+) (?:points? )?(?:in |into |on |of )?)?\b(at(?:tac)?k|att|def(?:en[cs]e)?)\b"
    r"(?(1)|(?: of |:? | ?= ?)\+?(\d+))"
)
_HP = re.compile(r"(?i)\b\d+ ?(hp|health|hit points)\b")
_COUNTS = ("zero", "one", "two", "three", "four", "five")


def character_line(sentence: Sentence, _: str) -> Iterable[str]:
    rulebook = sentence.now.extra(Party).rulebook()
    races = "|".join(map(re.escape, [*rulebook.races, *_ADJECTIVES]))
    found = re.fullmatch(rf"(?i)(.*?)\b({races})\b(?![-'’])(.*?)[.!]?", sentence.line)
    # The refusal of a plain line says best what is wrong.
    if found is None or _PLAIN.match(sentence.line):
        return []
    before, race, rest = found.groups()
    if re.search(rf"(?i)\b({races})\b(?![-'’])", rest):  # It is about two people.
        return []
    before, joins = _JOINING.subn(" ", before)
    name = _LINK.sub("", _OPENING.sub("", before))
    if not name and (called := _CALLED.search(rest)):
        name, rest = called[1], rest.replace(called[0], "")
    words = name.split()
    is_name = len(words) == 1 or name[:1] == '"' or all(word.istitle() for word in words)
    if not name or "," in name or not (is_name or sentence.now.roster.lookup(name)):
        return []
    rest, has_hp = _HP.subn(" ", rest)
    build = _build(fold(rest), {id: id for id in rulebook.spells} | printed_names(rulebook.spells))
    race = _ADJECTIVES.get(fold(race), fold(race))
    who = quoted(name.strip('"'))
    line = " ".join(["character", who, race, *build])
    if has_hp or not sentence.accepts(line):
        _offer(line, sentence, has_hp=bool(has_hp))
    return [f"{line}\njoin {who}" if joins and sentence.now.running else line]


def _offer(line: str, sentence: Sentence, *, has_hp: bool) -> None:
    """Refuse a character that has HP or has no points, with the nearest line that would do."""
    working = next(filter(sentence.accepts, (line, f"{line} atk=3")), "")
    cause = "Say how the 5 points are split between attack and defence"
    if has_hp:
        cause = "HP belongs to the match, as in: new duel Ann Bob hp=30"
    if working or has_hp:
        raise sentence.refusal(cause, working or line)


def _build(rest: str, spells: dict[str, str]) -> list[str]:
    """The words of a `character` line after the race. That line refuses any that are unknown."""
    for number, word in enumerate(_COUNTS):
        rest = re.sub(rf"\b{word}\b", str(number), rest)
    stats = [
        f"{'atk' if stat[2][0] == 'a' else 'def'}={stat[1] or stat[3]}"
        for stat in _STAT.finditer(rest)
    ]
    rest, known = re.sub(r"\bno spells\b", " ", _STAT.sub(" ", rest)), []
    for label, id in spells.items():
        rest, times = re.subn(rf"(?<![\w-]){re.escape(fold(label))}(?![\w-])", " ", rest)
        known += [id] * times
    words = re.split(r"[\s,;.:()]+|spells=", rest.replace("’", "'"))
    others = [word for word in words if word and word not in _PASSED_OVER]
    return [*others, *stats, *([f"spells={','.join(known)}"] if known else [])]
