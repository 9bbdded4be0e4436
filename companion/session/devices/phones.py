"""Takes answers from players' own devices, each once or not at all."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b

from companion.engine.commands import Command
from companion.engine.corrections.trace import trace
from companion.engine.dialect import dialect_of
from companion.engine.display.board import Board
from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.entries.answers import Answers
from companion.engine.rules.moves import Move
from companion.engine.views.asks import Ask, Asks, asks_at
from companion.engine.views.log_lines import lines_of
from companion.engine.views.table import board_of
from companion.errors import AlreadyEntered, Refusal, Stale
from companion.session.devices.late_abilities import call_late, late_asks
from companion.session.devices.own_entries import OwnEntry, changed, own_entry
from companion.session.open_session import OpenSession
from companion.session.plan import Actor
from events.envelope import Origin

MOVED_ON = "The table has moved on"
MENDING = "The GM is mending an earlier roll"
# How often a request is checked again when the GM's keyboard gets in just before it.
_MOST_TRIES = 5


class Phones:
    """What phones are shown and asked, and the way in for their answers.

    Each ask has a token that its answer must quote, so that a late answer cannot go to another
    question. An undo or a correction changes every token.
    """

    def __init__(self, session: OpenSession) -> None:
        self._session = session

    def board(self, name: Names) -> Board:
        """The board now, with each player called what `name` gives for their id."""
        return board_of(self._session.table.snapshot(), name)

    def recent_log(self, entries: int, name: Names) -> list[LogLine]:
        """The log's lines for the last so many entries, without those that are still pending."""
        snapshots = self._session.table.snapshots(max(0, self._session.entries - entries) + 1)
        lines = (line for snapshot in snapshots for line in lines_of(snapshot, name))
        return [line for line in lines if line.kind is not LineKind.PENDING]

    def asks(self) -> dict[str, Ask]:
        """What each player may enter now, by token."""
        return self._by_token(self._asks().shown)

    def overtaken(self) -> dict[str, Ask]:
        """Dice that were offered early and are now the question. Their old tokens still work."""
        return self._by_token(self._asks().overtaken)

    def late_asks(self) -> dict[str, Ask]:
        """By token, each player's abilities that could still go back into this turn."""
        return self._by_token(
            late_asks(self._session.history.projection, self._session.table.board())
        )

    def own_entry(self, device: str, seats: Collection[str]) -> tuple[str, OwnEntry] | None:
        """The device's last entry, after the token that undoing or changing it must quote."""
        own = own_entry(self._session, device, seats) if seats else None
        rewind = self._session.history.last_rewind
        return (_token((device, own.request, rewind)), own) if own else None

    def answer(
        self,
        origin: Origin,
        seats: Collection[str],
        token: str,
        *,
        roll: int = 0,
        faces: Sequence[int] = (),
        offer: str = "",
        figure: int | None = None,
        earlier: Sequence[int | str] = (),
    ) -> Ask | None:
        """Store the answer to the ask with that token. A repeated request stores nothing more.

        A late ability's answer follows its `earlier` ones. While the ability needs another,
        nothing is stored, and that ask is returned.
        """

        def command() -> Command | Ask:
            session = self._session
            if session.steps.missing() or session.history.set_aside():
                raise Stale(MENDING)
            asks = self._asks()
            if ask := self._by_token([*asks.shown, *asks.overtaken]).get(token):
                return self._own(ask, seats).input(roll, faces, offer, figure)
            if ask := self.late_asks().get(token):
                given = [*earlier, *faces] if faces else [*earlier, offer]
                return call_late(self._own(ask, seats), given, session.history.projection)
            own = self.own_entry(origin.device, seats)
            if own and own[0] == token and own[1].change:
                return changed(session, own[1].change, faces)
            raise Stale(MOVED_ON)

        return self._submit(origin, command)

    def _own(self, ask: Ask, seats: Collection[str]) -> Ask:
        if ask.player not in seats:
            raise Refusal(f"That is for {self._session.table.name_of(ask.player)} to answer")
        return ask

    def undo(self, origin: Origin, seats: Collection[str], token: str) -> None:
        """Take back the device's last entry, if it is still the one that the token is for."""

        def command() -> Command:
            own = None if self._session.steps.set_aside() else self.own_entry(origin.device, seats)
            if own is None or own[0] != token or own[1].undo is None:
                raise Stale("That is no longer this phone's to undo: ask the GM to mend it")
            return own[1].undo

        self._submit(origin, command)

    def _submit(self, origin: Origin, command: Callable[[], Command | Ask]) -> Ask | None:
        session = self._session
        for _ in range(_MOST_TRIES):
            session.file.catch_up()
            if origin in session.history.requests:
                return None
            checked = command()
            if isinstance(checked, Ask):
                return checked
            try:
                session.submit(checked, Actor("A phone", origin), session.position())
            except AlreadyEntered:
                pass
            except Stale:
                continue
            return None
        raise Stale(MOVED_ON)

    def _asks(self) -> Asks:
        session = self._session
        if session.file.damage or session.steps.missing():
            return Asks([], [])
        now = session.table.snapshot()
        early = dialect_of(now).early_dice(now)
        return asks_at(now, session.table.board(), early, self._turn_so_far())

    def _turn_so_far(self) -> list[Move]:
        """Only the entry in which the turn began is replayed, since a turn can be very long."""
        projection, turn = self._session.history.projection, self._session.position().turn
        if not projection.last.running:
            return []
        numbers = range(projection.start_of_match(len(projection)), len(projection) + 1)
        began = numbers[bisect_left(numbers, turn, key=lambda n: projection.at(n).turn_serial)]
        first, *later = projection.entries[began - 1 :]
        moves = [move for entry in later if isinstance(entry, Answers) for move in entry.answers]
        if isinstance(first, Answers):
            played = trace(first, projection.at(began - 1))
            moves[:0] = [one.move for one in played if one.turn == turn]
        return moves

    def _by_token(self, asks: Sequence[Ask]) -> dict[str, Ask]:
        position = self._session.position()
        moment = (self._session.history.last_rewind, position.match, position.turn)
        return {_token((moment, ask.key)): ask for ask in asks}


def _token(meaning: object) -> str:
    return blake2b(repr(meaning).encode(), digest_size=8).hexdigest()
