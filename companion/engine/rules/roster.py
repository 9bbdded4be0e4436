"""The players of a session, and what they are called."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from rpds import HashTrieMap

from companion.engine.rules.game import Illegal
from companion.engine.rules.sides import is_team, members_of, side_id
from companion.errors import Refusal
from companion.text import fold, name_key


class Roster(Struct, frozen=True):
    """Immutable. A player's id is their first name folded, and outlives a rename.

    The maps are persistent, so that a new name does not copy all the others. The limit on steps
    needs that: at 15,000 names, plain dicts take 0.8 MB in each snapshot that adds one.
    """

    # By id: the order of arrival, and the name.
    players: "HashTrieMap[str, tuple[int, str]]"
    # By folded name: the id.
    ids: "HashTrieMap[str, str]"
    # The same by `name_key`, for the names where that differs.
    by_key: "HashTrieMap[str, str]"

    def name(self, id: str) -> str:
        """What a player or a team is called."""
        if known := self.players.get(id):
            return known[1]
        return side_id(map(self.name, members_of(id))) if is_team(id) else id

    def names(self) -> dict[str, str]:
        """Every name by id, in order of arrival."""
        by_arrival = sorted(self.players.items(), key=lambda item: item[1])
        return {id: name for id, (_, name) in by_arrival}

    def find(self, name: str) -> str | None:
        """The id of the player who has exactly this name."""
        return self.ids.get(fold(name))

    def lookup(self, name: str) -> str | None:
        """The id of the player whom a typed name means, whichever apostrophes and spaces it has."""
        key = name_key(name)
        return self.find(name) or self.ids.get(key) or self.by_key.get(key)

    def id_of(self, name: str) -> str:
        """The id that `name` has, or would be given."""
        if known := self.find(name):
            return known
        folded = id = fold(name)
        namesakes = 1
        while id in self.players:  # Its first owner has been renamed.
            namesakes += 1
            id = f"{folded}={namesakes}"
        return id

    def with_names(self, names: Iterable[str]) -> "Roster":
        """The roster with each of `names` that is new added to it."""
        roster = self
        for name in names:
            if not name or is_team(fold(name)):
                raise Illegal("A name cannot be empty or hold +")
            if roster.find(name) is None:
                roster = roster._with(roster.id_of(name), len(roster.players), name)
        return roster

    def renamed(self, id: str, name: str) -> "Roster":
        if id not in self.players or not name:
            raise Illegal("Nobody here is called {}", id)
        if self.find(name) not in (None, id):
            raise Illegal("{} is already someone else's name in this session", self.id_of(name))
        arrival, old = self.players[id]
        freed = Roster(self.players, self.ids.remove(fold(old)), self.by_key.discard(name_key(old)))
        return freed._with(id, arrival, name)

    def _with(self, id: str, arrival: int, name: str) -> "Roster":
        by_key = (
            self.by_key if name_key(name) == fold(name) else self.by_key.insert(name_key(name), id)
        )
        return Roster(
            self.players.insert(id, (arrival, name)), self.ids.insert(fold(name), id), by_key
        )

    def refusal(self, illegal: Illegal) -> Refusal:
        """What the rules objected to, with the players named."""
        names = list(map(self.name, illegal.players))
        return Refusal(illegal.cause.format(*names) if names else illegal.cause)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns an `Illegal` raised in the block into its refusal."""
        try:
            yield
        except Illegal as illegal:
            raise self.refusal(illegal) from None


NOBODY = Roster(HashTrieMap(), HashTrieMap(), HashTrieMap())
