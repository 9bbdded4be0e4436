"""Where a session stands, so that a command meant for an earlier moment can be told."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.replay.entry import Scope
from companion.engine.rules.question import Question


class Position(Struct, frozen=True):
    # The number of the last stored event, and of the one that began the latest match.
    step: int
    match: int = 0
    # The turn's serial number, how many of its questions are answered, and the one being asked.
    turn: int = 0
    answered: int = 0
    question: Question | None = None

    def agrees(self, other: "Position", scope: Scope) -> bool:
        """Whether a command of that scope means the same at both."""
        if scope is Scope.STEP:
            return self.step == other.step
        if scope is Scope.QUESTION:
            return replace(self, step=other.step) == other
        if scope is Scope.TURN:
            return (self.match, self.turn) == (other.match, other.turn)
        return scope is Scope.SESSION or self.match == other.match
