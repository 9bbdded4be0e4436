"""Sentences of two clauses: two things that happened, or one and a remark on it."""

import re
from contextlib import suppress

from msgspec.structs import replace

from companion.engine.phrasebook import Sentence
from companion.errors import Refusal
from companion.language.sentences.patterns import readings_of
from companion.language.sentences.tokens import sentence_of
from companion.language.syntax import syntaxes

_BETWEEN = re.compile(r"(?i)(?:[,;.!:]+| [-–—]) (?:and |so |then )*| (?:and|so|because)(?: then)? ")
_MOST_PARTINGS = 5
# With one of these, a remark may take back what the other clause says, or put it off.
_DOUBT = re.compile(r"(?i)\b(but|though|if|unless|yet|just|only|earlier|before|after|again|will)\b")
# What may be said beside a roll. Beside anything else, a remark may also give the reason for it.
_ORDER = {"turn", "go", "up", "next", "first", "back", "to"}
_BESIDE_PLAY = (_ORDER - {"to"}) | {"win", "lose", "out", "down", "dead"}
_REASONS = {"not", "roll", "get", "was", "miss", "away", "here", "owed", "in", "to"}
_REASONS |= {"on", "at", "off", "defender", "game", "team", "home", "have", "reason", "enough"}
_EXPLAINED_BY_DENIAL = ("turn", "skip", "undo", "drop", "fix", "forgot")


def clause_readings(whole: Sentence) -> list[str]:
    """The readings of the first parting of the sentence that gives any."""
    for parting in _partings(whole):
        head, tail = _clauses(whole, parting)
        first, second = _alone(head), _alone(tail)
        if first and second:
            is_past = whole.is_mend or whole.cues & {"oops", "no"}
            both = (_joined(a, b, whole) for a in first for b in second)
            # "Bob got 300, and stops there" must not end the match.
            is_last = any(line.split()[0] in ("end", "concede") for line in second)
            is_plain = not (is_past or is_last)
            lines = [one for one in both if one in first or (one.count("\n") < 2 and is_plain)]
        elif parting[0] == " and " or _DOUBT.search((tail if first else head).line):
            continue
        else:
            lines = [line for line in first or second if _is_remark(tail if first else head, line)]
        if lines := list(filter(whole.accepts, lines)):
            return lines
    return []


def _partings(whole: Sentence) -> list[re.Match[str]]:
    """Each is tried, so a sentence with many has none. Nor has one that takes itself back."""
    partings = [] if "remark" in whole.tokens else list(_BETWEEN.finditer(whole.line))
    return partings if len(partings) <= _MOST_PARTINGS else []


def _joined(first: str, second: str, whole: Sentence) -> str:
    """Answers go on one line, and anything else on two."""
    if first == second:
        return first
    has_command = any(line.split()[0] in syntaxes(whole.now) for line in (first, second))
    return f"{first}\n{second}" if has_command else f"{first} {second}"


def one_clause(whole: Sentence) -> list[str]:
    """What would be accepted without a first or last clause that names no one and no number."""
    lines = []
    for parting in _partings(whole):
        clauses = _clauses(whole, parting)
        for kept, left_off in (clauses, clauses[::-1]):
            if not re.search(r"(?<!\S)[-+#@&]?\d|&", left_off.without()) and not _alone(left_off):
                lines += [one for one in _alone(kept) if "\n" not in one and whole.accepts(one)]
    return lines


def _clauses(whole: Sentence, parting: re.Match[str]) -> list[Sentence]:
    texts = whole.line[: parting.start()], whole.line[parting.end() :]
    clauses = (sentence_of(text, whole.now, whole.history, whole.accepts) for text in texts)
    return [replace(clause, cues=whole.cues) for clause in clauses]


def _alone(clause: Sentence) -> list[str]:
    with suppress(Refusal):
        return readings_of(clause) if clause.without() else []
    return []


def _is_remark(clause: Sentence, plain: str) -> bool:
    """Whether it leaves `plain` standing. It has no number, and no word that is unknown."""
    command = plain.split()[0]
    words = {word for word in clause.without("for").split() if word[0] != "@"}
    words -= {f"&{word}" for word in plain.split()}
    if not words:  # As in "Tom goes home, Sam too".
        return False
    if command not in syntaxes(clause.now):
        return words <= _BESIDE_PLAY
    # Beside a ruling, "it was Carl's turn" may ask for another.
    others = [name for name in clause.tokens if name[0] == "@" and clause.plain(name) not in plain]
    if others and words & {*_ORDER, "out", "off", "home"} and "not" not in words:
        return False
    is_bare = words == {"not"}
    words -= {"use", "call"} if "not" in words else set()
    # "Not really" and "she is not playing" deny the other clause, and give no reason for it.
    is_denial = "not" in words and (is_bare or command not in _EXPLAINED_BY_DENIAL)
    return words <= _BESIDE_PLAY | _REASONS and not is_denial
