"""Questions, such as "who's winning?", as the screen word that answers them.

They store nothing, so one telling word is enough, and the rest need not be known.
"""

import re

from companion.engine.input.command import Input
from companion.engine.phrasebook import Sentence
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.command_words import AS_COMMAND, is_accepted
from companion.language.reader import LONGEST_SENTENCE, read_at
from companion.language.screen_words import ScreenCommand
from companion.language.syntax import syntaxes
from companion.text import name_key

_CLAUSE = r"(?:^|[,.!] )(?:so |ok |okay |and |now |please |let'?s |can you )*"
_ASKING = "who|what|how|where|whose|show|check|see|tell me|give me|remind me|let me see|can i"
_ASKS = re.compile(rf"{_CLAUSE}(?:{_ASKING})(?:'?s)?\b.| .*\?$")
_WRITE_UP = re.compile(rf"{_CLAUSE}write (?:it |it all |the \w+ |tonight )?up\b")
_ABOUT_THE_GAME = re.compile(
    r"\b(?:what|which)\b.*\b(?P<list>classes|races|spells)\b"
    r"|\bwhat does (?P<word>[a-z -]+) (?:do|mean)\b"
    r"|\bthe rules\b|\bhow do (?:you|we|i) play\b"
)
# The first that is mentioned gives the word.
_TOPICS = {
    r"recap|summary|write-up": "recap",
    r"owe[sd]?|debts?|tab|balances?|pays? whom?|settle|square|standings|results": "standings",
    r"odds|chances": "odds",
    r"log|history": "history",
    r"winning|ahead|lead(ing)?|scores?|stand|doing|chips?|hp|health|hit points|on( now)?\??$|"
    r"whose (turn|go)|who'?s (next|up)|can \w+ (do|use)": "sheets",
}


def asked_for(line: str, now: Snapshot) -> ScreenCommand | None:
    text = name_key(line) if len(line) <= LONGEST_SENTENCE else ""
    if any(map(str.isdecimal, text)) or not (_ASKS.search(text) or _WRITE_UP.search(text)):
        return None
    topics = (word for topic, word in _TOPICS.items() if re.search(rf"\b(?:{topic})(?!\w)", text))
    word = "export" if _WRITE_UP.search(text) else next(topics, "")
    return ScreenCommand(word) if word and not _is_for_the_session(line, now) else None


def _is_for_the_session(line: str, now: Snapshot) -> bool:
    """Whether it is a command, a comment or answers: anyone may be called Who."""
    if name_key(line).split()[0].lstrip(AS_COMMAND) in syntaxes(now):
        return True
    try:
        reading = read_at(line, now)
    except Refusal:
        return False
    return not isinstance(reading, Entry | Input) or is_accepted(reading, now)


def help_line(sentence: Sentence) -> list[str]:
    """For a question about the game itself, such as "what classes are there?"."""
    found = _ABOUT_THE_GAME.search(name_key(sentence.line))
    topic = found and (found["list"] or found["word"] or "rules")
    return list(filter(sentence.accepts, [f"help {topic}"])) if found else []
