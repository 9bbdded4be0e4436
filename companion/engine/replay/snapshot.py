"""The state of a session after an entry, and how the next entry leads to the next state."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Protocol, TypeVar, cast

from msgspec import Struct

from companion.engine.rules.game import Game, Illegal
from companion.engine.rules.match import MATCH_OVER, G, Match, TurnCheckpoint
from companion.engine.rules.question import Question
from companion.engine.rules.roster import NOBODY, Roster
from companion.engine.rules.setup import MatchTerms
from companion.errors import Refusal

if TYPE_CHECKING:
    from companion.engine.replay.entry import Entry
    from companion.engine.replay.spec import AnySpec, Catalog

T = TypeVar("T")
_LONG_TURN = 32
NO_MATCH = "No match is running: start one with new, such as: {}"


class MatchInfo(MatchTerms, frozen=True):
    """What is settled when a match begins, with the game that is played."""

    spec: "AnySpec"


class Playable(Protocol):
    """An entry, or input that becomes one as it is applied."""

    def apply(self, projector: "Projector") -> None: ...


class SessionState:
    """What entries read and change. A `Snapshot` holds it still, and a `Projector` changes it."""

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

    @property
    def number(self) -> int:
        """The latest match's number, or 0."""
        return self.info.number if self.info else 0

    @property
    def spec(self) -> "AnySpec":
        """The game of the latest match, or a refusal if there has been none."""
        if self.info is None:
            raise Refusal(NO_MATCH.format(self.catalog.example))
        return self.info.spec

    def _running(self, match: Match[Any] | None) -> Match[Any]:
        if match is None:
            raise Illegal(NO_MATCH.format(self.catalog.example))
        if match.question is None:
            raise Illegal(MATCH_OVER)
        return match


class Snapshot(SessionState):
    """The session just after an entry. It never changes, and play can go on from any one."""

    def __init__(self, catalog: "Catalog") -> None:
        """The snapshot of an empty session."""
        self.catalog, self.roster, self.extras, self.info = catalog, NOBODY, {}, None
        self.checkpoint: TurnCheckpoint[Any] | None = None
        # The entry, what it brought about, the turn that it was made in, and the figures after it.
        self.entry: Entry | None = None
        self.happenings: tuple[Any, ...] = ()
        self.turn = 0
        self.receipt = ""
        # What a reply should say about how the entry's line was read.
        self.remarks: Sequence[str] = ()
        self._match: Match[Any] | None = None

    @property
    def turn_serial(self) -> int:
        """The serial number of the turn under way, as in `TurnCheckpoint`."""
        return self.checkpoint.serial if self.checkpoint else 0

    @property
    def running(self) -> bool:
        return self.checkpoint is not None and not self.checkpoint.start.over

    @property
    def latest(self) -> "LatestMatch":
        """The latest match, or a refusal if there has been none."""
        if self.info is None or self.checkpoint is None:
            raise Refusal(NO_MATCH.format(self.catalog.example))
        return LatestMatch(self, self.info, self.checkpoint)

    @property
    def match(self) -> Match[Any] | None:
        """As `latest.match`, or None."""
        return self._match or (self.latest.match if self.info else None)

    def offer_name(self, id: str) -> str:
        """What a word that the latest match offers is called."""
        return self.spec.offer_name(self.checkpoint.start, id) if self.checkpoint else id

    def running_game(self) -> Game[Any]:
        """The game being played, or a refusal that says why there is none."""
        with self.roster.explaining():
            game: Game[Any] = self._running(self.match).game
        return game

    def knowing(self, names: Iterable[str]) -> "Snapshot":
        """For reading and spelling lines: the same, but with people whom no entry has named."""
        roster = self.roster.with_names(name for name in names if not self.roster.lookup(name))
        if roster is self.roster:
            return self
        known = copy(self)
        known.roster, known._match = roster, None
        return known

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
        """Play on from the previous snapshot's match, if that is quicker than replaying the turn.

        Without this, reading each snapshot of one long turn, such as 1,000 tied rolls for
        initiative, would take quadratic time.
        """
        deep = self.checkpoint is not None and self.checkpoint.depth > _LONG_TURN
        if deep and self.entry and self._match is None and before._match is not None:
            self._match = before.after(self.entry)._match

    def same_state_for_later_matches(self, other: "Snapshot") -> bool:
        """Whether the same entries would play out alike after both. Each must begin a match."""
        return (self.info, self.roster, self.extras) == (other.info, other.roster, other.extras)


class LatestMatch(Struct, frozen=True):
    """A snapshot's latest match, for code that knows there to be one."""

    snapshot: Snapshot
    info: MatchInfo
    checkpoint: TurnCheckpoint[Any]

    @property
    def match(self) -> Match[Any]:
        """Read it at once and do not keep it: `Snapshot.after` plays on with it."""
        if self.snapshot._match is None:
            self.snapshot._match = Match(self.checkpoint)
        return self.snapshot._match

    @property
    def game(self) -> Any:
        return self.match.game

    @property
    def question(self) -> Question:
        return self.match.asked


class Projector(SessionState):
    """The mutable state that an entry works on, between one snapshot and the next."""

    def __init__(self, before: Snapshot, match: Match[Any] | None) -> None:
        self.catalog, self.roster = before.catalog, before.roster
        self.extras, self.info = before.extras, before.info
        self.match, self.turn = match, 0
        # Set by input that works out its entry as it is applied.
        self.entry: Entry | None = None
        self.remarks: list[str] = []
        if match:
            self.turn = match.game.turn
            match.game.happenings.clear()

    def set_extra(self, state: object) -> None:
        """Replace the session-long state that has the type of `state`."""
        self.extras = {**self.extras, type(state): state}

    def running(self) -> Match[Any]:
        """The match being played. Raises `Illegal` if there is none."""
        return self._running(self.match)

    def playing(self, kind: type[G], otherwise: str) -> Match[G]:
        """The running match, which must be of that kind of game."""
        match = self.running()
        if not isinstance(match.game, kind):
            raise Illegal(otherwise)
        return match

    def finish(self, applied: Playable) -> Snapshot:
        """The snapshot of the state as it now is."""
        after, match = object.__new__(Snapshot), self.match
        after.catalog, after.roster = self.catalog, self.roster
        after.extras, after.info = self.extras, self.info
        after.entry, after.turn = self.entry or cast("Entry", applied), self.turn
        after._match, after.remarks = match, self.remarks
        if match:
            after.checkpoint, after.receipt = match.checkpoint, match.game.receipt()
            after.happenings = tuple(match.game.happenings)
        else:
            after.checkpoint, after.receipt, after.happenings = None, "", ()
        return after
