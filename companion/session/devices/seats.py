"""Which device holds which player's seat. It is kept beside the sessions, not in them."""

import time
from collections.abc import Collection
from hashlib import sha256
from typing import Any

from msgspec import Struct
from sqlite_utils import Database

from companion.errors import Refusal
from companion.session.devices.seat_file import SeatFile
from companion.session.open_session import OpenSession

# A device counts as connected for this long after the server last saw its stream open.
CONNECTED_SECONDS = 12.0


class Holder(Struct, frozen=True):
    device: str
    connected: bool


def taken(name: str) -> Refusal:
    return Refusal(f"{name}'s seat is taken by another phone: the GM can free it")


class Seats:
    """One session's seats, in a file that the server and the screen both use."""

    def __init__(self, session: OpenSession) -> None:
        self._session = session
        self._file = SeatFile()

    def holders(self) -> dict[str, Holder]:
        """Who holds each taken seat, by player id."""
        if not self._file.exists():
            return {}
        with self._file.opened("BEGIN") as db:
            recently = time.time() - CONNECTED_SECONDS
            return {id: Holder(row["device"], row["seen"] > recently) for id, row in self._rows(db)}

    def held_by(self, device: str) -> list[str]:
        return [id for id, holder in self.holders().items() if holder.device == device]

    def give(self, db: Database, player: str, device: str) -> bool:
        """Seat `device` within the caller's transaction. False if another holds the seat."""
        if self.devices(db).get(player, device) != device:
            return False
        seat = {"player": player, "device": device, "seen": time.time()}
        db.table("seats").insert(
            {"session": self._session.id} | seat, pk=("session", "player"), replace=True
        )
        return True

    def devices(self, db: Database) -> dict[str, str]:
        """The device in each taken seat, by player id, within the caller's transaction."""
        return {id: row["device"] for id, row in self._rows(db)}

    def free(self, player: str, device: str | None = None) -> None:
        """Free the player's seat. With a `device`, only if that one holds it."""
        with self._file.opened() as db:
            for id, row in self._rows(db):
                if id == player and device in (None, row["device"]):
                    db.table("seats").delete((row["session"], row["player"]))

    def serve_at(self, secret: str) -> None:
        """Free every seat if the play address has changed, since each phone then counts as new."""
        id, digest = self._session.id, sha256(secret.encode()).hexdigest()
        with self._file.opened() as db:
            addresses = db.table("addresses", pk="session")
            if list(addresses.rows_where("session = ? AND digest != ?", [id, digest])):
                db.table("seats").delete_where("session = ?", [id])
                db.table("arrivals").delete_where("session = ?", [id])
            addresses.insert({"session": id, "digest": digest}, replace=True)

    def mark_connected(self, devices: Collection[str]) -> None:
        """Record that these devices, and no others, are connected now."""
        if not self._file.exists():
            return
        with self._file.opened(durable=False) as db:
            for _, row in self._rows(db):
                seen = time.time() if row["device"] in devices else 0
                db.table("seats").update((row["session"], row["player"]), {"seen": seen})

    def _rows(self, db: Database) -> list[tuple[str, dict[str, Any]]]:
        """Each seat's row, after its player's present id, which a correction may have changed."""
        rows = db.table("seats").rows_where("session = ?", [self._session.id], order_by="rowid")
        return [(self._session.steps.current_id(row["player"]), row) for row in rows]
