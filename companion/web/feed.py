"""The latest view of a session as server-sent events, rendered once for all of its viewers."""

import asyncio
from collections import Counter
from contextlib import suppress

from msgspec import json
from msgspec.structs import replace

from companion.engine.display.direction import isolate_words
from companion.engine.views.asks import Ask
from companion.errors import CompanionError
from companion.session.devices.own_entries import OwnEntry
from companion.session.devices.phones import Phones
from companion.session.devices.seats import Seats
from companion.session.devices.status import Status, status_of
from companion.session.open_session import OpenSession
from companion.web.ask_views import ask_view
from companion.web.following import Follower
from companion.web.lobby_view import LobbyFeed
from companion.web.model import AskView, DeviceView, GoneView, TableView, UndoView
from companion.web.view import view_of

GONE = "This session has been deleted or moved away: ask the GM for the new address"


def _rank(ask: Ask) -> tuple[bool, bool]:
    return ask.early, not ask.closes


class Feed:
    def __init__(
        self, session: OpenSession, *, play: bool, attached: bool, reachable: bool
    ) -> None:
        self.session, self._play, self._reachable = session, play, reachable
        self._follower = Follower(session, attached=attached)
        self.phones, self.seats = Phones(session), Seats(session)
        self.lobby = LobbyFeed(session, play=play)
        # Set, and then replaced, whenever a viewer may have something new to be sent.
        self.changed = asyncio.Event()
        # The device that holds each taken seat, by player id.
        self.holders: dict[str, str] = {}
        # How many streams each device has open.
        self.streams = Counter[str]()
        self._marked: set[str] = set()
        self._rendered: object = None
        self._asks: list[AskView] = []
        self._late_asks: list[AskView] = []
        # By device and its seats, for the session as it was last rendered.
        self._own: dict[tuple[str, ...], tuple[Status, tuple[str, OwnEntry] | None]] = {}
        self.view: TableView | GoneView = GoneView(GONE)
        self.update()

    @property
    def gone(self) -> bool:
        """Whether the session that the address belongs to is nowhere to be found."""
        return self._follower.gone

    def refresh(self) -> None:
        """Take in what other programs have done to the session and its file."""
        self._follower.refresh()
        self.update()

    def update(self) -> None:
        """Render the session if it has changed, and wake the viewers."""
        session, file = self.session, self.session.file
        now = (session.history.head, file.path, file.damage, file.unsaved, self.gone)
        if now == self._rendered:
            return
        self._rendered = now
        self.view = GoneView(GONE) if self.gone else view_of(session, reachable=self._reachable)
        if self._play and not self.gone:
            name, late = session.table.shown_name, {} if self._paused() else self.phones.late_asks()
            self._asks = [] if self._paused() else self._ask_views()
            self._late_asks = [ask_view(ask, token, name) for token, ask in late.items()]
            self._own = {}
            self.read_seats()  # A correction may have changed a player's id.
        self._wake()

    def _ask_views(self) -> list[AskView]:
        """What is asked comes first, and then the early dice that end a phase.

        An early die is armed only if it uses no ability and its player has no dice in the hand,
        so that a second tap can never give what nobody has picked.
        """
        now, name = self.session.table.snapshot(), self.session.table.shown_name
        holding = {die.player for die in now.checkpoint.hand} if now.checkpoint else set()
        keys = {(a.player, a.rolls[0].ability): t for t, a in self.phones.overtaken().items()}
        views = []
        for token, ask in sorted(self.phones.asks().items(), key=lambda one: _rank(one[1])):
            armed = not ask.early or not (ask.rolls[0].ability or ask.player in holding)
            views.append(ask_view(ask, token, name, armed=armed, early_keys=keys))
        return views

    def read_seats(self) -> None:
        with suppress(CompanionError):  # The next phone to write is told why.
            holders = {id: holder.device for id, holder in self.seats.holders().items()}
            if self.lobby.refresh() or holders != self.holders:
                self.holders = holders
                self._wake()

    def mark_connected(self, *, again: bool) -> None:
        """Record which seated devices have a stream open, if that has changed or `again`."""
        connected = {device for device in self.holders.values() if device in self.streams}
        if connected != self._marked or (again and connected):
            with suppress(CompanionError):
                self.seats.mark_connected(connected)
                self._marked = connected

    def message(self, device: str | None) -> bytes:
        """The whole view, with the device's own part if it came by the play address."""
        view = self.view
        if device is not None and isinstance(view, TableView):
            view = replace(view, play=self._device_view(device, view))
        return b"data: %b\n\n" % json.encode(view)

    def _device_view(self, device: str, board: TableView) -> DeviceView:
        mine = [id for id, holder in self.holders.items() if holder == device]
        status, entry = self._own_part(device, mine, board)
        token, own = entry or ("", OwnEntry("", ""))
        change = [ask_view(own.change, token, self.session.table.shown_name)] if own.change else []
        return DeviceView(
            mine=mine,
            asks=[ask for ask in self._asks if ask.player in mine],
            second_thoughts=[ask for ask in self._late_asks if ask.player in mine] + change,
            undo=UndoView(token, isolate_words(own.name)) if own.undo else None,
            status=replace(status, text=isolate_words(status.text)),
            step=self.session.history.seq,
            lobby=self.lobby.view(device, self.holders),
        )

    def _own_part(
        self, device: str, seats: list[str], board: TableView
    ) -> tuple[Status, tuple[str, OwnEntry] | None]:
        """The device's status and its last entry."""
        if paused := self._paused():
            return Status(paused if seats else ""), None
        key = (device, *seats)
        if key not in self._own:
            status = status_of(self.session, board, device, seats)
            self._own[key] = status, self.phones.own_entry(device, seats)
        return self._own[key]

    def _paused(self) -> str:
        if self.session.file.damage or self.session.file.unsaved:
            return "The session cannot be saved to: ask the GM"
        return self.view.interruption if isinstance(self.view, TableView) else ""

    def _wake(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()
