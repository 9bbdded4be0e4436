"""Finds the plain line that a refused one stands for, or else says what would work."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.engine.parsing.words import QUOTES
from companion.engine.phrasebook import Sentence
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.reader import LONGEST_SENTENCE, read_entry
from companion.language.sentences import advice
from companion.language.sentences.clauses import clause_readings
from companion.language.sentences.patterns import readings_of
from companion.language.sentences.tokens import sentence_of
from companion.text import listed

_REQUEST = re.compile(r"(?i)(can|could|shall) (you|we) ")

# Returns what a plain line would store, or raises its refusal.
Trial = Callable[[str], object]


def may_be_sentence(line: str) -> bool:
    is_short = len(line) <= LONGEST_SENTENCE
    return is_short and any(map(str.isalpha, line)) and sum(map(line.count, QUOTES)) % 2 == 0


def plain_lines(
    line: str, refusal: Refusal, now: Snapshot, history: Projection, trial: Trial
) -> list[str]:
    """What to enter in place of a `line` that met `refusal`, or the best refusal that there is.

    That is one plain line or, as for a turn that is given with its dice, two.
    """
    line = " ".join(line.split())
    line = line.removesuffix("?") if _REQUEST.match(line) else line
    outcome_of = partial(_outcome, trial, now)
    read = partial(sentence_of, now=now, history=history, accepts=partial(_accepts, outcome_of))
    sentence = read(line)
    readings = [] if line.endswith("?") else _readings(sentence, read(line, unlikely=True))
    accepted: list[tuple[str, object]] = []
    refusals: list[tuple[str, Refusal]] = []
    for plain in dict.fromkeys(readings):
        try:
            outcome = outcome_of(plain)
        except Refusal as error:
            refusals.append((plain, error))
        else:
            if all(outcome != other for _, other in accepted):
                accepted.append((plain, outcome))
    if accepted[1:]:
        both = listed((f"“{advice.in_one(plain)}”" for plain, _ in accepted), "or")
        raise Refusal(f"That could mean {both}: enter the one that you mean")
    if accepted:
        return accepted[0][0].splitlines()
    raise (
        advice.for_reading(sentence, *refusals[0])
        if refusals
        else advice.for_line(sentence, refusal)
    )


def _readings(sentence: Sentence, unlikely: Sentence) -> list[str]:
    """Where a player's name is also a word, both ways of taking it count."""
    readings, others = readings_of(sentence), []
    is_word = any(name not in unlikely.values for name in sentence.values)
    if unlikely.tokens != sentence.tokens and (is_word or not readings):
        with suppress(Refusal):
            others = list(filter(sentence.accepts, readings_of(unlikely)))
    return [*readings, *others] or clause_readings(sentence)


def _outcome(trial: Trial, now: Snapshot, reading: str) -> object:
    """A reading of two lines must be of two entries, so that both can be tried beforehand."""
    if "\n" not in reading:
        return trial(reading)
    for line in reading.splitlines():
        now = now.after(read_entry(line, now))
    return reading


def _accepts(outcome_of: Trial, reading: str) -> bool:
    try:
        outcome_of(reading)
    except Refusal:
        return False
    return True
