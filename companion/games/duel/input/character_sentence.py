"""A character in words, such as "Maya is an elf ranger with 3 attack, and knows Dispel"."""

import re
from collections.abc import Iterable

from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import SMALL_WORDS
from companion.engine.phrasebook import Sentence
from companion.games.duel.party import Party
from companion.games.duel.prose.wording import printed_names
from companion.text import fold

_OPENING = re.compile(
    r"(?i)(?:make (?P<made>.+?)(?= an? )|(?P<name>.+?)(?: is(?: playing)?|['’]s| plays| will be))"
    r"(?: as)? an? (?P<build>.+?)[.!]?"
)
_STAT = re.compile(
    r"(?:(\d+) (?:points? )?(?:in )?)?\b(at(?:tac)?k|def(?:en[cs]e)?)\b(?(1)|(?: of | ?= ?| )(\d+))"
)
_PASSED_OVER = SMALL_WORDS | {"he", "she", "they", "who", "knows", "know", "has", "spell", "spells"}


def character_line(sentence: Sentence, _: str) -> Iterable[str]:
    found = _OPENING.fullmatch(sentence.line)
    if found is None:
        return []
    rest, rulebook = fold(found["build"]), sentence.now.extra(Party).rulebook()
    stats = [
        f"{'atk' if stat[2][0] == 'a' else 'def'}={stat[1] or stat[3]}"
        for stat in _STAT.finditer(rest)
    ]
    rest, spells = _STAT.sub(" ", rest), []
    for label, id in ({id: id for id in rulebook.spells} | printed_names(rulebook.spells)).items():
        rest, times = re.subn(rf"(?<![\w-]){re.escape(fold(label))}(?![\w-])", " ", rest)
        spells += [id] * times
    words = [
        word for word in re.split(r"[\s,;]+|spells=", rest) if word and word not in _PASSED_OVER
    ]
    if not words or words[0] not in rulebook.races:
        return []
    name = quoted((found["made"] or found["name"]).strip('"'))
    known = [f"spells={','.join(spells)}"] if spells else []
    return [" ".join(["character", name, *words, *stats, *known])]
