"""Where a session stands, so that a command meant for an earlier moment can be told."""

from msgspec import Struct

from companion.engine.commands import Command, Correct
from companion.engine.entries.answers import Answers
from companion.engine.input.command import Input
from companion.engine.input.items import Dash, Number
from companion.engine.replay.entry import Scope
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.question import Question
from companion.errors import Refusal


class Position(Struct, frozen=True):
    # The table that was shown, and how many entries had led to it.
    snapshot: Snapshot
    entries: int
    # The number of the last stored event, and of the one that began the latest match.
    step: int
    match: int = 0
    # The turn's serial number, how many of its questions are answered, and the one being asked.
    turn: int = 0
    answered: int = 0
    question: Question | None = None

    def agrees(self, other: "Position", scope: Scope) -> bool:
        """Whether a command of that scope is sure to mean the same at both."""
        if scope is Scope.STEP:
            return self.step == other.step
        if scope is Scope.QUESTION:
            same_question = (self.answered, self.question) == (other.answered, other.question)
            return same_question and self.agrees(other, Scope.TURN)
        if scope is Scope.TURN:
            return (self.match, self.turn) == (other.match, other.turn)
        return scope is Scope.SESSION or self.match == other.match


def means_the_same(command: Command, seen: Position, now: Snapshot, *, renumbered: bool) -> bool:
    """Whether a command still means what it did, now that phones have got ahead of it."""
    if isinstance(command, Input):
        return _answers_alike(command, seen.snapshot, now)
    if isinstance(command, Correct):
        numbers = [command.number, *(patch.number for patch in command.patches)]
        return max(numbers) <= seen.entries and not renumbered
    return False


def _answers_alike(line: Input, seen: Snapshot, now: Snapshot) -> bool:
    meant, actual = _entry(line, seen), _entry(line, now)
    if actual is None:
        return False
    if meant is None:
        # It answered nothing then, so it was meant for what has come since, if it says whose it is.
        return not isinstance(line.items[0], Number | Dash)
    same_turn = (seen.number, seen.turn_serial) == (now.number, now.turn_serial)
    still_answered = all(answer in actual.given for answer in meant.given)
    return same_turn and still_answered and _typed(meant) == _typed(actual)


def _entry(line: Input, at: Snapshot) -> Answers | None:
    try:
        entry = at.after(line).entry
    except Refusal:
        return None
    assert isinstance(entry, Answers)
    return entry


def _typed(entry: Answers) -> list[tuple[str, int, int]]:
    """The player, size and face of each die on the line, whether it is held or played."""
    dice = []
    for move in entry.answers:
        if isinstance(move, HeldDie):
            dice.append((move.player, move.die, move.face))
        elif not move.from_hand:
            dice += [(move.player, move.dice[0], face) for face in move.faces]
    return dice
