"""The base classes of entries: the stored events that make up a session's history."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from enum import IntEnum, auto
from typing import TYPE_CHECKING, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from companion.engine.log import Line, Names
from companion.engine.sides import members_of, side_id
from companion.engine.words import Words
from events.envelope import Event

if TYPE_CHECKING:
    from companion.engine.snapshot import Projector, Snapshot

C = TypeVar("C", covariant=True)


class Scope(IntEnum):
    """What a command was meant for. It is stale once another program has changed that."""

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


class Restatement(Struct, frozen=True):
    """Carries an entry from the history before a correction into the one after it."""

    # Just after the entry in the old history, and just before it in the new.
    was: "Snapshot"
    now: "Snapshot"
    # The new ids of players whose names the correction has respelt.
    ids: Mapping[str, str]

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

    Players are held by id, except where an entry introduces a name.
    """

    scope: ClassVar[Scope] = Scope.MATCH
    # Whether a correction that makes it invalid is refused, where others are set aside.
    essential: ClassVar[bool] = False
    # Those of its fields, if it has them, that hold an id.
    player_fields: ClassVar[tuple[str, ...]] = ("who",)

    @abstractmethod
    def apply(self, projector: "Projector") -> None:
        """Run it through the rules, which raise `Illegal` if they do not allow it."""

    @abstractmethod
    def spell(self, before: "Snapshot") -> str:
        """The line that would make this entry."""

    def log(self, after: "Snapshot", name: Names, told: list[Line]) -> list[Line]:
        """Its lines in the log, given those that tell what it brought about."""
        return told

    def belongs_to_match(self, before: "Snapshot") -> bool:
        """Whether a correction sets it aside along with the rest of its match."""
        return self.scope is not Scope.SESSION

    def restated(self, change: Restatement) -> "Entry":
        """The same entry for the same people, after a correction to something before it."""
        ids = {field: change.id(id) for field, id in self if field in self.player_fields and id}
        return self.model_copy(update=ids) if change.ids else self

    def players_named(self) -> list[str]:
        """The names that it holds in full, and so may introduce."""
        return []


class CommandEntry(Entry):
    """An entry that is typed as a command. Help, completion and the palette follow from it."""

    usage: ClassVar[Usage]

    @classmethod
    @abstractmethod
    def read(cls, words: Words, snapshot: "Snapshot") -> Self | Entry:
        """The entry that the rest of the line gives, or a `Refusal`."""

    @classmethod
    def suggest(cls, words: list[str], snapshot: "Snapshot") -> list[str]:
        """Completions after `words`, where `read` takes free text and has no list of its own."""
        return []

    @classmethod
    def syntax(cls) -> Syntax[Entry]:
        return Syntax(cls.usage, cls.read, cls.suggest)


def spelled(*words: object) -> str:
    """A line of `words`, leaving out empty ones."""
    return " ".join(filter(None, map(str, words)))
