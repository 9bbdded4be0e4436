"""The lines that the log has for an entry."""

from itertools import zip_longest
from typing import assert_never

from companion.engine.display.log import LineKind, LogLine, Names, held_text, result_text
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.happenings import (
    Dropped,
    MatchEnded,
    OrderRuled,
    Swapped,
    TurnFilledIn,
    TurnGiven,
    TurnSkipped,
)
from companion.text import listed


def dropped(snapshot: Snapshot, name: Names) -> list[tuple[HeldDie, str]]:
    """Each die that the entry left unused at the end of a turn, and the same in words."""
    texts = []
    for happening in snapshot.happenings:
        if isinstance(happening, Dropped):
            for die, why in zip_longest(happening.dice, happening.reasons):
                text = held_text(die, name, snapshot.offer_name(die.ability))
                texts.append((die, f"{text} ({why})" if why else text))
    return texts


def lines_of(snapshot: Snapshot, name: Names) -> list[LogLine]:
    """The log's lines for the entry that led to `snapshot`."""
    told: list[LogLine] = []
    if snapshot.info and snapshot.happenings:
        told += filled_in_turns(snapshot, name) or [
            _order_line(h, name) for h in snapshot.happenings if isinstance(h, OrderRuled)
        ]
        told += snapshot.info.spec.narrate(snapshot, name)
        if any(isinstance(h, TurnGiven) and h.was_due for h in snapshot.happenings):
            told = [line for line in told if line.kind is not LineKind.HEADING]
        if unused := [text for _, text in dropped(snapshot, name)]:
            # It belongs to the turn that has ended, so it goes before the next one's heading.
            place = next((i for i, n in enumerate(told) if n.kind is LineKind.HEADING), len(told))
            told.insert(place, LogLine(f"Unused, and dropped: {listed(unused)}", LineKind.WARNING))
        for happening in snapshot.happenings:
            if isinstance(happening, MatchEnded):
                result = result_text(happening.winners, name, stopped=happening.stopped)
                told.append(LogLine(result, LineKind.MOMENT))
    return snapshot.entry.log(snapshot, name, told) if snapshot.entry else told


def filled_in_turns(snapshot: Snapshot, name: Names) -> list[LogLine]:
    """The line for a turn that a correction gave out of order, if the entry is one."""
    lines = []
    for turn in snapshot.happenings:
        if isinstance(turn, TurnFilledIn):
            text = f"{name(turn.who)} goes next, as it was played before a correction"
            if turn.missed:
                missed = f"{listed(map(name, turn.missed))} missed a turn"
                text = f"{missed}: play had gone on with {name(turn.who)} before a correction"
            lines.append(LogLine(text, LineKind.WARNING if turn.missed else LineKind.ASIDE))
    return lines


def _order_line(happening: OrderRuled, name: Names) -> LogLine:
    match happening:
        case TurnGiven(who):
            return LogLine(f"It is {name(who)}'s turn", LineKind.RULING)
        case TurnSkipped(side):
            return LogLine(f"{name(side)}'s turn is skipped", LineKind.RULING)
        case Swapped(side, other):
            return LogLine(f"{name(side)} and {name(other)} trade seats", LineKind.RULING)
        case _:
            assert_never(happening)
