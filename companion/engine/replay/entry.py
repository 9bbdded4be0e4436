"""The base classes of entries: the stored events that make up a session's history."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from enum import IntEnum, auto
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from companion.engine.display.log import LogLine, Names
from companion.engine.parsing.words import Words
from companion.engine.rules.sides import members_of, side_id
from events.envelope import Event
from events.frozen import Text

if TYPE_CHECKING:
    from companion.engine.replay.snapshot import Projector, Snapshot

C = TypeVar("C", covariant=True)

# The types of an entry's fields that hold a player or a team. They let a correction that respells
# a name carry the entry with it. A name is for an entry that may introduce the player.
PlayerId = Annotated[Text, "player id"]
PlayerName = Annotated[Text, "player name"]
# The type of a field that holds the GM's own words, which no log quotes once they are taken back.
Remark = Annotated[Text, "remark"]


class Scope(IntEnum):
    """How much must be unchanged for a command to mean what it did when it was given.

    A note needs only the same session, and a roll the same question. If another program has
    changed that much meanwhile, the command is refused as stale.
    """

    SESSION = auto()
    MATCH = auto()
    TURN = auto()
    QUESTION = auto()
    STEP = auto()


class Usage(Struct, frozen=True):
    """How a command is typed and explained. Its word is the first of `form`."""

    form: str
    help: str
    example: str

    @property
    def word(self) -> str:
        return self.form.split()[0]


def _no_suggestions(words: list[str], snapshot: "Snapshot") -> list[str]:
    return []


class Syntax(Struct, Generic[C], frozen=True):
    """A command word, and the functions that read and complete the rest of its line."""

    usage: Usage
    read: Callable[[Words, "Snapshot"], C]
    suggest: Callable[[list[str], "Snapshot"], list[str]] = _no_suggestions


class CarryOver(Struct, frozen=True):
    """Carries an entry from the history before a correction into the one after it."""

    # Just after the entry in the old history, and just before it in the new.
    was: "Snapshot"
    now: "Snapshot"
    # The new ids of players whose names the correction has respelt.
    ids: Mapping[str, str]
    # The same for what the table has defined, such as a class.
    terms: Mapping[str, str]

    def term(self, old_id: str) -> str:
        """The id that something which the table may have defined has now."""
        return self.terms.get(old_id, old_id)

    def id(self, old_id: str) -> str:
        """The id that a player or a team has now."""
        if not self.ids:
            return old_id
        known = self.now.roster.players
        return side_id(p if p in known else self.ids.get(p, p) for p in members_of(old_id))

    def name(self, old_name: str) -> str:
        """What the player who had that name is called now."""
        id = self.id(self.was.roster.id_of(old_name))
        return self.now.roster.name(id) if id in self.now.roster.players else old_name


class Entry(Event):
    """What the table said. Its fields are the file format.

    A field that holds a player has the type `PlayerId` or `PlayerName`, and free text `Remark`.
    """

    scope: ClassVar[Scope] = Scope.MATCH
    # Whether a correction that makes it invalid is refused, where others are set aside.
    essential: ClassVar[bool] = False
    # Whether `undo turn` leaves it, although it was entered in that turn.
    outlasts_turn: ClassVar[bool] = False

    @abstractmethod
    def apply(self, projector: "Projector") -> None:
        """Run it through the rules, which raise `Illegal` if they do not allow it."""

    @abstractmethod
    def spell(self, before: "Snapshot") -> str:
        """The line that would make this entry."""

    def log(self, after: "Snapshot", name: Names, told: list[LogLine]) -> list[LogLine]:
        """Its lines in the log. `told` are the lines of the happenings that it brought about."""
        return told

    def belongs_to_match(self, before: "Snapshot") -> bool:
        """Whether a correction sets it aside along with the rest of its match."""
        return self.scope is not Scope.SESSION

    def restated(self, change: CarryOver) -> "Entry":
        """The same entry for the same people, after a correction to something before it."""
        ids = {field: change.id(id) for field, id in self._fields_of(PlayerId).items()}
        names = {field: change.name(name) for field, name in self._fields_of(PlayerName).items()}
        return self.model_copy(update=ids | names)

    def without_its_match(self, before: "Snapshot") -> "Entry | None":
        """What takes its place if its match is dropped, so that later matches stay as they are."""
        return None

    def players_named(self) -> list[str]:
        """The names that it holds in full, and so may introduce."""
        return list(self._fields_of(PlayerName).values())

    def without_remarks(self) -> "Entry":
        return self.model_copy(update=dict.fromkeys(self._fields_of(Remark), "…"))

    def _fields_of(self, kind: Any) -> dict[str, str]:
        """The values of its fields of one of the types above, except for empty ones."""
        mark, fields = kind.__metadata__[-1], type(self).model_fields
        return {field: value for field, value in self if value and mark in fields[field].metadata}


class CommandEntry(Entry):
    """An entry that is typed as a command. Help, completion and the palette follow from it."""

    usage: ClassVar[Usage]

    @classmethod
    @abstractmethod
    def read(cls, words: Words, snapshot: "Snapshot") -> Self | Entry:
        """The entry that the rest of the line gives, or a `Refusal`."""

    @classmethod
    def suggest(cls, words: list[str], snapshot: "Snapshot") -> list[str]:
        """Completions to follow `words`, besides those that a refusal by `read` would list."""
        return []

    @classmethod
    def syntax(cls) -> Syntax[Entry]:
        return Syntax(cls.usage, cls.read, cls.suggest)


class DefiningEntry(CommandEntry):
    """An entry that gives an id to something of the table's own, which later entries may use."""

    @property
    @abstractmethod
    def term(self) -> str:
        """That id."""

    @abstractmethod
    def respelt(self, word: str, snapshot: "Snapshot") -> Self:
        """The same definition under the id that `word` gives, which must be free in `snapshot`."""

    @abstractmethod
    def replaces(self, other: "DefiningEntry", before: "Snapshot") -> bool:
        """Whether, put in place of `other` after `before`, it takes over the uses of its id."""


def spelled(*words: object) -> str:
    """A line of `words`, leaving out empty ones."""
    return " ".join(filter(None, map(str, words)))
