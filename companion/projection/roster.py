"""Who is at the table: their names and their characters."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion.errors import Refusal
from companion.rules.duel.build import Build
from companion.rules.match import Illegal
from companion.text import fold


class Roster(NamedTuple):
    """Never changed in place. A player's id is their first name folded, and outlives a rename."""

    names: dict[str, str]
    ids: dict[str, str]
    builds: dict[str, Build]

    def name(self, id: str) -> str:
        """What a player, or a team such as `ann+bob`, is called."""
        return self.names.get(id) or "+".join(self.names.get(part, part) for part in id.split("+"))

    def id_of(self, name: str) -> str:
        """The id that `name` has, or would be given."""
        folded = id = fold(name)
        if folded in self.ids:
            return self.ids[folded]
        namesakes = 1
        while id in self.names:  # Its first owner has been renamed.
            namesakes += 1
            id = f"{folded}={namesakes}"
        return id

    def knowing(self, names: Iterable[str]) -> "Roster":
        roster = self
        for name in names:
            if not name or "+" in fold(name):
                raise Illegal("A name cannot be empty or hold +")
            if fold(name) not in roster.ids:
                roster = roster._calling(roster.id_of(name), name)
        return roster

    def renaming(self, id: str, name: str) -> "Roster":
        if id not in self.names or not name:
            raise Illegal("Nobody here is called {}", id)
        if self.ids.get(fold(name), id) != id:
            raise Illegal("{} is already someone else's name in this session", self.id_of(name))
        return self._calling(id, name)

    def with_build(self, id: str, build: Build) -> "Roster":
        return self._replace(builds=self.builds | {id: build})

    def _calling(self, id: str, name: str) -> "Roster":
        ids = {folded: other for folded, other in self.ids.items() if other != id}
        return Roster(self.names | {id: name}, ids | {fold(name): id}, self.builds)

    def refusal(self, illegal: Illegal) -> Refusal:
        """What the rules objected to, with the players named."""
        names = list(map(self.name, illegal.players))
        return Refusal(illegal.cause.format(*names) if names else illegal.cause)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except Illegal as illegal:
            raise self.refusal(illegal) from None


NOBODY = Roster({}, {}, {})
