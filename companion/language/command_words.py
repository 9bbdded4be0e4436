"""Decides whether a line that begins with a command word is that command, or answers.

It is the command if it is a valid use of it, and otherwise answers: `turn 15` is Turn Tables.
Only a player's whole name comes before the command.
"""

from collections.abc import Callable

from companion.engine.dialect import dialect_of
from companion.engine.input.command import Input, read_answers
from companion.engine.input.items import Number
from companion.engine.input.question_wording import wording_at
from companion.engine.parsing import names
from companion.engine.parsing.faces import numbers_in
from companion.engine.parsing.word_lookup import UnexpectedWord, shortens
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.syntax import Reading, syntaxes

# Before a command word, it means the command even where the word could be a player's name.
AS_COMMAND = "!"


def command_or_answers(line: str, read: Callable[[], Reading], snapshot: Snapshot) -> Reading:
    """The reading of `line` in a running match. `read` reads it as the command."""
    answers = _as_answers(line, snapshot)
    if answers is None:
        return read()
    accepted = is_accepted(answers, snapshot) or _begins_late(line, snapshot)
    if accepted and _leading_player(line, snapshot):
        return answers
    try:
        command = read()
    except Refusal:
        if accepted or _was_meant_as_answers(answers, snapshot):
            return answers
        raise
    if accepted and isinstance(command, Entry | Input) and not is_accepted(command, snapshot):
        return answers
    return command


def spelt_as_command(line: str, snapshot: Snapshot) -> str:
    """A command's line, marked as one if it would be read as beginning with a player's name."""
    if not snapshot.running or not _leading_player(line, snapshot):
        return line
    answers = _as_answers(line, snapshot)
    return AS_COMMAND + line if answers and is_accepted(answers, snapshot) else line


def _leading_player(line: str, snapshot: Snapshot) -> str | None:
    """The id of the player whose whole name begins the line."""
    phrase = Words(line).phrase()
    return snapshot.roster.lookup(" ".join(phrase[: names.known_length(phrase, snapshot.roster)]))


def _as_answers(line: str, snapshot: Snapshot) -> Input | None:
    """None if it cannot be answers. At a pick, a command word is never short for a name."""
    wording = wording_at(snapshot)
    labels, question = wording.labels(), wording.match.question
    if labels.names or (question and question.picks):
        player = _leading_player(line, snapshot)
        if not player or snapshot.roster.name(player) not in (*labels.names, *labels.offers):
            return None
    try:
        return read_answers(Words(line), tuple(syntaxes(snapshot)))
    except Refusal:
        return None


def _begins_late(line: str, snapshot: Snapshot) -> bool:
    """Whether it is a late offer and its die."""
    first, *rest = Words(line).phrase()
    late = dialect_of(snapshot).late_offers(snapshot)
    return any(shortens(first, one.id) for one in late) and any(map(numbers_in, rest[:1]))


def _was_meant_as_answers(answers: Input, snapshot: Snapshot) -> bool:
    """For a line that is neither: whether the answers' refusal is the one that will help."""
    first = Input(answers.items[:1], answers.commands)
    try:
        snapshot.after(first)
    except UnexpectedWord:
        return False
    except Refusal:  # The game knows the word.
        return any(isinstance(item, Number) for item in answers.items[1:2])
    return True


def is_accepted(command: Entry | Input, snapshot: Snapshot) -> bool:
    try:
        snapshot.after(command)
    except Refusal:
        return False
    return True
