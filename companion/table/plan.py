"""What a line would do, worked out before anything is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.projection.play import Frame
from events.envelope import Event
from events.timeline import Correction, Redo, Undo


class Plan(NamedTuple):
    """Store `event`, and put `frames` in place of `replaced`, which follow the frame `base`."""

    event: Event
    start: int
    base: Frame
    replaced: Sequence[Frame]
    frames: Sequence[Frame]
    # The table afterwards.
    last: Frame

    @property
    def is_entry(self) -> bool:
        return not isinstance(self.event, Undo | Redo | Correction)

    @staticmethod
    def over(
        old: Sequence[Frame], event: Event, start: int, stop: int, new: Sequence[Frame]
    ) -> "Plan":
        base = old[start - 1]
        last = old[-1] if stop < len(old) else new[-1] if new else base
        return Plan(event, start, base, old[start:stop], new, last)
