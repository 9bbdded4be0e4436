"""The entries that only say something: a note, and the night's title."""

from typing import ClassVar, Literal

from msgspec import Struct

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import CommandEntry, Scope, Usage, spelled
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.errors import Refusal
from companion.text import printable
from events.frozen import Text


class Night(Struct, frozen=True):
    title: str = ""


class Title(CommandEntry):
    type: Literal["title"] = "title"
    text: Text

    scope: ClassVar[Scope] = Scope.SESSION
    usage = Usage(
        "title TEXT", "Name the night, on the screen and in exports", "title Friday: Bob's revenge"
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Title":
        text = printable(words.rest())
        if not text:
            raise Refusal("The title is empty: title TEXT")
        return cls(text=text)

    def apply(self, projector: Projector) -> None:
        projector.set_extra(Night(self.text))

    def spell(self, before: Snapshot) -> str:
        return spelled("title", self.text)

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        # Not quoted, since a later title takes this one back.
        return [LogLine("The night is given a title", LineKind.SETUP)]


class Note(CommandEntry):
    type: Literal["note"] = "note"
    text: Text

    scope: ClassVar[Scope] = Scope.SESSION
    usage = Usage("note TEXT", "Add a remark to the log", "note Bob swears revenge")

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Note":
        text = printable(words.rest())
        if not text:
            raise Refusal("The note is empty: note TEXT")
        return cls(text=text)

    def apply(self, projector: Projector) -> None:
        """A note changes nothing."""

    def spell(self, before: Snapshot) -> str:
        return spelled("note", self.text)

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        return [LogLine(self.text, LineKind.NOTE)]
