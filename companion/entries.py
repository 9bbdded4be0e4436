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


class Character(Event):
    type: Literal["character"] = "character"
    name: Text
    build: Build


class New(Event):
    type: Literal["new"] = "new"
    game: Text
    sides: tuple[tuple[Text, ...], ...]
    builds: tuple[Build, ...]
    options: Options
    rematch: bool
    # The keys of the options given on this line, and of those kept from the last match.
    typed: tuple[Text, ...]
    kept: tuple[Text, ...]
    rules: int


class Note(Event):
    type: Literal["note"] = "note"
    text: Text


class End(Event):
    type: Literal["end"] = "end"


class Adjust(Event):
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


class Clear(Event):
    type: Literal["clear"] = "clear"
    who: Text
    what: Text
    reason: Text


class Concede(Event):
    type: Literal["concede"] = "concede"
    who: Text


class Join(Event):
    type: Literal["join"] = "join"
    name: Text


class Leave(Event):
    type: Literal["leave"] = "leave"
    who: Text


class Respec(Event):
    type: Literal["respec"] = "respec"
    who: Text
    build: Build


class Rename(Event):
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
