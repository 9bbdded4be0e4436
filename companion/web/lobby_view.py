"""What each phone is told of its arrival and of its players' characters."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from msgspec import Struct

from companion.session.devices.lobby import Admission, Arrival, Lobby
from companion.session.devices.own_characters import OwnCharacters
from companion.session.group.people import earlier_nights
from companion.session.open_session import OpenSession


class OwnSeat(Struct, frozen=True):
    id: str
    name: str
    # The character in a few words and in a line, or nothing if there is none yet.
    title: str
    summary: str
    # The title of the last night's character, for someone who has none tonight.
    last: str
    # What a request to change the character must quote.
    token: str


class Person(Struct, frozen=True):
    id: str
    name: str


class LobbyView(Struct, frozen=True):
    # The name under which this phone waits, or nothing.
    waiting: str
    # Where it stands with the GM, in words, or nothing.
    standing: str
    own: list[OwnSeat]
    # The seats that it could take, and the names of those who have a phone.
    free: list[Person]
    present: list[str]
    # Whether the match that is being played, or was last played, has characters.
    with_characters: bool


class LobbyFeed:
    def __init__(self, session: OpenSession, *, play: bool) -> None:
        self._session, self.lobby = session, Lobby(session)
        self._arrivals: list[Arrival] = []
        # Replaying the last nights takes a moment, which nobody's tap should wait for.
        with_thread = ThreadPoolExecutor(1)
        self._reading = with_thread.submit(earlier_nights, session.file.path) if play else None
        with_thread.shutdown(wait=False)
        self.characters = OwnCharacters(session, [])
        # By player id. They hold for the session as it stood at `_head`.
        self._own: dict[str, OwnSeat] = {}
        self._head = session.history.head

    def refresh(self) -> bool:
        """Read the arrivals again. True if some phone's view may have changed."""
        before, self._arrivals = self._arrivals, self.lobby.arrivals()
        if self._reading and self._reading.done():
            self.characters = OwnCharacters(self._session, self._reading.result())
            self._reading = None
        elif before == self._arrivals:
            return False
        self._own = {}
        return True

    def name_of(self, player: str) -> str:
        """What the holder of a seat is called, even before any entry has named them."""
        unnamed = {self.lobby.id_of(a.name): a.name for a in self._in(Admission.ADMITTED)}
        return self._session.table.players().get(player) or unnamed.get(player, "")

    def view(self, device: str, holders: Mapping[str, str]) -> LobbyView:
        """`holders` gives the device in each taken seat."""
        mine = [id for id, holder in holders.items() if holder == device]
        if self._head != self._session.history.head:
            self._own, self._head = {}, self._session.history.head
        self._own |= {id: self._seat(id) for id in mine if id not in self._own}
        own = {
            arrival.state: arrival.name for arrival in self._arrivals if arrival.device == device
        }
        now, is_barred = self._session.table.snapshot(), Admission.REMOVED in own
        # Someone whom the GM has meanwhile seated by name has only to tap it.
        waiting = own.get(Admission.WAITING, "")
        waiting = "" if now.roster.lookup(waiting) and not is_barred else waiting
        away = own.get(Admission.REMOVED) or own.get(Admission.TURNED_AWAY, "")
        if waiting:
            standing = f"Hello, {waiting}. Waiting for the GM to let you in…"
        elif away and (is_barred or not now.roster.lookup(away)):
            standing = f"The GM did not let {away} in. Ask at the table, or give another name."
        else:
            standing = ""
        seated = now.latest.game.players() if now.info else []
        players = dict.fromkeys([*seated, *self._session.table.players()])
        return LobbyView(
            waiting=waiting,
            standing=standing,
            own=[self._own[id] for id in mine if self._own[id].name],
            free=[
                Person(id, self.name_of(id))
                for id in players
                if id not in holders and not is_barred
            ],
            present=list(filter(None, map(self.name_of, holders))),
            with_characters=bool(now.info and now.info.spec.characters),
        )

    def _in(self, state: Admission) -> list[Arrival]:
        return [arrival for arrival in self._arrivals if arrival.state is state]

    def _seat(self, player: str) -> OwnSeat:
        name, known = self.name_of(player), self.characters.known()
        tonight = known.game.values_of(name, self._session.table.snapshot())
        form = known.form(name, tonight) if tonight else None
        return OwnSeat(
            id=player,
            name=name,
            title=form.title if form else "",
            summary=form.summary if form else "",
            last="" if form else known.title_of(name),
            token=self.characters.token(name),
        )
