"""The entry that answers the game's questions, and holds dice for later ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from companion.engine.entry import Entry, Scope
from companion.engine.game import PASS, Illegal, Question, Reply
from companion.engine.hand import HeldDie
from companion.engine.log import Kind, Line, Names, faces_text, held_text, quoted
from companion.engine.match import Match
from companion.engine.sides import members_of
from companion.engine.snapshot import Projector, Snapshot
from companion.text import listed
from events.envelope import FromDevice

# How an answer came about, if it was not given outright: the hand gave its dice, unbidden or
# on `pass`; the hand followed a routine in choosing it; or it is an ability that was called early.
Via = Literal["", "hand", "pass", "routine", "called"]


@dataclass(frozen=True, slots=True)
class Answer:
    """A reply, in `faces` or `word`, with the question that it answered."""

    key: str
    player: str
    dice: tuple[int, ...]
    ability: str
    faces: tuple[int, ...]
    word: str
    via: Annotated[Via, Field(exclude_if=lambda via: not via)] = ""

    @staticmethod
    def to(question: Question, reply: Reply, via: Via = "") -> "Answer":
        return Answer(
            key=question.key,
            player=question.player,
            dice=question.dice,
            ability=question.ability,
            faces=() if isinstance(reply, str) else reply,
            word=reply if isinstance(reply, str) else "",
            via=via,
        )

    @property
    def reply(self) -> Reply:
        return self.faces or self.word

    @property
    def from_hand(self) -> bool:
        return self.via in ("hand", "pass")

    @property
    def is_automatic(self) -> bool:
        """Whether it only used dice that were held, so that nothing typed is lost without it."""
        return self.from_hand or self.via == "called"

    def is_for(self, question: Question, *, personal: bool = True) -> bool:
        """Whether it was given to a question like this one."""
        return (
            question.key == self.key
            and question.dice == self.dice
            and question.ability == self.ability
            and (question.player == self.player or not personal)
        )

    def spell(self, snapshot: Snapshot) -> str:
        if self.key in snapshot.catalog.picks:
            return quoted(snapshot.roster.name(self.word))
        return faces_text(self.faces) or self.word


# One thing said in an entry: an answer, or a die put in the hand.
Move = Answer | HeldDie


def make_move(match: Match[Any], move: Move, *, personal: bool = True) -> Move:
    """Make it, and return it with the player who was really asked."""
    if isinstance(move, HeldDie):
        match.hold(move)
        return move
    question = match.question
    if question is None or not move.is_for(question, personal=personal):
        raise Illegal("it answers a question that was not being asked")
    if move.via and move.from_hand:
        match.take(move.faces)
    match.reply(move.faces or move.word)
    return move if move.player == question.player else replace(move, player=question.player)


class Answers(Entry):
    type: Literal["answers"] = "answers"
    answers: Annotated[tuple[Move, ...], Field(min_length=1)]
    by: FromDevice = None

    scope: ClassVar[Scope] = Scope.QUESTION

    @property
    def given(self) -> list[Answer]:
        """Its answers alone. A held die is among them only in the entry that uses it."""
        return [move for move in self.answers if isinstance(move, Answer)]

    @property
    def uses_hand(self) -> bool:
        return any(isinstance(move, HeldDie) or move.via for move in self.answers)

    def apply(self, projector: Projector) -> None:
        match = projector.running()
        personal, made, reassigned = projector.spec.personal_answers, [], False
        for move in self.answers:
            projector.turn = match.game.turn
            made.append(make_move(match, move, personal=personal))
            reassigned |= made[-1] is not move
        # So a correction that changes whose turn it was need not store every later throw again.
        if reassigned:
            projector.entry = self.model_copy(update={"answers": tuple(made)})

    def plays_like(self, other: Entry, *, personal: bool) -> bool:
        """Whether `other` could stand for it in the file."""
        if self is other or personal or not isinstance(other, Answers):
            return self is other or self == other
        return _whoever(self.answers) == _whoever(other.answers)

    def spell(self, before: Snapshot) -> str:
        return self.spell_with(before, {})

    def spell_with(self, before: Snapshot, passed_over: dict[int, int]) -> str:
        """`passed_over` says how many of a routine's abilities to dash before each answer."""
        words, speaker = [], ""
        for place, move in enumerate(self.answers):
            if isinstance(move, HeldDie):
                owner, said = move.player, spell_held(self.answers, place)
            elif move.via in ("hand", "routine", "called"):
                continue
            else:
                owner = members_of(move.player)[0] if speaker else ""
                said = PASS if move.via == "pass" else move.spell(before)
            if owner and owner != speaker:
                speaker = owner
                words.append(f"{quoted(before.roster.name(owner))}:")
            words += [*["-"] * passed_over.get(place, 0), said]
        return " ".join(words) or " ".join(answer.spell(before) for answer in self.given)

    def log(self, after: Snapshot, name: Names, told: list[Line]) -> list[Line]:
        own = [move for move in self.answers if isinstance(move, HeldDie)]
        if own and after.match and (held := [die for die in after.match.hand if die in own]):
            return [*told, Line(f"Held: {listed(held_text(d, name) for d in held)}", Kind.PENDING)]
        return told


def spell_held(moves: Sequence[Move], place: int) -> str:
    """The held die at `place`, as typed. Dice that wait follow their ability's name."""
    die, before = moves[place], moves[place - 1] if place else None
    assert isinstance(die, HeldDie)
    if not die.ability:
        return f"d{die.die} {die.face}"
    same = isinstance(before, HeldDie) and (before.player, before.ability) == (
        die.player,
        die.ability,
    )
    return str(die.face) if same else f"{die.ability} {die.face}"


def _whoever(moves: tuple[Move, ...]) -> list[object]:
    return [
        (move.key, move.dice, move.reply, move.via) if isinstance(move, Answer) else move
        for move in moves
    ]
