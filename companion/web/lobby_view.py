"""What each phone is told of its arrival and of its players' characters."""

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


class LobbyView(Struct, frozen=True):
    # The name under which this phone waits, or was turned away. At most one is given.
    waiting: str
    turned_away: str
    own: list[OwnSeat]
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

    def view(self, device: str, mine: list[str]) -> LobbyView:
        def name_in(state: Admission) -> str:
            return next((a.name for a in self._in(state) if a.device == device), "")

        if self._head != self._session.history.head:
            self._own, self._head = {}, self._session.history.head
        self._own |= {id: self._seat(id) for id in mine if id not in self._own}
        info = self._session.table.snapshot().info
        return LobbyView(
            waiting=name_in(Admission.WAITING),
            turned_away=name_in(Admission.TURNED_AWAY),
            own=[self._own[id] for id in mine if self._own[id].name],
            with_characters=bool(info and info.spec.characters),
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
