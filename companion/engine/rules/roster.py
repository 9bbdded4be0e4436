"""The players of a session, and what they are called."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

from companion.engine.rules.game import Illegal
from companion.engine.rules.sides import is_team, members_of, side_id
from companion.errors import Refusal
from companion.text import fold, name_key

NOT_YET_NAMED = "Nobody who has played or has a character is called “{}”"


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
    # For each id that a rename has made one person with another: the id that they now play under.
    merged: "HashTrieMap[str, str]" = HashTrieMap()

    def person(self, id: str) -> str:
        """The id under which the player who once had that one plays now."""
        return self.merged.get(id) or id

    def name(self, id: str) -> str:
        """What a player or a team is called."""
        if known := self.players.get(id):
            return known[1]
        return side_id(map(self.name, members_of(id))) if is_team(id) else id

    def names(self) -> dict[str, str]:
        """Each person's name by their id, in order of arrival."""
        by_arrival = sorted(self.players.items(), key=lambda item: item[1])
        return {id: name for id, (_, name) in by_arrival if id not in self.merged}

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
        if id not in self.players or id in self.merged or not name:
            raise Illegal(NOT_YET_NAMED, id)
        if self.find(name) not in (None, id):
            raise Illegal("{} is already someone else's name in this session", self.id_of(name))
        roster = self._without_name_of(id)._with(id, self.players[id][0], name)
        players = roster.players
        for former in (former for former, now in self.merged.items() if now == id):
            players = players.insert(former, (players[former][0], name))
        return replace(roster, players=players)

    def made_one(self, kept: str, gone: str, name: str) -> "Roster":
        """The roster in which two players are one person, who plays on under the id `kept`."""
        merged = {former: kept if now == gone else now for former, now in self.merged.items()}
        roster = replace(self._without_name_of(gone), merged=HashTrieMap(merged | {gone: kept}))
        return roster.renamed(kept, name)

    def _without_name_of(self, id: str) -> "Roster":
        old = self.name(id)
        return replace(
            self, ids=self.ids.remove(fold(old)), by_key=self.by_key.discard(name_key(old))
        )

    def _with(self, id: str, arrival: int, name: str) -> "Roster":
        by_key = (
            self.by_key if name_key(name) == fold(name) else self.by_key.insert(name_key(name), id)
        )
        players, ids = self.players.insert(id, (arrival, name)), self.ids.insert(fold(name), id)
        return Roster(players, ids, by_key, self.merged)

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
