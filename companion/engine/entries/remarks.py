"""The entries that only say something: a note, and the night's title and date."""

from datetime import date
from typing import Annotated, ClassVar, Literal

from msgspec import Struct
from pydantic import Field

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.parsing.dates import day_text, read_days, tonight
from companion.engine.parsing.words import QUOTES, Words
from companion.engine.replay.entry import CommandEntry, Remark, Scope, Usage, spelled
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.rules.game import Illegal
from companion.errors import Refusal
from companion.text import clip, printable
from events.frozen import Text

# Any other is a slip of the finger, and spreadsheets have no dates before 1900.
_YEARS = range(1900, 3000)


class Night(Struct, frozen=True):
    title: str = ""
    # The day that it was played, if that was not when it was entered.
    day: date | None = None


class Title(CommandEntry):
    type: Literal["title"] = "title"
    text: Remark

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
        projector.set_extra(Night(self.text, projector.extra(Night).day))

    def spell(self, before: Snapshot) -> str:
        return spelled("title", self.text)

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        # Not quoted, since a later title takes this one back.
        return [LogLine("The night is given a title", LineKind.SETUP)]


class Dated(CommandEntry):
    type: Literal["date"] = "date"
    day: Annotated[Text, Field(pattern=r"^\d{4}-\d\d-\d\d$")]

    scope: ClassVar[Scope] = Scope.SESSION
    usage = Usage("date DAY", "Say which day the night was played", "date 2026-09-25")

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Dated":
        typed = words.remark().strip(QUOTES)
        if not typed:
            raise Refusal(f"The day is missing, as in {cls.usage.example}")
        return cls.of(typed)

    @classmethod
    def of(cls, typed: str) -> "Dated":
        days = read_days(typed, tonight())
        if days.first != days.last or days.first.year not in _YEARS:
            raise Refusal(f"“{clip(typed)}” is not one night: give its day, such as 2026-09-25")
        if days.first > date.today():
            raise Refusal(
                f"{day_text(days.first)} has not come yet: give the day that it was played"
            )
        return cls(day=days.first.isoformat())

    def apply(self, projector: Projector) -> None:
        try:
            day = date.fromisoformat(self.day)
        except ValueError:
            raise Illegal(f"{self.day} is not a day") from None
        projector.set_extra(Night(projector.extra(Night).title, day))

    def spell(self, before: Snapshot) -> str:
        return spelled("date", self.day)

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        return [LogLine(f"Played on {day_text(date.fromisoformat(self.day))}", LineKind.SETUP)]


class Note(CommandEntry):
    type: Literal["note"] = "note"
    text: Remark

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
