"""What has been done to the history: its entries, their undoing and their corrections."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.engine.replay.entry import Entry
from companion.lazy import LazyModule
from companion.session.position import Position
from companion.session.storage.file import SessionFile
from companion.session.table import Table
from companion.text import clip
from events.corrections import Correction, Quotation
from events.timeline import Slot, Step

if TYPE_CHECKING:
    from companion.language import spelling
    from companion.session import replies
else:
    spelling = LazyModule("companion.language.spelling")
    replies = LazyModule("companion.session.replies")

_MOST_TOLD = 6


class Missing(Struct, frozen=True):
    """A question that a resume has stopped at: after entry `at`, with entries `set_aside`."""

    at: int
    set_aside: int


class Steps:
    def __init__(self, file: SessionFile, table: Table) -> None:
        self._file, self._table = file, table

    def spelled(self, number: int) -> str:
        """The line that would make an entry, with the names of its time."""
        return spelling.spell(
            self._file.history.projection.entries[number - 1], self._table.snapshot(number - 1)
        )

    def time_of(self, number: int) -> datetime:
        """When an entry was made."""
        return datetime.fromisoformat(self._file.history.timeline.history[number - 1].at)

    def is_from_phone(self, number: int) -> bool:
        """Whether a player made that entry from their own device."""
        entry = self._file.history.timeline.history[number - 1].entry
        return getattr(entry, "by", None) is not None

    def only_phones_since(self, earlier: Position) -> bool:
        """Whether there have been steps since then, and all of them came from players' devices."""
        return self._file.history.last_by_gm <= earlier.step < self._file.history.seq

    def from_phones(self, since: Position) -> str:
        """The steps that phones have made since then, in words, or nothing."""
        history = self._file.history
        latest = [step for step in history.timeline.done[-_MOST_TOLD:] if step.seq > since.step]
        own = [step for step in latest if getattr(step.event, "by", None)]
        if own:
            names = (replies.step_name(step, self._table.snapshot()) for step in own)
            return f"From phones: {', '.join(names)}"
        return "A phone took back its entry" if self.only_phones_since(since) else ""

    def current_id(self, id: str) -> str:
        """A player's id now, although a correction to their name, or its undo, has changed it."""
        roster, timeline = self._table.snapshot().roster, self._file.history.timeline
        if id in roster.players:
            return roster.person(id)
        for steps, forward in ((timeline.done, True), (timeline.undone, False)):
            for step in steps:
                if isinstance(step.event, Correction):
                    pairs = step.event.replaced
                    id = dict(pairs if forward else [(b, a) for a, b in pairs]).get(id, id)
        return id

    def former_ids(self) -> dict[str, str]:
        """Each id that a correction, or its undo, has taken from a player, and their id now."""
        timeline = self._file.history.timeline
        events = (step.event for step in (*timeline.done, *timeline.undone))
        pairs = [pair for e in events if isinstance(e, Correction) for pair in e.replaced]
        now = {id: self.current_id(id) for pair in pairs for id in pair}
        return {id: current for id, current in now.items() if id != current}

    def missing(self) -> Missing | None:
        """Where the last step's resume has stopped for an answer, if it has."""
        correction = self._file.history.timeline.last_correction
        if correction is None or not 0 < correction.missing <= self._table.entries:
            return None
        return Missing(at=correction.missing, set_aside=len(self._file.history.set_aside()))

    def just_corrected(self) -> bool:
        """Whether the last step that stands is a correction."""
        return self._file.history.timeline.last_correction is not None

    def set_aside(self) -> list[Quotation]:
        """The entries that a resume could still bring back."""
        timeline = self._file.history.timeline
        if timeline.last_correction is None:
            return []
        step = timeline.done[-1]
        return self._set_aside(timeline.last_correction, step.start, step.removed)

    def _set_aside(
        self, correction: Correction[Entry], start: int, slots: Sequence[Slot[Entry]]
    ) -> list[Quotation]:
        if not (correction.waiting or correction.set_aside):
            return []
        removed = dict(enumerate(slots, start + 1))
        known = replies.with_former_names(self._table.snapshot(), self._file.history.timeline.done)
        return [
            Quotation(number=number, text=removed[number].entry.spell(known))
            for number in correction.set_aside_numbers(start + len(removed))
            if number in removed
        ]

    def next_undo(self) -> str:
        """What undo would take back, in a few words, or nothing."""
        done = self._file.history.timeline.done
        return self._named(done[-1]) if done else ""

    def next_redo(self) -> str:
        undone = self._file.history.timeline.undone
        return self._named(undone[-1]) if undone else ""

    def _named(self, step: Step[Entry]) -> str:
        """A correction's words begin with the roll, so alone they could be taken for it."""
        name = replies.step_name(step, self._table.snapshot())
        return f"the fix: {name}" if isinstance(step.event, Correction) else name

    def reminder(self) -> str:
        """What someone who comes back to the session wants to know first."""
        steps = self._file.history.timeline.done[-3:]
        if not steps:
            return ""
        # What came before a correction may be just what it took back.
        corrections = [place for place, s in enumerate(steps) if isinstance(s.event, Correction)]
        steps = steps[max(corrections, default=0) :]
        when = datetime.fromisoformat(steps[-1].at).astimezone()
        known = replies.with_former_names(self._table.snapshot(), steps)
        last = ", then ".join(clip(replies.step_name(step, known), 60) for step in steps)
        return f"Last played {when.day} {when:%b %H:%M}: {last}"
