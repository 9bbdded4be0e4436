"""The sentences that every game has. A game's own are in its phrasebook, and come first."""

import re
from collections.abc import Iterable

from companion.engine.dialect import dialect_of
from companion.engine.phrasebook import Pattern, Sentence
from companion.errors import Refusal
from companion.language.sentences.kinds import (
    endings,
    figures,
    line_ups,
    payments,
    seating,
    slips,
    undoing,
)
from companion.language.sentences.kinds.play import play, turn_with_dice
from companion.language.sentences.kinds.results import result_line
from companion.text import fold


def _with_when(command: str) -> Pattern:
    """A correction that is plain but for its small words, or for saying when."""

    def read(sentence: Sentence, name: str, rest: str) -> Iterable[str]:
        is_plain = fold(sentence.line.split()[0]) == command and "?" not in rest
        return [f"{command} {sentence.plain(f'{name} {rest}')}{sentence.when}"] if is_plain else []

    return Pattern(f"{command} NAME REST", read, takes_turn=True)


def _by_its_number(sentence: Sentence, _: str) -> Iterable[str]:
    """As in "line 4 was 445"."""
    found = re.match(r"(?i)(?:line|entry) (\d+) was (?:actually |really )?(.+)", sentence.line)
    return [f"fix {found[1]} {found[2].replace(' and ', ' ').rstrip('.')}"] if found else []


def _as_offered(sentence: Sentence, _: str) -> Iterable[str]:
    """Two plain lines, as a refusal gives them."""
    return [sentence.line.replace(", then ", "\n")] if ", then " in sentence.line else []


# The first that gives a reading is the one that counts.
_PATTERNS = (
    # `turn Priya 432`, and a roll out of turn
    Pattern("REST", turn_with_dice),
    Pattern("drop REST", _as_offered, takes_turn=True),
    Pattern(r"NAME NAME swap team|%\w+", line_ups.trading_teams, "want to"),
    Pattern("REST", _by_its_number, takes_turn=True),
    *seating.PATTERNS,
    *endings.PATTERNS,
    *payments.PATTERNS,
    *figures.PATTERNS,
    Pattern("REST", line_ups.other_option),
    *undoing.PATTERNS,
    # A wrong die
    Pattern("fix N to FACES", slips.entry_or_face, takes_turn=True),
    Pattern("fix NAME FACES", slips.old_then_new, takes_turn=True),
    Pattern("REST", slips.wrong_die, takes_turn=True),
    *map(_with_when, ("fix", "drop")),
    # Play, and what has names or words of its own
    Pattern("REST?", play),
    Pattern("REST", result_line),
    Pattern("REST", line_ups.new_line),
)


def readings_of(sentence: Sentence) -> list[str]:
    """The plain lines that a sentence could mean, whether or not they would be accepted."""
    dialects = filter(None, (spec.dialect for spec in sentence.now.catalog.families()))
    set_up = [pattern for dialect in dialects for pattern in dialect.phrasebook.set_up]
    lines = _first_of((*dialect_of(sentence.now).phrasebook.patterns, *_PATTERNS), sentence)
    if any(map(sentence.accepts, lines)):
        return lines
    try:
        return [*lines, *_first_of(set_up, sentence)]
    except Refusal:
        if not lines:
            raise
    return lines


def _first_of(patterns: Iterable[Pattern], sentence: Sentence) -> list[str]:
    return next(filter(None, (pattern.lines(sentence) for pattern in patterns)), [])
