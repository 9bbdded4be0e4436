"""The night's title, which unlike the session's name may be any text."""

from typing import ClassVar, Literal

from msgspec import Struct

from companion.engine.entry import CommandEntry, Scope, Usage, spelled
from companion.engine.log import Kind, Line, Names
from companion.engine.snapshot import Projector, Snapshot
from companion.engine.words import Words
from companion.errors import Refusal
from companion.text import printable
from events.envelope import Text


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

    def log(self, after: Snapshot, name: Names, told: list[Line]) -> list[Line]:
        # Not quoted, since a later title takes this one back.
        return [Line("The night is given a title", Kind.SETUP)]
