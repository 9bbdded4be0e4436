"""Folds entries, undo, redo and corrections into the current history."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, Literal, NamedTuple, TypeVar, cast

from pydantic import PositiveInt

from events.envelope import Event, Frozen, Record, Text
from events.errors import BadEvent

E = TypeVar("E", bound=Event)


class Undo(Event):
    type: Literal["undo"] = "undo"
    steps: PositiveInt


class Redo(Event):
    type: Literal["redo"] = "redo"
    steps: PositiveInt


class Edit(Frozen, Generic[E]):
    """One change at the entry that was `number`. `restate` changes only its receipt."""

    action: Literal["insert", "replace", "restate", "remove"]
    number: PositiveInt
    entry: E | None = None
    receipt: Text = ""


class SetAside(Frozen):
    number: PositiveInt
    text: Text


class Correction(Event, Generic[E]):
    """What was asked for and every edit that followed, so that folding needs no rules."""

    type: Literal["correction"] = "correction"
    action: Literal["fix", "drop", "insert"]
    number: PositiveInt
    was: Text
    now: Text
    set_aside: tuple[SetAside, ...]
    edits: tuple[Edit[E], ...]


class Slot(NamedTuple, Generic[E]):
    """An entry of the current history, with the number and time of the event that placed it."""

    entry: E
    receipt: str
    seq: int
    at: str


class Step(NamedTuple, Generic[E]):
    """What one undo takes back: at `start`, `added` stands where `removed` stood."""

    seq: int
    at: str
    event: Event
    start: int
    removed: Sequence[Slot[E]]
    added: Sequence[Slot[E]]


class Change(NamedTuple):
    """The first `head` and the last `tail` entries of the history are as they were."""

    head: int
    tail: int


class Timeline(Generic[E]):
    def __init__(self) -> None:
        self.history: list[Slot[E]] = []
        self.done: list[Step[E]] = []
        self.undone: list[Step[E]] = []

    def apply(self, record: Record, event: Event) -> Change:
        seq, at = record.seq, record.at
        if event.type == "undo" or event.type == "redo":
            travel = cast(Undo | Redo, event)
            if travel.steps > len(self.done if event.type == "undo" else self.undone):
                raise BadEvent(seq, f"has nothing to {event.type}")
            return self._travel(travel.steps, back=event.type == "undo")
        if event.type == "correction":
            step = self._corrected(record, cast("Correction[E]", event))
        else:
            slot = Slot(cast(E, event), record.receipt, seq, at)
            step = Step(seq, at, event, len(self.history), (), (slot,))
        self.done.append(step)
        self.undone.clear()
        return self._splice(step.start, step.removed, step.added)

    @contextmanager
    def visiting(self, event: Undo | Redo) -> Iterator[Change]:
        """The history as `event` would leave it, for the length of the block."""
        back = isinstance(event, Undo)
        change = self._travel(event.steps, back=back)
        try:
            yield change
        finally:
            self._travel(event.steps, back=not back)

    def _travel(self, steps: int, *, back: bool) -> Change:
        source, target = (self.done, self.undone) if back else (self.undone, self.done)
        changes = []
        for _ in range(steps):
            step = source.pop()
            target.append(step)
            old, new = (step.added, step.removed) if back else (step.removed, step.added)
            changes.append(self._splice(step.start, old, new))
        return Change(min(c.head for c in changes), min(c.tail for c in changes))

    def _splice(self, start: int, old: Sequence[Slot[E]], new: Sequence[Slot[E]]) -> Change:
        stop = start + len(old)
        change = Change(start, len(self.history) - stop)
        self.history[start:stop] = new
        return change

    def _corrected(self, record: Record, correction: "Correction[E]") -> Step[E]:
        if not correction.edits:
            raise BadEvent(record.seq, "corrects nothing")
        start = done = correction.edits[0].number - 1
        added: list[Slot[E]] = []
        for edit in correction.edits:
            index = edit.number - 1
            if not done <= index < len(self.history):
                raise BadEvent(record.seq, f"corrects entry {edit.number}, which is not there")
            added += self.history[done:index]
            old = self.history[index]
            done = index if edit.action == "insert" else index + 1
            if edit.action == "insert" and edit.entry is not None:
                added.append(Slot(edit.entry, edit.receipt, record.seq, old.at))
            elif edit.action != "remove":
                added.append(Slot(edit.entry or old.entry, edit.receipt, old.seq, old.at))
        return Step(record.seq, record.at, correction, start, self.history[start:done], added)
