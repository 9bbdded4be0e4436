"""The events of a session: what the table said. These classes are the file format.

Players are held by id (see `projection.roster`), except where an entry introduces a name.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from companion.rules.duel.build import Build
from companion.rules.games import Options
from companion.rules.match import Question, Reply
from events import timeline
from events.envelope import Event, Text


@dataclass(frozen=True, slots=True)
class Answer:
    """A reply, in `faces` or `word`, with the question that it answered."""

    key: str
    player: str
    dice: tuple[int, ...]
    ability: str
    faces: tuple[int, ...]
    word: str

    @staticmethod
    def to(question: Question, reply: Reply) -> "Answer":
        faces, word = ((), reply) if isinstance(reply, str) else (reply, "")
        return Answer(question.key, question.player, question.dice, question.ability, faces, word)

    @property
    def reply(self) -> Reply:
        return self.faces or self.word


class Answers(Event):
    type: Literal["answers"] = "answers"
    answers: Annotated[tuple[Answer, ...], Field(min_length=1)]


class Command(Event):
    """`line` is the entry spelled out in full. A correction before it reads that again."""

    line: Text


class Character(Command):
    type: Literal["character"] = "character"
    name: Text
    build: Build


class New(Command):
    type: Literal["new"] = "new"
    game: Text
    sides: tuple[tuple[Text, ...], ...]
    builds: tuple[Build, ...]
    options: Options
    # The options that the table chose, which a rematch keeps.
    chosen: tuple[Text, ...]
    rules: int


class Note(Command):
    type: Literal["note"] = "note"
    text: Text


class End(Command):
    type: Literal["end"] = "end"


class Adjust(Command):
    type: Literal["adjust"] = "adjust"
    who: Text
    figure: Literal["hp", "chips"]
    sign: Literal["+", "-", "="]
    amount: NonNegativeInt
    reason: Text

    def applied_to(self, shown: int) -> int:
        if self.sign == "=":
            return self.amount
        return max(0, shown + (self.amount if self.sign == "+" else -self.amount))


class Clear(Command):
    type: Literal["clear"] = "clear"
    who: Text
    what: Text
    reason: Text


class Concede(Command):
    type: Literal["concede"] = "concede"
    who: Text


class Join(Command):
    type: Literal["join"] = "join"
    name: Text


class Leave(Command):
    type: Literal["leave"] = "leave"
    who: Text


class Respec(Command):
    type: Literal["respec"] = "respec"
    who: Text
    build: Build


class Rename(Command):
    type: Literal["rename"] = "rename"
    who: Text
    was: Text
    name: Text


Entry = (
    Answers
    | Character
    | New
    | Note
    | End
    | Adjust
    | Clear
    | Concede
    | Join
    | Leave
    | Respec
    | Rename
)
Slot = timeline.Slot[Entry]


class Correction(timeline.Correction[Entry]):
    pass
