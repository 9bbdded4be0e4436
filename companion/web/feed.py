"""The latest view of a session as server-sent events, rendered once for all of its viewers."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict

from companion.engine.views.asks import Ask
from companion.errors import CompanionError
from companion.session.open_session import OpenSession
from companion.session.phones import MENDING, Phones
from companion.session.seats import Seats
from companion.web.following import Follower
from companion.web.view import view_of
from events.envelope import Origin

GONE = "This session has been deleted or moved away: ask the GM for the new address"


class Feed:
    def __init__(self, session: OpenSession, *, play: bool, attached: bool) -> None:
        self.session, self._play = session, play
        self._follower = Follower(session, attached=attached)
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
        self._overtaken: dict[str, Ask] = {}
        # Requests whose entries no longer stand, and the undo or correction that they date from.
        self._withdrawn: set[Origin] = set()
        self._rewind = 0
        self.view = b""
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
        session = self.session
        now = (
            session.history.head,
            session.file.path,
            session.file.damage,
            session.file.unsaved,
            self.gone,
        )
        if now == self._rendered:
            return
        self._rendered = now
        self.view = json.dumps({"gone": GONE} if self.gone else view_of(session)).encode()
        if self._play and not self.gone:
            asks = {} if self._paused() else self.phones.asks()
            self._asks = [_ask(token, ask) for token, ask in asks.items()]
            self._overtaken = self.phones.overtaken()
            if self._rewind != session.history.last_rewind:
                self._rewind, self._withdrawn = session.history.last_rewind, self.phones.withdrawn()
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
        if device is None or self.gone:
            return b"data: %b\n\n" % self.view
        mine = [id for id, holder in self.holders.items() if holder == device]
        undo = None if self._paused() else self.phones.undoable(device, mine)
        play = {
            "mine": mine,
            "taken": [id for id in self.holders if id not in mine],
            "asks": [ask for ask in self._asks if ask["player"] in mine],
            "undo": {"token": undo[0], "name": undo[1]} if undo else None,
            "overtaken": [token for token, ask in self._overtaken.items() if ask.player in mine],
            "withdrawn": sorted(o.request for o in self._withdrawn if o.device == device),
            "last": self._last_step(device),
            "paused": self._paused(),
        }
        # The shared part is already encoded, so the key goes in before its closing brace.
        return b'data: %b, "play": %b}\n\n' % (self.view[:-1], json.dumps(play).encode())

    def _last_step(self, device: str) -> dict[str, Any]:
        """What a phone needs to tell why its question has changed."""
        history, origin = self.session.history, self.phones.last_origin()
        return {
            "number": history.seq,
            "rewind": history.last_rewind,
            "by_gm": history.last_by_gm == history.seq,
            "request": origin.request if origin and origin.device == device else None,
        }

    def _paused(self) -> str:
        if self.session.file.damage or self.session.file.unsaved:
            return "The session cannot be saved to: ask the GM"
        return MENDING if self.session.steps.missing() else ""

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
        "in_hand": ask.in_hand,
        "against": ask.against,
        "rolls": [
            {"label": r.label, "sides": r.sides, "count": r.count, "ability": r.ability}
            for r in ask.rolls
        ],
        "offers": [asdict(offer) for offer in ask.offers],
    }
