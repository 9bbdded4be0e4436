"""Tells whether a typed line still means what it did, now that phones have got ahead of it."""

from companion.engine.commands import Command, Correct
from companion.engine.entries.answers import Answers
from companion.engine.input.command import Input
from companion.engine.input.items import Dash, Number
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.errors import Refusal


def means_the_same(command: Command, seen: Snapshot, seen_entries: int, now: Snapshot) -> bool:
    """`seen` is the table that whoever typed it was shown, after so many entries."""
    if isinstance(command, Input):
        return _answers_alike(command, seen, now)
    if isinstance(command, Correct):
        numbers = [command.number, *(patch.number for patch in command.patches)]
        return max(numbers) <= seen_entries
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
