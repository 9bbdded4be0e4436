"""What the word being typed could become. The reader is asked, so there is no second grammar."""

import re
from collections.abc import Iterable

from companion.engine.commands import Help
from companion.engine.dialect import NamedCorrection, dialect_of
from companion.engine.input.command import Input
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import UnexpectedWord, shortens
from companion.engine.parsing.words import COMMAS, QUOTES
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language import help, reader
from companion.language.history_commands import UnreadCorrection
from companion.language.syntax import syntaxes
from companion.text import fold

# No word holds this, so the reader refuses it and says what it wanted instead.
_PROBE = "\U0010fffd"
# Each quoted name, the last perhaps still open, and each other run of letters.
_PIECE = re.compile(rf"[{QUOTES}][^{QUOTES}]*+[{QUOTES}]?|[^\s{COMMAS}=+{QUOTES}]++")


def complete(
    line: str, snapshot: Snapshot, projection: Projection, more: Iterable[str] = ()
) -> list[str]:
    """Each line that `line` could be completed to. `more` adds a front end's own commands."""
    line = line[: reader.LONGEST_LINE]
    last = max(_PIECE.finditer(line), key=re.Match.start, default=None)
    closed = last is not None and len(last[0]) > 1 and last[0][-1] in QUOTES
    start = last.start() if last and last.end() == len(line) and not closed else len(line)
    before, typed = line[:start], line[start:].lstrip(QUOTES)
    choices = _wanted(before, snapshot, projection)
    if not before.strip() and (typed or not choices):
        choices += [*_out_of_order("", snapshot), *syntaxes(snapshot), *more]
    elif before.rstrip().endswith(":"):
        choices += _out_of_order(before, snapshot)
    starts = [choice for choice in choices if fold(choice).startswith(fold(typed))]
    fitting = starts or [choice for choice in choices if shortens(typed, choice)]
    words = (
        quoted(c) if snapshot.roster.lookup(c) or " " in c or "+" in c else c
        for c in dict.fromkeys(fitting)
    )
    return [before + word + ("" if word[-1] == "=" else " ") for word in words]


def _out_of_order(before: str, snapshot: Snapshot) -> list[str]:
    """The offers that would be late or early, if they were named after `before`."""
    dialect, speaker = dialect_of(snapshot), fold(before.strip().removesuffix(":").strip(QUOTES))
    late = [(one.player, one.id) for one in dialect.late_offers(snapshot)]
    early = [(die.player, die.ability) for die in dialect.early_dice(snapshot) if die.ability]
    return [id for who, id in late + early if fold(snapshot.roster.name(who)).startswith(speaker)]


def _wanted(before: str, snapshot: Snapshot, projection: Projection) -> list[str]:
    choices: list[str] = []
    try:
        reading = reader.read_at(before + _PROBE, snapshot)
        if isinstance(reading, UnreadCorrection) and 0 < reading.number <= len(projection):
            inner = reading.line.removesuffix(_PROBE)
            return _wanted(inner, projection.at(reading.number - 1), projection)
        if isinstance(reading, NamedCorrection):
            reading.find(projection)
        elif isinstance(reading, Help):
            help.explain(reading.word, snapshot)
        elif isinstance(reading, Input):
            snapshot.after(reading)
    except UnexpectedWord as refusal:
        choices = refusal.choices if _PROBE in refusal.word else []
    except Refusal:
        pass
    command, *words = fold(before).split() or [""]
    syntax = syntaxes(snapshot).get(command)
    if syntax and not before.endswith(("=", ",")):
        choices += syntax.suggest(words, snapshot)
    return choices
