"""Holds back the readings that the rest of a sentence puts in doubt."""

import re

from companion.engine.phrasebook import Sentence
from companion.errors import Refusal
from companion.language.sentences.asides import THE_TYPIST, command_of

# What is said of the future must not stop or change the match that is running.
_LATER = re.compile(
    r"(?i)\b(next (game|match|time)|after th(is|at)|then we|next$|one more \w+|last (game|turn),|"
    r"once|when|until)\b"
)
_AT_ONCE = re.compile(r"(?m)^(end|new|rematch|concede|fix \w+=)")
# With one of these it may be only a pause, a question, or the end of a turn.
_NOT_FOR_GOOD = re.compile(
    r"(?i)^(is|are) |\b(a break|pause|resume|continue|carry on|check|wrong|turn|round)\b"
)
_AS_THE_TYPIST = re.compile(r"(?i)(i['’]?m|me) (an?|and|again|vs?|against)\b|i['’]ll \w+$")
_WITH_THE_TYPIST = re.compile(r"(?i)(\w+) (?:and|vs?|against) (?:i|me)\b")
# One of these after another of its kind may be in place of it.
_REPEATABLE = ("join", "leave", "adjust", "swap")


def check_typist(sentence: Sentence) -> None:
    """There is no telling who "I" am, unless it is whoever is asked."""
    question = sentence.question
    named = {sentence.player(token) for token in sentence.tokens if token[0] == "@"}
    is_another = question and question.dice and question.player in named
    opens_with_a_roll = THE_TYPIST.match(sentence.line) and re.match(
        r"(get |roll )?\d", sentence.without()
    )
    beside = _WITH_THE_TYPIST.findall(sentence.line)
    is_listed = any(word.istitle() or sentence.now.roster.lookup(word) for word in beside)
    if _AS_THE_TYPIST.match(sentence.line) or is_listed or (is_another and opens_with_a_roll):
        raise Refusal("Give every player by name, yourself too")


def weighed(readings: list[str], sentence: Sentence) -> list[str]:
    """Without those that may be meant for later, and with any other that is as likely."""
    now, line = sentence.now, sentence.line
    if now.running and _LATER.search(line):
        readings = [one for one in readings if not _AT_ONCE.search(one)]
    for reading in filter(sentence.accepts, readings):
        command, (plain, _, aside) = command_of(reading, sentence), reading.partition(" # ")
        # Whoever "has to go", with a reason, may be back before the duel is over.
        may_be_back = command == "concede" and aside and "concede" not in sentence.tokens
        if may_be_back or (command == "end" and _NOT_FOR_GOOD.search(line)):
            raise sentence.refusal("That would end the match for good", plain)
        is_again = command in _REPEATABLE and now.entry and now.entry.type == command
        if is_again and sentence.cues & {"oops", "no", "instead"} and "also" not in sentence.cues:
            return [reading, f"undo\n{reading}"]
    return readings
