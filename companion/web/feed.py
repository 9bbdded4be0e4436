"""The latest view of a session as server-sent events, rendered once for all of its viewers."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict

from companion.engine.asks import Ask
from companion.errors import CompanionError
from companion.session.open_session import OpenSession
from companion.session.phones import MENDING, Phones
from companion.session.seats import Seats
from companion.web.view import view_of


class Feed:
    def __init__(self, session: OpenSession, *, play: bool) -> None:
        self.session, self._play = session, play
        self.phones, self.seats = Phones(session), Seats(session)
        # Set, and then replaced, whenever a viewer may have something new to be sent.
        self.changed = asyncio.Event()
        # The device that holds each taken seat, by player id.
        self.holders: dict[str, str] = {}
        # How many streams each device has open.
        self.streams = Counter[str]()
        self._marked: set[str] = set()
        self._rendered: object = None
        self._asks: list[dict[str, Any]] = []
        self.view = b""
        self.update()

    def update(self) -> None:
        """Render the session if it has changed, and wake the viewers."""
        session = self.session
        now = (session.history.head, session.path, session.damage, session.unsaved)
        if now == self._rendered:
            return
        self._rendered = now
        self.view = json.dumps(view_of(session)).encode()
        if self._play:
            asks = {} if self._paused() else self.phones.asks()
            self._asks = [_ask(token, ask) for token, ask in asks.items()]
            self.read_seats()  # A correction may have changed a player's id.
        self._wake()

    def read_seats(self) -> None:
        with suppress(CompanionError):  # The next phone to write is told why.
            holders = {id: holder.device for id, holder in self.seats.holders().items()}
            if holders != self.holders:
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
        if device is None:
            return b"data: %b\n\n" % self.view
        mine = [id for id, holder in self.holders.items() if holder == device]
        undo = None if self._paused() else self.phones.undoable(device)
        play = {
            "mine": mine,
            "taken": [id for id in self.holders if id not in mine],
            "asks": [ask for ask in self._asks if ask["player"] in mine],
            "undo": {"token": undo[0], "name": undo[1]} if undo and mine else None,
            "paused": self._paused(),
        }
        # The shared part is already encoded, so the key goes in before its closing brace.
        return b'data: %b, "play": %b}\n\n' % (self.view[:-1], json.dumps(play).encode())

    def _paused(self) -> str:
        if self.session.damage or self.session.unsaved:
            return "The session cannot be saved to: ask the GM"
        return MENDING if self.session.missing() else ""

    def _wake(self) -> None:
        changed, self.changed = self.changed, asyncio.Event()
        changed.set()


def _ask(token: str, ask: Ask) -> dict[str, Any]:
    return {
        "token": token,
        "player": ask.player,
        "headline": ask.headline,
        "early": ask.early,
        "optional": ask.optional,
        "closes": ask.closes,
        "rolls": [{"label": r.label, "sides": r.sides, "count": r.count} for r in ask.rolls],
        "offers": [asdict(offer) for offer in ask.offers],
    }
