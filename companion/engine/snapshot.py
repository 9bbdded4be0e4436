"""The state of a session after an entry, and how the next entry leads to the next state."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from msgspec import Struct

from companion.engine.game import Game, Illegal
from companion.engine.match import G, Match, TurnCheckpoint
from companion.engine.roster import NOBODY, Roster
from companion.engine.sides import Sides

if TYPE_CHECKING:
    from companion.engine.catalog import Catalog
    from companion.engine.entry import Entry
    from companion.engine.new_match import New
    from companion.engine.spec import AnySpec

T = TypeVar("T")
_LONG_TURN = 32
NO_MATCH = "No match is running: start one with new, such as: {}"
MATCH_OVER = "The match is over: undo reopens it, and new or rematch starts another"


class MatchInfo(Struct, frozen=True):
    """What is settled when a match begins."""

    spec: "AnySpec"
    setup: "New"
    # The ids of its first players.
    sides: Sides
    number: int


class Playable(Protocol):
    """An entry, or input that becomes one as it is applied."""

    def apply(self, projector: "Projector") -> None: ...


class _State:
    __slots__ = ("catalog", "extras", "info", "roster")

    catalog: "Catalog"
    roster: Roster
    # What games keep from match to match, such as characters, by its type.
    extras: Mapping[type, object]
    # The latest match, if there has been one.
    info: MatchInfo | None

    def extra(self, kind: type[T]) -> T:
        """A game's session-long state, which begins as `kind()`."""
        found = self.extras.get(kind)
        return kind() if found is None else cast(T, found)

    def _running(self, match: Match[Any] | None) -> Match[Any]:
        if match is None:
            raise Illegal(NO_MATCH.format(self.catalog.example))
        if match.question is None:
            raise Illegal(MATCH_OVER)
        return match


class Snapshot(_State):
    """The session just after an entry. It never changes, and play can go on from any one."""

    __slots__ = ("_match", "checkpoint", "entry", "happenings", "receipt", "turn")

    def __init__(self, catalog: "Catalog") -> None:
        """The snapshot of an empty session."""
        self.catalog, self.roster, self.extras, self.info = catalog, NOBODY, {}, None
        self.checkpoint: TurnCheckpoint[Any] | None = None
        # The entry, what it brought about, the turn that it was made in, and the figures after it.
        self.entry: Entry | None = None
        self.happenings: tuple[Any, ...] = ()
        self.turn = 0
        self.receipt = ""
        self._match: Match[Any] | None = None

    @property
    def number(self) -> int:
        """The latest match's number, or 0."""
        return self.info.number if self.info else 0

    @property
    def running(self) -> bool:
        return self.checkpoint is not None and not self.checkpoint.start.over

    @property
    def match(self) -> Match[Any] | None:
        """The latest match, to be read at once and not kept: `after` takes it over."""
        if self._match is None and self.checkpoint is not None:
            self._match = Match(self.checkpoint)
        return self._match

    def running_game(self) -> tuple["AnySpec", Game[Any]]:
        """The game being played, or a refusal that says why there is none."""
        with self.roster.explaining():
            game = self._running(self.match).game
        assert self.info
        return self.info.spec, game

    def after(self, entry: Playable) -> "Snapshot":
        """The snapshot that `entry` leads to, or a `Refusal`."""
        # Handing the live match on saves replaying the turn. It is rebuilt here if asked for.
        match, self._match = self.match, None
        projector = Projector(self, match)
        try:
            entry.apply(projector)
        except Illegal as illegal:
            raise projector.roster.refusal(illegal) from None
        return projector.finish(entry)

    def follow_on(self, before: "Snapshot") -> None:
        """Deep in a turn, take over the match of the snapshot before, and save replaying it."""
        deep = self.checkpoint is not None and self.checkpoint.depth > _LONG_TURN
        if deep and self.entry and self._match is None and before._match is not None:
            self._match = before.after(self.entry)._match

    def leads_on_like(self, other: "Snapshot") -> bool:
        """For two snapshots at the start of a match: whether all that follows is the same."""
        return (self.info, self.roster, self.extras) == (other.info, other.roster, other.extras)


class Projector(_State):
    """The mutable state that an entry works on, between one snapshot and the next."""

    __slots__ = ("entry", "match", "turn")

    def __init__(self, before: Snapshot, match: Match[Any] | None) -> None:
        self.catalog, self.roster = before.catalog, before.roster
        self.extras, self.info = before.extras, before.info
        self.match, self.turn = match, 0
        # Set by input that works out its entry as it is applied.
        self.entry: Entry | None = None
        if match:
            self.turn = match.game.turn
            match.game.happenings.clear()

    @property
    def spec(self) -> "AnySpec":
        assert self.info
        return self.info.spec

    def set_extra(self, state: object) -> None:
        self.extras = {**self.extras, type(state): state}

    def running(self) -> Match[Any]:
        return self._running(self.match)

    def playing(self, kind: type[G], otherwise: str) -> Match[G]:
        """The running match, which must be of that kind of game."""
        match = self.running()
        if not isinstance(match.game, kind):
            raise Illegal(otherwise)
        return match

    def finish(self, applied: Playable) -> Snapshot:
        after, match = object.__new__(Snapshot), self.match
        after.catalog, after.roster = self.catalog, self.roster
        after.extras, after.info = self.extras, self.info
        after.entry, after.turn = self.entry or cast("Entry", applied), self.turn
        after._match = match
        if match:
            after.checkpoint, after.receipt = match.checkpoint, match.game.receipt()
            after.happenings = tuple(match.game.happenings)
        else:
            after.checkpoint, after.receipt, after.happenings = None, "", ()
        return after
