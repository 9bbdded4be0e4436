"""A session in memory: its timeline of steps, and the projection of its current history."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from companion.engine.commands import Command, Correct, Redo, Resume, Undo
from companion.engine.entries.answers import Answers
from companion.engine.entries.new_match import New
from companion.engine.entries.paper import Placing, Result
from companion.engine.replay.entry import Entry, Scope
from companion.engine.replay.projection import Projection, Segment, Splice
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.games import CATALOG
from companion.lazy import LazyModule
from companion.session.plan import Plan
from companion.session.position import Position
from companion.text import count
from events.corrections import Correction, Resumed
from events.envelope import Codec, Event, Origin, Record, seal
from events.errors import BadEvent
from events.store import Head, Store
from events.timeline import Change, Redone, Timeline, Undone

if TYPE_CHECKING:
    from companion.engine.corrections import corrector
else:
    corrector = LazyModule("companion.engine.corrections.corrector")

MOST_STEPS = 1_000_000
TOO_MANY_STEPS = f"the limit is {MOST_STEPS:,} steps in a session"
_UNCOUNTED = "Nothing was played, so this counts for nothing. To count it, enter"
_REWINDS = ("undo", "redo", "correction", "resume")


class SessionHistory:
    """Works out what commands would do, and keeps what has been stored. It touches no file."""

    def __init__(self, session_id: str) -> None:
        self.session_id = session_id
        self.timeline: Timeline[Entry] = Timeline()
        self.projection = Projection(Snapshot(CATALOG))
        # The number and digest of the last event.
        self.seq, self.digest = 0, session_id
        # Kept so that the session can outlive its file.
        self.records: list[Record] = []
        # Every request from a device that was carried out, even if it has since been undone.
        self.requests: set[Origin] = set()
        # The numbers of the last event that was not from a device, and of the last non-entry.
        self.last_by_gm = self.last_rewind = 0
        self.last_event: Event | None = None
        self._codec = Codec(CATALOG.entry_types(), steps=(Undone, Redone, Correction, Resumed))
        self._previewed: tuple[Head, Command, Plan] | None = None

    @property
    def head(self) -> Head:
        return Head(self.seq, self.digest)

    def holds(self, head: Head) -> bool:
        """Whether it has the events up to `head`, and perhaps more."""
        if not 0 < head.seq <= self.seq:
            return head == Head(0, self.session_id)
        return Head.of(self.records[head.seq - 1]) == head

    def position(self) -> Position:
        last = self.projection.last
        if last.info is None or last.match is None:
            return Position(last, len(self.projection), self.seq)
        return Position(
            snapshot=last,
            entries=len(self.projection),
            step=self.seq,
            match=self.timeline.history[
                self.projection.start_of_match(len(self.projection)) - 1
            ].seq,
            turn=last.match.checkpoint.serial,
            answered=last.match.answered,
            question=last.match.question,
        )

    def id_at(self, number: int) -> str:
        """What identifies an entry, in the session's copies too. Corrections leave it alone."""
        return self.records[self.timeline.history[number - 1].seq - 1].digest

    def load(self, records: Iterable[Record]) -> None:
        """Add stored records, then replay once. After a `BadEvent`, discard this history."""
        head = tail = len(self.projection)
        record = None
        for record in records:
            change = self.add(record)
            head, tail = min(head, change.head), min(tail, change.tail)
        if record is not None:
            self.projection.apply(self._replay(Change(head, tail)))
            _check_receipt(self.projection.last, record.receipt, self.seq)

    def add(self, record: Record) -> Change:
        """Put a stored record on the timeline, and leave the projection behind."""
        return self._add(record, self._codec.unseal(record, self.seq + 1, self.digest))

    def _add(self, record: Record, event: Event) -> Change:
        """Put a stored event on the timeline. The caller brings the projection up to date."""
        change = self.timeline.apply(record, event)
        self.records.append(record)
        self.seq, self.digest = record.seq, record.digest
        if origin := event.__dict__.get("by"):
            self.requests.add(origin)
        else:
            self.last_by_gm = record.seq
        self.last_event = event
        if event.type in _REWINDS:
            self.last_rewind = record.seq
        return change

    def audit(self, records: Iterable[Record]) -> None:
        """Load step by step, which also replays and checks what was later undone."""
        for record in records:
            try:
                self.load([record])
            except BadEvent as bad:
                raise BadEvent(max(self.seq, bad.seq), bad.cause) from None

    def _replay(self, change: Change) -> Splice:
        """Replay the entries that `change` has touched, and return their new snapshots.

        It stops at a later match that starts from the same state as before, as the rest stands.
        """
        slots, old = self.timeline.history, self.projection
        segment = Segment(old.at(change.head), change.head + 1)
        unchanged, shift = len(slots) - change.tail, len(old) - len(slots)
        for index in range(change.head, len(slots)):
            slot = slots[index]
            try:
                snapshot = segment.last.after(slot.entry)
            except Refusal as refusal:
                raise BadEvent(slot.seq, f"breaks the rules: {refusal}") from None
            if slot.receipt is not None:
                _check_receipt(snapshot, slot.receipt, slot.seq)
            segment.add(snapshot)
            twin = index + 1 + shift
            if (
                index >= unchanged
                and isinstance(slot.entry, New)
                and snapshot.same_state_for_later_matches(old.at(twin))
            ):
                return Splice(segment, twin + 1)
        return Splice(segment, len(old) + 1)

    def plan(self, command: Command) -> Plan:
        """What `command` would do, or its refusal. Nothing changes."""
        if self.seq >= MOST_STEPS:
            raise Refusal(f"This session is full: {TOO_MANY_STEPS}. Start another")
        # A line is tried as it is read, and usually previewed, just before it is entered.
        if self._previewed is None or self._previewed[:2] != (self.head, command):
            self._previewed = self.head, command, self._work_out(command)
        return self._previewed[2]

    def _work_out(self, command: Command) -> Plan:
        projection = self.projection
        if isinstance(command, Undo | Redo):
            return self._plan_move(command)
        if isinstance(command, Resume):
            return self._plan_resume(command)
        if isinstance(command, Correct):
            corrected = corrector.correct(command, projection)
            plan = self._plan_correction(corrected.event, corrected.splice, corrected)
        else:
            segment = Segment(projection.last, len(projection) + 1)
            segment.add(projection.last.after(command))
            plan = self._plan(segment.entries[0], Splice(segment, segment.start))
            line = self._result_line(segment.last)
            remarks = (*segment.last.remarks, *([f"{_UNCOUNTED}: {line}"] if line else []))
            plan = replace(plan, remarks=remarks, suggestion=line)
        set_aside = self.set_aside()
        return replace(plan, leaves_out=len(set_aside)) if set_aside else plan

    def _result_line(self, after: Snapshot) -> str:
        """If an entry ends a match that nobody has rolled in, the line that would count its win."""
        projection = self.projection
        if after.running or not projection.last.running or not after.latest.game.winners:
            return ""
        entries = projection.entries[projection.start_of_match(len(projection)) :]
        if any(isinstance(entry, Answers) and entry.is_play for entry in (*entries, after.entry)):
            return ""
        game, name = after.latest.game, after.roster.name
        sides = sorted(game.figures(), key=lambda side: side not in game.winners)
        placings = tuple(
            Placing(side=tuple(map(name, members_of(s))), won=s in game.winners) for s in sides
        )
        result = Result(game=after.spec.id, placings=placings)
        return "" if placings[-1].won else result.spell(after)

    def set_aside(self) -> list[int]:
        """The former numbers of the entries that the last step has set aside."""
        correction = self.timeline.last_correction
        if correction is None:
            return []
        step = self.timeline.done[-1]
        return correction.set_aside_numbers(step.start + len(step.removed))

    def _plan_correction(
        self, event: Event, splice: Splice, corrected: "corrector.Corrected"
    ) -> Plan:
        match_ends = self.projection.match_ends(splice)
        return replace(
            self._plan(event, splice),
            corrected=corrected,
            match_ends=match_ends,
            remarks=corrected.remarks,
        )

    def _plan_resume(self, command: Resume) -> Plan:
        """Work the last correction out again from the history before it, with one more resume."""
        last = self.timeline.last_correction
        if last is None or not self.set_aside():
            raise Refusal("Nothing is waiting: a correction replays what followed by itself")
        with self.timeline.visiting(Undone(steps=1)) as change:
            old = self.projection.with_splice(self._replay(change))
        corrected = corrector.correct(
            corrector.asked_for(last), old, list(filter(None, (*last.resumes, command.answers)))
        )
        given = corrected.event.resumes[-1] if command.answers else None
        event = Resumed.between(last, corrected.event, given)
        with self.timeline.visiting(event) as change:
            splice = self._replay(change)
        plan = self._plan_correction(event, splice, corrected)
        if not last.missing:
            return plan
        return replace(plan, ends_since_correction=old.match_ends(corrected.splice))

    def _plan(self, event: Event, splice: Splice) -> Plan:
        return Plan(event, splice, self.projection.last, self.projection.last_after(splice))

    def _plan_move(self, command: Undo | Redo) -> Plan:
        back = isinstance(command, Undo)
        steps = command.steps or self._steps_of_turn()
        there = self.timeline.done if back else self.timeline.undone
        if steps > len(there):
            only = f"Only {count(len(there), 'step')}" if there else "There is nothing"
            raise Refusal(f"{only} to {'undo' if back else 'redo'}")
        moved = there[-steps:][::-1]
        kept = () if command.steps else tuple(s.seq for s in moved if _outlasts_turn(s.event))
        moved = [step for step in moved if step.seq not in kept]
        event = Undone(steps=steps, kept=kept) if back else Redone(steps=steps)
        try:
            with self.timeline.visiting(event) as change:
                splice = self._replay(change)
        except BadEvent as bad:
            raise Refusal(f"That cannot be brought back: {bad}") from None
        return replace(self._plan(event, splice), steps=tuple(moved))

    def _steps_of_turn(self) -> int:
        """How many steps `undo turn` takes back."""
        projection, slots = self.projection, self.timeline.history
        last = len(projection)
        while last and slots[last - 1].entry.outlasts_turn:
            last -= 1
        first, turn = last, projection.at(last).turn
        while (
            projection.at(first).info
            and not isinstance(slots[first - 1].entry, New)
            and (projection.at(first).turn == turn or slots[first - 1].entry.outlasts_turn)
        ):
            if slots[first - 1].entry.scope is Scope.TURN and first < last:
                break  # A ruling on the order of play is where the turn began.
            first -= 1
        while first < last and slots[first].entry.outlasts_turn:
            first += 1
        if first == last:
            raise Refusal("No turn has been played in this match: undo takes back one step")
        since = min(slot.seq for slot in slots[first:])
        return sum(step.seq >= since for step in self.timeline.done)

    def seal(self, plan: Plan) -> Record:
        """The record that would store `plan`."""
        return seal(plan.event, plan.last.receipt, self.seq + 1, self.digest)

    def commit(self, plan: Plan, record: Record) -> None:
        """Make `plan` part of the history, now that `record` has been stored."""
        event = plan.event
        if isinstance(event, Entry):
            # Equal entries share one object, which a session near the limit on steps needs.
            event = plan.splice.segment.entries[0] = cast(Entry, self._codec.shared(record))
        self._add(record, event)
        self.projection.apply(plan.splice)


def _check_receipt(snapshot: Snapshot, receipt: str, seq: int) -> None:
    if snapshot.receipt != receipt:
        raise BadEvent(seq, f"has the receipt “{receipt}”, but replays to “{snapshot.receipt}”")


def salvage(session_id: str, records: list[Record]) -> tuple[SessionHistory, BadEvent | None]:
    """The history of everything before the first bad event, and that event if there is one."""
    history = SessionHistory(session_id)
    try:
        history.load(records)
    except BadEvent:
        history = SessionHistory(session_id)
        try:
            history.audit(records)
        except BadEvent as bad:
            return salvage(session_id, records[: bad.seq - 1])[0], bad
    return history, None


def sound_timeline(store: Store) -> tuple[SessionHistory, BadEvent | None]:
    """A file's `records` and `timeline` up to any damage, read without running the rules."""
    records, damage = store.read()  # In one transaction, so it is whole even during play.
    history = SessionHistory(store.session_id)
    try:
        for record in records:
            history.add(record)
    except BadEvent as bad:
        damage = bad
    return history, damage


def _outlasts_turn(event: Event) -> bool:
    """So does a routine that came from a phone, with its character."""
    is_own = (
        isinstance(event, Entry) and event.scope is Scope.SESSION and getattr(event, "by", None)
    )
    return isinstance(event, Entry) and (event.outlasts_turn or bool(is_own))
