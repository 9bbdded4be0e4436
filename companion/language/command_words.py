"""Decides whether a line that begins with a command word is that command, or answers.

It is the command if it is a valid use of it, and otherwise answers: `turn 15` is Turn Tables.
Only a player's whole name comes before the command.
"""

from collections.abc import Callable

from companion.engine.input.calls import LateCall
from companion.engine.input.command import Input
from companion.engine.input.items import Number
from companion.engine.input.question_wording import QuestionWording
from companion.engine.parsing import names
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.language.answers import read_answers
from companion.language.syntax import Reading, syntaxes

# Before a command word, it means the command even where the word could be a player's name.
AS_COMMAND = "!"


def command_or_answers(line: str, read: Callable[[], Reading], snapshot: Snapshot) -> Reading:
    """The reading of `line` in a running match. `read` reads it as the command."""
    answers = _as_answers(line, snapshot)
    if answers is None:
        return read()
    accepted = _is_accepted(answers, snapshot)
    if accepted and _leading_player(line, snapshot):
        return answers
    try:
        command = read()
    except Refusal:
        if accepted or _was_meant_as_answers(line, answers, snapshot):
            return answers
        raise
    if accepted and isinstance(command, Entry | Input) and not _is_accepted(command, snapshot):
        return answers
    return command


def spelt_as_command(line: str, snapshot: Snapshot) -> str:
    """A command's line, marked as one if it would be read as beginning with a player's name."""
    if not snapshot.running or not _leading_player(line, snapshot):
        return line
    answers = _as_answers(line, snapshot)
    return AS_COMMAND + line if answers and _is_accepted(answers, snapshot) else line


def _leading_player(line: str, snapshot: Snapshot) -> str | None:
    """The id of the player whose whole name begins the line."""
    phrase = Words(line).phrase()
    return snapshot.roster.lookup(" ".join(phrase[: names.known_length(phrase, snapshot.roster)]))


def _wording(snapshot: Snapshot) -> QuestionWording:
    assert snapshot.info and snapshot.match
    return QuestionWording(snapshot.info.spec, snapshot.match, snapshot.roster)


def _as_answers(line: str, snapshot: Snapshot) -> Input | None:
    """None if it cannot be answers. At a pick, a command word is never short for a name."""
    wording = _wording(snapshot)
    labels, question = wording.labels(), wording.match.question
    if labels.names or (question and question.picks):
        player = _leading_player(line, snapshot)
        if not player or snapshot.roster.name(player) not in (*labels.names, *labels.offers):
            return None
    try:
        return read_answers(Words(line), tuple(syntaxes(snapshot)))
    except Refusal:
        return None


def _was_meant_as_answers(line: str, answers: Input, snapshot: Snapshot) -> bool:
    """For a line that is neither: whether the answers' refusal is the one that will help."""
    if _is_accepted(Input(answers.items[:1], answers.commands), snapshot):
        return True
    has_die = any(isinstance(item, Number) for item in answers.items[1:2])
    return has_die and bool(_wording(snapshot).why_not_offered(Words(line).phrase()))


def _is_accepted(command: Entry | Input, snapshot: Snapshot) -> bool:
    try:
        snapshot.after(command)
    except Refusal as refusal:
        return isinstance(refusal, LateCall)
    return True
