"""People who have typed their name on a phone, and wait for the GM to let them in.

Nothing here is stored in the session. Someone who is admitted holds the seat of the id that their
name will have, and becomes a player when an entry first names them.
"""

from collections.abc import Collection
from enum import StrEnum, auto

from msgspec import Struct
from sqlite_utils import Database

from companion.engine.entries.line_ups import LineUps
from companion.engine.parsing import names
from companion.errors import Refusal
from companion.session.devices.seat_file import SeatFile
from companion.session.devices.seats import Seats, taken
from companion.session.open_session import OpenSession
from companion.text import name_key
from events.envelope import Origin

MOST_WAITING = 32
# Past arrivals are remembered, so that a late copy of a request does not wait a second time.
_PAST_KEPT = 1000


class Admission(StrEnum):
    WAITING = auto()
    ADMITTED = auto()
    TURNED_AWAY = auto()
    # Turned away after being admitted. The phone takes no seat until it is admitted again.
    REMOVED = auto()
    # The phone has since given another name, or none.
    REPLACED = auto()


class Arrival(Struct, frozen=True):
    number: int
    device: str
    name: str
    state: Admission


class Lobby:
    def __init__(self, session: OpenSession) -> None:
        self._session, self._file, self._seats = session, SeatFile(), Seats(session)

    def arrivals(self) -> list[Arrival]:
        """Those who wait, were turned away, or were admitted and still hold their seat."""
        if not self._file.exists():
            return []
        with self._file.opened("BEGIN") as db:
            return self._arrivals(db)

    def names(self, state: Admission) -> list[str]:
        """In order of arrival, and spelt as the session now spells them."""
        return [self.name_of(arrival) for arrival in self.arrivals() if arrival.state is state]

    def people(self) -> dict[str, str]:
        """By seat, the name of each player, and then of those whom no entry has named yet."""
        admitted = {self.id_of(name): name for name in self.names(Admission.ADMITTED)}
        return self._session.table.players() | admitted

    def id_of(self, name: str) -> str:
        """The seat that goes with a name."""
        roster = self._session.table.snapshot().roster
        return roster.lookup(name) or roster.id_of(name)

    def name_of(self, arrival: Arrival) -> str:
        roster = self._session.table.snapshot().roster
        id = roster.lookup(arrival.name)
        return roster.name(id) if id else arrival.name

    def arrive(self, origin: Origin, typed: str) -> str | None:
        """Wait under that name, in place of any that the device gave before.

        If a player has the name already, nobody waits, and the id of their seat is returned.
        """
        name = names.checked(" ".join(typed.split()))
        player = self._session.table.snapshot().roster.lookup(name)
        with self._file.opened() as db:
            if self._is_known(db, origin):
                return None
            holder = self._seats.devices(db).get(self.id_of(name))
            if holder not in (None, origin.device):
                raise taken(self._session.table.name_of(player) if player else name)
            if holder or (player and not self._removals(db, origin.device)):
                return None if holder else player
            others = [
                arrival
                for arrival in self._arrivals(db)
                if arrival.state is Admission.WAITING and arrival.device != origin.device
            ]
            if any(name_key(other.name) == name_key(name) for other in others):
                raise Refusal(f"Someone is already waiting as {name}: add a letter or a surname")
            if len(others) >= MOST_WAITING:
                raise Refusal(f"{MOST_WAITING} people are waiting already: ask the GM")
            self._replace(db, origin, name, Admission.WAITING)
        return None

    def take_seat(self, player: str, device: str) -> None:
        """Give `device` a free seat. Whatever name it was waiting under, it waits no longer."""
        if player not in self._session.table.snapshot().roster.players:
            raise Refusal("There is no such player at this table")
        with self._file.opened() as db:
            if self._removals(db, device):
                raise Refusal("The GM must let this phone in first: give your name")
            if not self._seats.give(db, player, device):
                raise taken(self._session.table.name_of(player))
            self._forget(db, device)

    def withdraw(self, origin: Origin) -> None:
        """Stop waiting."""
        with self._file.opened() as db:
            if not self._is_known(db, origin):
                self._replace(db, origin, "", Admission.REPLACED)

    def admit(self, wanted: Collection[str]) -> list[str]:
        """Seat those of the names that wait, and return them. A seat that is taken stays so."""
        admitted = []
        with self._file.opened() as db:
            for arrival in self._waiting(db, wanted):
                seated = self._seats.give(db, self.id_of(arrival.name), arrival.device)
                state = Admission.ADMITTED if seated else Admission.TURNED_AWAY
                db.table("arrivals").update(arrival.number, {"state": state.value})
                for number in self._removals(db, arrival.device) if seated else ():
                    db.table("arrivals").update(number, {"state": Admission.REPLACED.value})
                admitted += [self.name_of(arrival)] if seated else []
        return admitted

    def turn_away(self, name: str) -> None:
        with self._file.opened() as db:
            for arrival in self._waiting(db, [name]):
                db.table("arrivals").update(arrival.number, {"state": Admission.TURNED_AWAY.value})

    def removable(self) -> list[str]:
        """The names of those who were admitted, and have had no part in a match or a result."""
        now = self._session.table.snapshot()
        played = {now.roster.person(id) for ids in now.extra(LineUps).first_met for id in ids}
        return [name for name in self.names(Admission.ADMITTED) if self.id_of(name) not in played]

    def remove(self, name: str) -> None:
        """Turn away someone who was admitted, and free their seat."""
        with self._file.opened() as db:
            for arrival in self._arrivals(db):
                if arrival.state is Admission.ADMITTED and self.name_of(arrival) == name:
                    db.table("arrivals").update(arrival.number, {"state": Admission.REMOVED.value})
        self._seats.free(self.id_of(name))

    def _removals(self, db: Database, device: str) -> list[int]:
        own = [self._session.id, device, Admission.REMOVED.value]
        rows = db.table("arrivals").rows_where("session = ? AND device = ? AND state = ?", own)
        return [row["number"] for row in rows]

    def _forget(self, db: Database, device: str) -> None:
        """The device is no longer waiting, or turned away, under any name."""
        for earlier in self._arrivals(db):
            is_open = earlier.state in (Admission.WAITING, Admission.TURNED_AWAY)
            if earlier.device == device and is_open:
                db.table("arrivals").update(earlier.number, {"state": Admission.REPLACED.value})

    def _waiting(self, db: Database, wanted: Collection[str]) -> list[Arrival]:
        waiting = (a for a in self._arrivals(db) if a.state is Admission.WAITING)
        return [arrival for arrival in waiting if self.name_of(arrival) in wanted]

    def _arrivals(self, db: Database) -> list[Arrival]:
        rows = db.table("arrivals").rows_where(
            "session = ? AND state != ?",
            [self._session.id, Admission.REPLACED.value],
            order_by="number",
        )
        found = (Arrival(r["number"], r["device"], r["name"], Admission(r["state"])) for r in rows)
        devices = self._seats.devices(db)
        # By device and seat, since someone who has left their seat may be admitted again.
        latest = {(arrival.device, self.id_of(arrival.name)): arrival for arrival in found}
        return [
            arrival
            for (device, id), arrival in latest.items()
            if arrival.state is not Admission.ADMITTED or devices.get(id) == device
        ]

    def _is_known(self, db: Database, origin: Origin) -> bool:
        request = [self._session.id, origin.device, origin.request]
        return any(db.table("arrivals").rows_where("session=? AND device=? AND request=?", request))

    def _replace(self, db: Database, origin: Origin, name: str, state: Admission) -> None:
        arrivals = db.table("arrivals", pk="number")
        self._forget(db, origin.device)
        row = {"session": self._session.id, "name": name, "state": state.value}
        number = arrivals.insert(row | origin.model_dump()).last_pk or 0
        past = [Admission.REPLACED.value, Admission.TURNED_AWAY.value, number - _PAST_KEPT]
        arrivals.delete_where("state IN (?, ?) AND number < ?", past)
