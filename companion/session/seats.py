"""Which device holds which player's seat. It is kept beside the sessions, not in them."""

import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import NamedTuple

from companion.errors import CompanionError, Refusal
from companion.session import folder
from companion.session.open_session import OpenSession

# A device counts as connected for this long after the server last vouched for it.
CONNECTED_SECONDS = 12.0
_SCHEMA = """CREATE TABLE IF NOT EXISTS seats (
    session TEXT, player TEXT, device TEXT NOT NULL, seen REAL NOT NULL,
    PRIMARY KEY (session, player))"""
_ADDRESSES = "CREATE TABLE IF NOT EXISTS addresses (session TEXT PRIMARY KEY, digest TEXT NOT NULL)"


class Holder(NamedTuple):
    device: str
    connected: bool


class Seats:
    """Shared by the server and the screen. A seat follows the session's id and the player's."""

    def __init__(self, session: OpenSession) -> None:
        self._session = session
        self._path = folder.home() / "seats.sqlite"

    def holders(self) -> dict[str, Holder]:
        """By player id, for the seats that are taken."""
        if not self._path.exists():
            return {}
        with self._connected() as db:
            rows = self._rows(db)
        now = time.time()
        return {id: Holder(device, now - seen < CONNECTED_SECONDS) for _, id, device, seen in rows}

    def held_by(self, device: str) -> list[str]:
        return [id for id, holder in self.holders().items() if holder.device == device]

    def take(self, player: str, device: str) -> None:
        """Refused if another device holds it."""
        if player not in self._session.table.snapshot().roster.players:
            raise Refusal("There is no such player at this table")
        with self._connected() as db:
            db.execute("BEGIN IMMEDIATE")
            if any(id == player and other != device for _, id, other, _ in self._rows(db)):
                name = self._session.table.name_of(player)
                raise Refusal(f"{name}'s seat is taken by another phone: the GM can free it")
            row = (self._session.id, player, device, time.time())
            db.execute("REPLACE INTO seats VALUES (?, ?, ?, ?)", row)

    def free(self, player: str, device: str | None = None) -> None:
        """With a `device`, only if that one holds it."""
        with self._connected() as db:
            db.execute("BEGIN IMMEDIATE")
            for stored, id, holder, _ in self._rows(db):
                if id == player and device in (None, holder):
                    query = "DELETE FROM seats WHERE session = ? AND player = ?"
                    db.execute(query, (self._session.id, stored))

    def serve_at(self, secret: str) -> None:
        """Free every seat if the play address has changed, since each phone then counts as new."""
        id, digest = self._session.id, sha256(secret.encode()).hexdigest()
        with self._connected() as db:
            db.execute("BEGIN IMMEDIATE")
            db.execute(_ADDRESSES)
            last = db.execute("SELECT digest FROM addresses WHERE session = ?", (id,)).fetchone()
            if last and last[0] != digest:
                db.execute("DELETE FROM seats WHERE session = ?", (id,))
            db.execute("REPLACE INTO addresses VALUES (?, ?)", (id, digest))

    def mark_connected(self, devices: Collection[str]) -> None:
        """Record that these devices, and no others, are connected now."""
        if not self._path.exists():
            return
        with self._connected() as db:
            db.execute("PRAGMA synchronous = OFF")  # Losing this costs nothing.
            db.execute("BEGIN IMMEDIATE")
            db.execute("UPDATE seats SET seen = 0 WHERE session = ?", (self._session.id,))
            db.executemany(
                "UPDATE seats SET seen = ? WHERE session = ? AND device = ?",
                [(time.time(), self._session.id, device) for device in devices],
            )

    def _rows(self, db: sqlite3.Connection) -> list[tuple[str, str, str, float]]:
        """Each seat's player as stored and as they are now, its device and when that was seen."""
        query = "SELECT player, device, seen FROM seats WHERE session = ? ORDER BY rowid"
        rows = db.execute(query, (self._session.id,)).fetchall()
        return [(id, self._session.steps.current_id(id), device, seen) for id, device, seen in rows]

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=2, isolation_level=None)) as db, db:
                db.execute(_SCHEMA)
                yield db
        except (sqlite3.Error, OSError) as error:
            raise CompanionError(f"Cannot keep the seats in {self._path}: {error}") from None
