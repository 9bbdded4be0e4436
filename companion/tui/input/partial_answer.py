"""An answer that is being put together from single keys or clicks, and is not yet entered."""

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.dialect import LateOffer
from companion.engine.display.board import Board, NextStep
from companion.engine.input.command import Input
from companion.engine.input.items import Dash
from companion.engine.rules.question import Faces


class GoingBack(Struct, frozen=True):
    """An ability that is going back, the faces that it has had, and the roll that it needs next."""

    late: LateOffer
    earlier: Faces
    step: NextStep


class PartialAnswer(Struct, frozen=True):
    # How many of a routine's abilities have been passed over.
    passed: int = 0
    # The faces so far, for a roll of several dice.
    faces: Faces = ()
    # A digit that could begin a higher face.
    digit: str = ""
    # The id of the offer that the highlight has been moved to.
    cursor: str = ""
    # Why a roll that has all of its faces is waiting for Enter.
    doubt: str = ""
    # What the faces are for, if not for the question.
    going_back: GoingBack | None = None

    @property
    def begun(self) -> bool:
        return self != PartialAnswer()

    def steps(self, board: Board) -> tuple[NextStep, ...]:
        return (self.going_back.step,) if self.going_back else board.steps[self.passed :]

    def step(self, board: Board) -> NextStep | None:
        """What the next face belongs to. None if no die is asked for."""
        return next((step for step in self.steps(board) if step.dice), None)

    def dice(self, board: Board) -> Faces:
        step = self.step(board)
        return step.dice if step else ()

    def with_face(self, face: int) -> "PartialAnswer":
        """A copy with `face` added. If the roll was waiting for Enter, `face` replaces it."""
        faces = (face,) if self.doubt else (*self.faces, face)
        return PartialAnswer(self.passed, faces, going_back=self.going_back)

    def missing(self, board: Board) -> int:
        """How many more faces are needed. If some of the roll is held, one is enough."""
        in_part = board.dice_held and not self.going_back
        return (1 if in_part else len(self.dice(board))) - len(self.faces)

    def numbers_offers(self, board: Board) -> bool:
        """Whether digits pick offers. Not where one can pass: a digit may be the next die."""
        if self.cursor or board.takes_figure:
            return not board.takes_figure
        return not self.dice(board) and not can_pass(board)

    def input(self) -> Input:
        return Input.of(*[Dash()] * self.passed, *self.faces)

    def shortened(self) -> "PartialAnswer":
        """A copy with the last key taken back."""
        if self.cursor or self.digit:
            return replace(self, cursor="", digit="")
        if self.faces:
            return replace(self, faces=self.faces[:-1], doubt="")
        return replace(self, passed=max(0, self.passed - 1), going_back=None)


def can_pass(board: Board) -> bool:
    return any(offer.is_pass for offer in board.offers)
