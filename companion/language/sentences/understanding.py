"""Finds the plain line that a refused one stands for, or else says what would work."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.parsing.words import QUOTES
from companion.engine.phrasebook import Sentence, compiled
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.reader import LONGEST_SENTENCE, read_entry
from companion.language.sentences import advice
from companion.language.sentences.clauses import clause_readings
from companion.language.sentences.doubts import check_typist, weighed
from companion.language.sentences.kinds.stand_ins import is_for_the_seat, under_the_players_name
from companion.language.sentences.patterns import readings_of
from companion.language.sentences.questions import help_line
from companion.language.sentences.tokens import sentence_of, unlikely_reading
from companion.text import listed

_REQUEST = re.compile(r"(?i)(can|could|shall) (you|we) ")
_QUESTION = re.compile(r"(?i)\?$|^(what|which) ")


class Tried(Struct, frozen=True):
    # Two wordings of one thing store the same.
    stored: object
    after: Snapshot


# Returns what a plain line would come to, or raises its refusal.
Trial = Callable[[str], Tried]


class Context(Struct, frozen=True):
    """What a session knows that bears on a sentence."""

    now: Snapshot
    history: Projection
    trial: Trial
    owed: Callable[[str, str], int]
    # The line before, if that was refused too.
    refused: str


def may_be_sentence(line: str) -> bool:
    is_short = len(line) <= LONGEST_SENTENCE
    return is_short and any(map(str.isalpha, line)) and sum(map(line.count, QUOTES)) % 2 == 0


def plain_lines(line: str, refusal: Refusal, context: Context) -> list[str]:
    """What to enter in place of a `line` that met `refusal`, or the best refusal that there is.

    That is one plain line or, as for a turn that is given with its dice, several.
    """
    line = " ".join(line.split())
    line = line.removesuffix("?") if _REQUEST.match(line) else line
    outcome_of = cache(partial(_outcome, context.trial))
    blank = Sentence(context.now, context.history, partial(_after, outcome_of), context.owed)
    before = context.refused if len(context.refused) <= LONGEST_SENTENCE else ""
    if before and _is_attempt_at_a_roll(sentence_of(before, blank)):
        blank = replace(blank, cues=frozenset({"retry"}))
    sentence = sentence_of(line, blank)
    check_typist(sentence)
    readings = help_line(sentence) if _QUESTION.search(line) else _readings(sentence)
    if (seated := under_the_players_name(sentence)) != line and not any(
        map(sentence.accepts, readings)
    ):
        theirs = _readings(sentence_of(seated, blank))
        readings = [one for one in theirs if is_for_the_seat(one, sentence)] or readings
    accepted: list[tuple[str, object]] = []
    refusals: list[tuple[str, Refusal]] = []
    for plain in dict.fromkeys(weighed(readings, sentence)):
        try:
            stored = outcome_of(plain).stored
        except Refusal as error:
            refusals.append((plain, error))
        else:
            if all(stored != other for _, other in accepted):
                accepted.append((plain, stored))
    if accepted[1:]:
        choices = [advice.in_one(plain) for plain, _ in accepted]
        both = listed((f"“{choice}”" for choice in choices), "or")
        message = f"That could mean {both}: enter the one that you mean"
        raise Refusal(message, suggestion=choices[0], others=choices[1:])
    if accepted:
        return accepted[0][0].splitlines()
    raise (
        advice.for_reading(sentence, *refusals[0])
        if refusals
        else advice.for_line(sentence, refusal)
    )


def _is_attempt_at_a_roll(sentence: Sentence) -> bool:
    """After one, such as a 9 on a d8, "sorry, 4" is that roll again and mends no other."""
    question = sentence.question
    if not (question and question.dice) or sentence.is_mend or sentence.cues - {"another"}:
        return False
    named = compiled("NAME").findall(sentence.without())
    is_theirs = not named or sentence.player(named[-1]) == question.player
    rest = sentence.without("roll get attack defend hit for on to")
    return is_theirs and compiled("NAME? DIE? FACES DIE?").fullmatch(rest) is not None


def _readings(sentence: Sentence) -> list[str]:
    """Where a player's name is also a word, both ways of taking it count."""
    readings, others, unlikely = readings_of(sentence), [], unlikely_reading(sentence)
    is_word = any(name not in unlikely.values for name in sentence.values)
    if unlikely.tokens != sentence.tokens and (is_word or not readings):
        with suppress(Refusal):
            others = list(filter(sentence.accepts, readings_of(unlikely)))
    if others or any(map(sentence.accepts, readings)):
        return [*readings, *others]
    try:
        return [*readings, *clause_readings(sentence)]
    except Refusal:
        if not readings:
            raise
    return readings


def _outcome(trial: Trial, reading: str) -> Tried:
    """Each later line is tried at the table that those before it leave.

    No history holds that yet, so one correction after another is tried by itself.
    """
    first, *later = reading.splitlines()
    outcome = trial(first)
    for line in later:
        are_fixes = first.startswith(("fix ", "drop ")) and line.startswith(("fix ", "forgot "))
        now = outcome.after
        outcome = Tried(
            reading, trial(line).after if are_fixes else now.after(read_entry(line, now))
        )
    return outcome


def _after(outcome_of: Trial, reading: str) -> Snapshot | None:
    try:
        return outcome_of(reading).after
    except Refusal:
        return None
