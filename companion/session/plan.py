"""Who gives a command, and what it would do, worked out before anything is stored."""

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.commands import Command, Help
from companion.engine.replay.entry import Entry
from companion.engine.replay.projection import MatchEnds, Splice
from companion.engine.replay.snapshot import Snapshot
from events.envelope import Event, Origin
from events.timeline import Step

if TYPE_CHECKING:
    from companion.engine.corrections.corrector import Corrected


class Plan(Struct, frozen=True):
    """Store `event`, and make `splice` in the projection."""

    event: Event
    splice: Splice
    # The session before and afterwards.
    before: Snapshot
    last: Snapshot
    # For undo and redo: the steps, in the order that they are moved.
    steps: tuple[Step[Entry], ...] = ()
    # For a correction or a resume: how it came out.
    corrected: "Corrected | None" = None
    # If its line was a sentence, the plain line that it was taken for.
    plain: str = ""
    # If that sentence was several lines, what the one before this did.
    midway: "Plan | None" = None
    # What there is to say about how its line was read.
    remarks: tuple[str, ...] = ()
    # A line that those remarks offer.
    suggestion: str = ""
    # How many entries that are set aside this step puts out of reach of `resume`.
    leaves_out: int = 0
    # For a correction or a resume: how each match that it reaches ends, before and after it.
    match_ends: MatchEnds = ()
    # For a resume that had stopped to ask: the same, from before the correction that it completes.
    ends_since_correction: MatchEnds = ()

    @property
    def is_entry(self) -> bool:
        return isinstance(self.event, Entry)


class Understood(Struct, frozen=True):
    """What a typed line asks for. It is None for a blank line or a comment."""

    command: Command | Help | None
    remarks: tuple[str, ...] = ()
    # If it was a sentence: its plain line, and perhaps more that are to be entered after it.
    plain: str = ""
    then: tuple[str, ...] = ()

    @property
    def reading(self) -> str:
        return ", then ".join((self.plain, *self.then))

    def told(self, plan: Plan) -> Plan:
        """The command's plan, with how its line was read."""
        remarks, steps = [*self.remarks, *plan.remarks], 1 + len(self.then)
        if self.then and self.plain.startswith("turn ") and self.then[-1].startswith("turn "):
            remarks = []  # A turn that is made up passes over nobody.
        if self.then and not self.plain.startswith("undo"):
            remarks.append(f"That is {steps} steps: undo {steps} takes it back")
        return replace(plan, plain=self.reading, remarks=tuple(remarks))


class Actor(Struct, frozen=True):
    name: str
    # For a player's own device: which one, and the id that it gave this request.
    origin: Origin | None = None


GM = Actor("GM")
