"""A session in memory: its timeline, and a frame for every entry of the current history."""

import gc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, get_args

from companion.entries import Correction, Entry, New, Slot
from companion.errors import Refusal
from companion.language.reader import Amend, Travel
from companion.projection.play import Frame, Play
from companion.projection.state import state_of
from companion.story.line import Line
from companion.story.log import lines_of
from companion.story.phrase import phrase
from companion.table import mending
from companion.table.plan import Plan
from companion.text import count
from events.envelope import Codec, Record, seal
from events.errors import BadEvent
from events.timeline import Change, Redo, Timeline, Undo


@contextmanager
def _without_collector() -> Iterator[None]:
    # A replay makes many objects and frees few, so looking for cycles would only double its time.
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class Ledger:
    def __init__(self, session_id: str) -> None:
        self.session_id = session_id
        self.timeline: Timeline[Entry] = Timeline()
        # frames[n] is the table just after entry n.
        self.frames = [Frame()]
        # The number and digest of the last event.
        self.seq, self._digest = 0, session_id
        self._codec = Codec([*get_args(Entry), Undo, Redo, Correction])

    @property
    def history(self) -> list[Slot]:
        return self.timeline.history

    def state(self, at: int | None = None) -> dict[str, Any]:
        entries = len(self.history)
        if at is not None:
            return state_of(self.frame_at(at), at)
        state = state_of(self.frames[-1], entries)
        last = self.timeline.done[-1].event if self.timeline.done else None
        if isinstance(last, Correction) and last.set_aside:
            state["set_aside"] = [entry.number for entry in last.set_aside]
        return state

    def frame_at(self, number: int) -> Frame:
        mending.check_number(number, len(self.history), first=0)
        return self.frames[number]

    def lines(self, number: int) -> list[Line]:
        """The log's lines for an entry, with the players called as they are now."""
        return lines_of(self.history[number - 1].entry, self.frames[number], self.frames[-1].roster)

    def typed(self, number: int) -> str:
        """The line that would make an entry, at the table as it stood before it."""
        return phrase(self.history[number - 1].entry, self.frames[number - 1].roster)

    def absorb(self, records: Sequence[Record]) -> None:
        """Fold stored records in, then replay once. After a `BadEvent` the ledger is spoilt."""
        if not records:
            return
        head = tail = len(self.history)
        with _without_collector():
            for record in records:
                event = self._codec.unseal(record, self.seq + 1, self._digest)
                change = self.timeline.apply(record, event)
                self.seq, self._digest = record.seq, record.digest
                if change.head < head or change.tail < tail:
                    head, tail = min(head, change.head), min(tail, change.tail)
            start, stop, frames = self._replay(Change(head, tail))
        self.frames[start:stop] = frames
        self._compare(self.frames[-1], records[-1].receipt, self.seq)

    def audit(self, records: Iterable[Record]) -> None:
        """Absorb step by step, which also replays and checks what was later undone."""
        with _without_collector():
            for record in records:
                try:
                    self.absorb([record])
                except BadEvent as bad:
                    raise BadEvent(max(self.seq, bad.seq), bad.cause) from None

    def _replay(self, change: Change) -> tuple[int, int, list[Frame]]:
        """The frames that `change` calls for, and the range of present ones that they replace."""
        history, old = self.history, self.frames
        play, frames = Play(old[change.head]), []
        unchanged, shift = len(history) - change.tail, len(old) - len(history)
        for index in range(change.head, len(history)):
            entry, receipt, seq, _ = history[index]
            try:
                frame = play.apply(entry)
            except Refusal as refusal:
                raise BadEvent(seq, f"breaks the rules: {refusal}") from None
            if frame.receipt != receipt:
                self._compare(frame, receipt, seq)
            frames.append(frame)
            twin = index + shift
            if index >= unchanged and isinstance(entry, New) and frame.leads_on_like(old[twin]):
                return change.head + 1, twin + 1, frames
        return change.head + 1, len(old), frames

    @staticmethod
    def _compare(frame: Frame, receipt: str, seq: int) -> None:
        if frame.receipt != receipt:
            raise BadEvent(seq, f"has the receipt “{receipt}”, but replays to “{frame.receipt}”")

    def plan(self, said: Entry | Travel | Amend) -> Plan:
        """What `said` would do. Nothing changes."""
        if isinstance(said, Amend):
            return mending.plan(said, self.history, self.frames)
        if isinstance(said, Travel):
            event = self._travel(said)
            try:
                with self.timeline.visiting(event) as change:
                    return Plan.over(self.frames, event, *self._replay(change))
            except BadEvent as bad:
                raise Refusal(f"That cannot be brought back: {bad}") from None
        end = len(self.frames)
        return Plan.over(self.frames, said, end, end, [Play(self.frames[-1]).apply(said)])

    def _travel(self, travel: Travel) -> Undo | Redo:
        back = travel.direction == "undo"
        steps = travel.steps or self._steps_of_turn()
        there = len(self.timeline.done if back else self.timeline.undone)
        if steps > there:
            only = f"Only {count(there, 'step')}" if there else "There is nothing"
            raise Refusal(f"{only} to {travel.direction}")
        return Undo(steps=steps) if back else Redo(steps=steps)

    def _steps_of_turn(self) -> int:
        history, last, first = self.history, self.frames[-1], len(self.history)
        while (
            last.number
            and not isinstance(history[first - 1].entry, New)
            and self.frames[first].turn == last.turn
        ):
            first -= 1
        if first == len(history):
            raise Refusal("No turn has been played in this match: undo takes back one step")
        since = min(slot.seq for slot in history[first:])
        return sum(step.seq >= since for step in self.timeline.done)

    def seal(self, plan: Plan) -> Record:
        return seal(plan.event, plan.last.receipt, self.seq + 1, self._digest)

    def commit(self, plan: Plan, record: Record) -> None:
        self.timeline.apply(record, plan.event)
        self.frames[plan.start : plan.start + len(plan.replaced)] = plan.frames
        self.seq, self._digest = record.seq, record.digest


def salvage(session_id: str, records: Sequence[Record]) -> tuple[Ledger, BadEvent | None]:
    """The ledger of everything before the first bad event, and that event if there is one."""
    ledger = Ledger(session_id)
    try:
        ledger.absorb(records)
    except BadEvent:
        ledger = Ledger(session_id)
        try:
            ledger.audit(records)
        except BadEvent as bad:
            return salvage(session_id, records[: bad.seq - 1])[0], bad
    return ledger, None
