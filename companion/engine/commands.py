"""Everything that can be submitted to a session."""

from typing import ClassVar, Literal

from msgspec import Struct

from companion.engine.input.command import Input
from companion.engine.replay.entry import Entry, Scope
from events.corrections import Patch, Said

CorrectionAction = Literal["fix", "drop", "insert"]


class Undo(Struct, frozen=True):
    """Take back that many steps or, with None, the turn."""

    steps: int | None = 1

    scope: ClassVar[Scope] = Scope.STEP


class Redo(Struct, frozen=True):
    steps: int = 1

    scope: ClassVar[Scope] = Scope.STEP


class Correct(Struct, frozen=True):
    """Replace entry `number` with `entry`, put `entry` before it, or drop it."""

    action: CorrectionAction
    number: int
    entry: Entry | Input | None = None
    # The rest are as in the stored `Correction`. With `patches`, a `fix` has no `entry`.
    patches: "tuple[Patch[Entry], ...]" = ()
    whole_match: bool = False
    said: Said | None = None

    scope: ClassVar[Scope] = Scope.STEP


class Resume(Struct, frozen=True):
    """Answer the question at which the last correction stopped, and replay on from there."""

    answers: Input | None = None

    scope: ClassVar[Scope] = Scope.STEP


class Help(Struct, frozen=True):
    """A request for help on a word, or on everything. It changes nothing."""

    word: str


Command = Entry | Input | Undo | Redo | Correct | Resume
