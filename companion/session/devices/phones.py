"""Takes answers from players' own devices, each once or not at all."""

from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b

from companion.engine.commands import Command, Undo
from companion.engine.corrections.trace import trace
from companion.engine.display.board import Board
from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.entries.answers import Answers
from companion.engine.rules.moves import Move
from companion.engine.rules.sides import members_of
from companion.engine.views.asks import Ask, Asks, asks_at
from companion.engine.views.log_lines import lines_of
from companion.engine.views.table import board_of
from companion.errors import AlreadyEntered, Refusal, Stale
from companion.session.actor import Actor
from companion.session.open_session import OpenSession
from companion.session.replies import step_name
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

    def last_origin(self) -> Origin | None:
        """The request that made the last event, if that is a phone's entry."""
        history = self._session.history
        step = history.timeline.done[-1] if history.timeline.done else None
        if step and step.seq == history.seq and isinstance(step.event, Answers):
            return step.event.by
        return None

    def withdrawn(self) -> set[Origin]:
        """The requests whose entries have since been undone or corrected away."""
        history = self._session.history
        entries = (slot.entry for slot in history.timeline.history)
        return history.requests - {entry.by for entry in entries if isinstance(entry, Answers)}

    def undoable(self, device: str, seats: Collection[str]) -> tuple[str, str] | None:
        """The token and the name of the last step, if this device made it for one of `seats`."""
        history = self._session.history
        step = history.timeline.done[-1] if history.timeline.done else None
        if step is None or not isinstance(step.event, Answers):
            return None
        if step.event.by is None or step.event.by.device != device:
            return None
        if set(seats).isdisjoint(members_of(step.event.answers[0].player)):
            return None
        return history.digest, step_name(step, self._session.table.snapshot())

    def answer(
        self,
        origin: Origin,
        seats: Collection[str],
        token: str,
        *,
        roll: int = 0,
        faces: Sequence[int] = (),
        offer: str = "",
    ) -> None:
        """Store the answer to the ask with that token. A repeated request stores nothing more."""

        def command() -> Command:
            if self._session.steps.missing():
                raise Stale(MENDING)
            asks = self._asks()
            ask = self._by_token([*asks.shown, *asks.overtaken]).get(token)
            if ask is None:
                raise Stale(MOVED_ON)
            if ask.player not in seats:
                raise Refusal(f"That is for {self._session.table.name_of(ask.player)} to answer")
            return ask.input(roll, faces, offer)

        self._submit(origin, command)

    def undo(self, origin: Origin, seats: Collection[str], token: str) -> None:
        """Undo the last step, if it is still the one that `undoable` gave the token for."""

        def command() -> Command:
            own = self.undoable(origin.device, seats)
            if own is None or own[0] != token:
                raise Stale("That is no longer this phone's to undo: ask the GM to mend it")
            return Undo()

        self._submit(origin, command)

    def _submit(self, origin: Origin, command: Callable[[], Command]) -> None:
        session = self._session
        for _ in range(_MOST_TRIES):
            session.file.catch_up()
            if origin in session.history.requests:
                return
            checked = command()
            try:
                session.submit(checked, Actor("A phone", origin), session.position())
            except AlreadyEntered:
                return
            except Stale:
                continue
            return
        raise Stale(MOVED_ON)

    def _asks(self) -> Asks:
        session = self._session
        if session.file.damage or session.steps.missing():
            return Asks([], [])
        return asks_at(session.table.snapshot(), session.table.board(), self._turn_so_far())

    def _turn_so_far(self) -> list[Move]:
        session, turn = self._session, self._session.position().turn
        moves: list[Move] = []
        for number in range(
            session.entries, session.history.projection.start_of_match(session.entries), -1
        ):
            entry, before = session.table.snapshot(number).entry, session.table.snapshot(number - 1)
            if before.checkpoint is None:
                break
            if isinstance(entry, Answers):
                moves += [played.move for played in trace(entry, before) if played.turn == turn]
            if before.checkpoint.serial != turn:
                break
        return moves

    def _by_token(self, asks: Sequence[Ask]) -> dict[str, Ask]:
        position = self._session.position()
        moment = (self._session.history.last_rewind, position.match, position.turn)
        return {blake2b(repr((moment, a.key)).encode(), digest_size=8).hexdigest(): a for a in asks}
