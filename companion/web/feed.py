"""The latest view of a session as server-sent events, rendered once for all of its viewers."""

import asyncio
from collections import Counter
from contextlib import suppress

from msgspec import json
from msgspec.structs import replace

from companion.engine.views.asks import Ask
from companion.errors import CompanionError
from companion.session.devices.own_entries import OwnEntry
from companion.session.devices.phones import Phones
from companion.session.devices.seats import Seats
from companion.session.open_session import OpenSession
from companion.web.following import Follower
from companion.web.lobby_view import LobbyFeed
from companion.web.model import AskView, DeviceView, GoneView, LastStep, TableView, UndoView
from companion.web.view import view_of
from events.envelope import Origin

GONE = "This session has been deleted or moved away: ask the GM for the new address"


class Feed:
    def __init__(self, session: OpenSession, *, play: bool, attached: bool) -> None:
        self.session, self._play = session, play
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
        self._overtaken: dict[str, Ask] = {}
        # By device and its seats, for the session as it was last rendered.
        self._own_entries: dict[tuple[str, ...], tuple[str, OwnEntry] | None] = {}
        # Requests whose entries no longer stand, and the undo or correction that they date from.
        self._withdrawn: set[Origin] = set()
        self._rewind = 0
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
        self.view = GoneView(GONE) if self.gone else view_of(session)
        if self._play and not self.gone:
            asks = {} if self._paused() else self.phones.asks()
            late = {} if self._paused() else self.phones.late_asks()
            self._asks = [AskView.of(ask, token) for token, ask in asks.items()]
            self._late_asks = [AskView.of(ask, token) for token, ask in late.items()]
            self._own_entries = {}
            self._overtaken = self.phones.overtaken()
            if self._rewind != session.history.last_rewind:
                self._rewind, self._withdrawn = session.history.last_rewind, self.phones.withdrawn()
            self.read_seats()  # A correction may have changed a player's id.
        self._wake()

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
            view = replace(view, play=self._device_view(device))
        return b"data: %b\n\n" % json.encode(view)

    def _device_view(self, device: str) -> DeviceView:
        history, origin = self.session.history, self.phones.last_origin()
        mine = [id for id, holder in self.holders.items() if holder == device]
        token, own = self._own_entry(device, mine) or ("", OwnEntry("", ""))
        change = [AskView.of(own.change, token)] if own.change else []
        return DeviceView(
            mine=mine,
            taken=[id for id in self.holders if id not in mine],
            asks=[ask for ask in self._asks if ask.player in mine],
            second_thoughts=[ask for ask in self._late_asks if ask.player in mine] + change,
            undo=UndoView(token, own.name) if own.undo else None,
            counted="" if own.undo or own.change else own.name,
            overtaken=[token for token, ask in self._overtaken.items() if ask.player in mine],
            withdrawn=sorted(o.request for o in self._withdrawn if o.device == device),
            last=LastStep(
                number=history.seq,
                rewind=history.last_rewind,
                by_gm=history.last_by_gm == history.seq,
                request=origin.request if origin and origin.device == device else None,
                mending=self.phones.last_mending(),
            ),
            paused=self._paused(),
            lobby=self.lobby.view(device, mine),
        )

    def _own_entry(self, device: str, seats: list[str]) -> tuple[str, OwnEntry] | None:
        key = (device, *seats)
        if key not in self._own_entries and not self._paused():
            self._own_entries[key] = self.phones.own_entry(device, seats)
        return self._own_entries.get(key)

    def _paused(self) -> str:
        if self.session.file.damage or self.session.file.unsaved:
            return "The session cannot be saved to: ask the GM"
        return self.view.interruption if isinstance(self.view, TableView) else ""

    def _wake(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()
