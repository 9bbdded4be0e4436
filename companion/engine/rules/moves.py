"""The moves that an entry stores: an answer with its question, or a die put in the hand."""

from typing import Annotated, Any, Literal

from pydantic import Field

from companion.engine.rules.game import Illegal
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.match import Match
from companion.engine.rules.question import Faces, Figure, Question, Reply
from events.frozen import Frozen

# How an answer came about, if it was not given outright: the hand gave its dice, unbidden or
# on `pass`; the hand followed a routine in choosing it; or it is an ability that was called early.
Via = Literal["", "hand", "pass", "routine", "called"]


class StoredAnswer(Frozen):
    """A reply, in `faces`, `word` or `figure`, with the question that it answered."""

    key: str
    player: str
    dice: tuple[int, ...]
    ability: str
    faces: tuple[int, ...]
    word: str
    via: Annotated[Via, Field(exclude_if=lambda via: not via)] = ""
    figure: Annotated[int | None, Field(exclude_if=lambda figure: figure is None)] = None

    @staticmethod
    def to(question: Question, reply: Reply, via: Via = "") -> "StoredAnswer":
        return StoredAnswer(
            key=question.key,
            player=reply.side if isinstance(reply, Figure) else question.player,
            dice=question.dice,
            ability=question.ability,
            faces=reply if isinstance(reply, tuple) else (),
            word=reply if isinstance(reply, str) else "",
            via=via,
            figure=reply.amount if isinstance(reply, Figure) else None,
        )

    @property
    def reply(self) -> Reply:
        return self.faces or self.word if self.figure is None else Figure(self.player, self.figure)

    @property
    def from_hand(self) -> bool:
        return self.via in ("hand", "pass")

    @property
    def is_automatic(self) -> bool:
        """Whether it only used dice that were held, so that nothing typed is lost without it."""
        return self.from_hand or self.via == "called"

    def is_for(self, question: Question, *, personal: bool = True) -> bool:
        """Whether it answered a question with the same key, dice, ability and perhaps player.

        A correction leaves the player empty in an answer that is to go to whoever is asked.
        """
        return (
            question.key == self.key
            and question.dice == self.dice
            and question.ability == self.ability
            and (self.player in (question.player, "") or not personal or bool(question.open_to))
        )


# One thing said in an entry: an answer, or a die put in the hand.
Move = StoredAnswer | HeldDie


def faces_shown(move: Move) -> Faces:
    return (move.face,) if isinstance(move, HeldDie) else move.faces


def make_move(match: Match[Any], move: Move, *, personal: bool = True) -> Move:
    """Play a stored move. Unless answers are `personal`, it goes to whoever is being asked.

    Returns the move with that player in it.
    """
    if isinstance(move, HeldDie):
        match.hold(move)
        return move
    question = match.question
    if question is None or not move.is_for(question, personal=personal):
        raise Illegal("it answers a question that was not being asked")
    if move.from_hand:
        match.take(move.faces)
    match.reply(move.reply)
    return (
        move
        if move.player == question.player or move.figure is not None
        else move.model_copy(update={"player": question.player})
    )
