"""Folds entries, undo, redo and corrections into the current history."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Generic, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field, PositiveInt

from events.corrections import Correction, Resumed
from events.envelope import Event, FromDevice, Record
from events.errors import BadEvent

E = TypeVar("E", bound=Event)


class Undone(Event):
    type: Literal["undo"] = "undo"
    steps: PositiveInt
    by: FromDevice = None
    # The event numbers of those of the steps that stay. Each is an entry.
    kept: Annotated[tuple[PositiveInt, ...], Field(exclude_if=lambda kept: not kept)] = ()


class Redone(Event):
    type: Literal["redo"] = "redo"
    steps: PositiveInt


class Slot(Struct, Generic[E], frozen=True):
    """An entry of the current history, with the number and time of the event that placed it."""

    entry: E
    # None inside a run of entries that a correction restated, which is checked at its end.
    receipt: str | None
    seq: int
    at: str


class Step(Struct, Generic[E], frozen=True):
    """What one undo takes back: it put `added` in place of `removed`, from index `start` on."""

    seq: int
    at: str
    event: Event
    start: int
    removed: Sequence[Slot[E]]
    added: Sequence[Slot[E]]


class Change(Struct, frozen=True):
    """How far a change reached: the first `head` and the last `tail` entries are untouched."""

    head: int
    tail: int


def _together(changes: Sequence[Change]) -> Change:
    return Change(min(c.head for c in changes), min(c.tail for c in changes))


class Timeline(Generic[E]):
    """The current history, and the steps that can be undone and redone."""

    def __init__(self) -> None:
        self.history: list[Slot[E]] = []
        self.done: list[Step[E]] = []
        self.undone: list[Step[E]] = []

    @property
    def last_correction(self) -> Correction[E] | None:
        """The last step, with all its resumes, if it is a correction."""
        event = self.done[-1].event if self.done else None
        return cast("Correction[E]", event) if event and event.type == "correction" else None

    def apply(self, record: Record, event: Event) -> Change:
        """Add a stored event, and return the part of the history that it has changed."""
        seq, at = record.seq, record.at
        if event.type in ("undo", "redo"):
            steps, back = cast("Undone | Redone", event).steps, event.type == "undo"
            if steps > len(self.done if back else self.undone):
                raise BadEvent(seq, f"has nothing to {event.type}")
            kept = cast(Undone, event).kept if back else ()
            return self._undo_around(steps, kept) if kept else self._move(steps, back=back)
        self.undone.clear()
        if event.type == "resume":
            return self._resume(cast("Resumed[E]", event), seq)
        if event.type == "correction":
            return self._push(self._corrected(seq, at, cast("Correction[E]", event)))
        slot, end = Slot(cast(E, event), record.receipt, seq, at), len(self.history)
        self.history.append(slot)
        self.done.append(Step(seq, at, event, end, (), (slot,)))
        return Change(end, 0)

    @contextmanager
    def visiting(self, event: Undone | Redone | Resumed[E]) -> Iterator[Change]:
        """Apply `event` for the length of the block, and then put the history back."""
        if isinstance(event, Resumed):
            step = self.done[-1]
            change = self._resume(event, step.seq)
            try:
                yield change
            finally:
                self._pop()
                self._push(step)
            return
        if isinstance(event, Undone) and event.kept:
            saved = list(self.history), list(self.done), list(self.undone)
            try:
                yield self._undo_around(event.steps, event.kept)
            finally:
                self.history, self.done, self.undone = saved
            return
        back = isinstance(event, Undone)
        change = self._move(event.steps, back=back)
        try:
            yield change
        finally:
            self._move(event.steps, back=not back)

    def _resume(self, event: Resumed[E], seq: int) -> Change:
        """Merge a resume into the correction before it, so that one undo takes back both."""
        correction = self.last_correction
        if correction is None:
            raise BadEvent(seq, "has nothing to resume")
        step = self.done[-1]
        taken_back = self._pop()
        try:
            joined = self._corrected(step.seq, step.at, event.joining(correction))
        except BadEvent as bad:
            raise BadEvent(seq, bad.cause) from None
        return _together([taken_back, self._push(joined)])

    def _move(self, steps: int, *, back: bool) -> Change:
        changes = []
        for _ in range(steps):
            if back:
                self.undone.append(self.done[-1])
            changes.append(self._pop() if back else self._push(self.undone.pop()))
        return _together(changes)

    def _undo_around(self, steps: int, kept: Sequence[int]) -> Change:
        """Take back all but the `kept` steps, which then count as made before the others."""
        moved = self.done[-steps:]
        start = min(step.start for step in moved)
        # The end of the history after each step, and before the first.
        tails = [self.history[start:]]
        for _ in moved:
            self._pop()
            tails.insert(0, self.history[start:])
        staying = [replace(slot, receipt=None) for slot in tails[-1] if slot.seq in kept]
        place, redoable = len(tails[0]), []

        def reordered(tail: list[Slot[E]]) -> list[Slot[E]]:
            others = [slot for slot in tail if slot.seq not in kept]
            return [*others[:place], *staying, *others[place:]]

        for step, before, after in zip(moved, tails, tails[1:], strict=False):
            if step.seq in kept:
                own = [slot for slot in staying if slot.seq == step.seq]
                self._push(replace(step, start=len(self.history), added=own))
            else:
                redoable.append(
                    replace(step, start=start, removed=reordered(before), added=reordered(after))
                )
        self.undone += reversed(redoable)
        return Change(start, 0)

    def _push(self, step: Step[E]) -> Change:
        self.done.append(step)
        return self._splice(step.start, step.removed, step.added)

    def _pop(self) -> Change:
        step = self.done.pop()
        return self._splice(step.start, step.added, step.removed)

    def _splice(self, start: int, old: Sequence[Slot[E]], new: Sequence[Slot[E]]) -> Change:
        stop = start + len(old)
        change = Change(start, len(self.history) - stop)
        self.history[start:stop] = new
        return change

    def _corrected(self, seq: int, at: str, correction: Correction[E]) -> Step[E]:
        if not correction.edits:
            raise BadEvent(seq, "corrects nothing")
        history = self.history
        start = done = correction.edits[0].number - 1
        added: list[Slot[E]] = []
        for edit in correction.edits:
            index = edit.number - 1
            stop = index if edit.action == "insert" else index + edit.count
            if not history or index < done or stop > len(history):
                raise BadEvent(seq, f"corrects entry {edit.number}, which is not there")
            added += history[done:index]
            done = stop
            if edit.action == "insert" and edit.entry is not None:
                beside = history[min(index, len(history) - 1)]
                added.append(Slot(edit.entry, edit.receipt, seq, beside.at))
            elif edit.action in ("replace", "restate"):
                *inner, last = history[index:stop]
                added += [Slot(old.entry, None, old.seq, old.at) for old in inner]
                added.append(Slot(edit.entry or last.entry, edit.receipt, last.seq, last.at))
        return Step(seq, at, correction, start, history[start:done], added)
