"""The characters that a form can offer, from this session and earlier ones."""

from collections.abc import Iterable
from functools import reduce

from companion.engine.display.form import Form, Values
from companion.engine.entries.new_match import New
from companion.engine.replay.entry import DefiningEntry, Entry
from companion.engine.replay.snapshot import Snapshot
from companion.games import CATALOG
from companion.language.reader import read_at
from companion.session.group.people import People
from companion.session.open_session import OpenSession
from companion.text import listed, name_key


class KnownCharacters:
    """Each player's latest character. Those made in a form are not stored until it is submitted."""

    def __init__(self, people: People) -> None:
        self.game = next(spec.characters for spec in CATALOG.families() if spec.characters)
        self.people = people
        self._made: dict[str, Values] = {}

    def names(self) -> list[str]:
        return [name for name in self.people.names.values() if self.values_of(name)]

    def add(self, name: str, values: Values) -> None:
        self._made[name_key(name)] = values

    def _source(self, name: str) -> Snapshot | None:
        """The latest session in which the player has a character."""
        return next((s for s in self.people.snapshots if self.game.values_of(name, s)), None)

    def _with_homebrew(self, name: str, now: Snapshot) -> tuple[list[Entry], Snapshot]:
        """The definitions that the player's last character needs, and the session after them."""
        source = self._source(name)
        definitions = self.game.homebrew_for(name, source, now) if source else []
        return definitions, reduce(Snapshot.after, definitions, now)

    def values_of(self, name: str) -> Values | None:
        source = self._source(name)
        return self._made.get(name_key(name)) or (
            self.game.values_of(name, source) if source else None
        )

    def is_boss(self, name: str) -> bool:
        values = self.values_of(name)
        return values is not None and self.game.is_boss(values)

    def form(self, name: str, values: Values) -> Form:
        return self.game.form(values, self._with_homebrew(name, self.people.now)[1])

    def title_of(self, name: str) -> str:
        """Such as "Elf Ranger", or nothing for a player who has no character."""
        values = self.values_of(name)
        return self.form(name, values).title if values else ""

    def entries_of(self, name: str, values: Values, now: Snapshot | None = None) -> list[Entry]:
        """The entries that give a player this character, or the refusal that they would meet."""
        definitions, defined = self._with_homebrew(name, now or self.people.now)
        return definitions + self.game.entries_for(name, values, defined)

    def entries_for(self, players: Iterable[str]) -> tuple[list[Entry], Snapshot]:
        """What the session lacks of the players' characters, and the session once it has that."""
        entries, now = [], self.people.now
        for name in players:
            if values := self.values_of(name):
                own = self.entries_of(name, values, now)
                entries += own
                now = reduce(Snapshot.after, own, now)
        return entries, now


def last_characters(line: str, session: OpenSession) -> tuple[list[Entry], str]:
    """The entries that would let a refused `new` line in, if any, and what to ask the GM.

    Raises the refusal that the line would still meet.
    """
    people = People(session)
    known = KnownCharacters(people)
    new = read_at(line, known.entries_for(known.names())[1])
    players = new.players_named() if isinstance(new, New) else []
    lacking = [name for name in players if not known.game.values_of(name, people.now)]
    entries = known.entries_for(lacking)[0]
    cards = listed(f"{name} as {known.title_of(name)}" for name in lacking)
    homebrew = listed(entry.term for entry in entries if isinstance(entry, DefiningEntry))
    return (
        entries,
        f"Play as last time? {cards}{f', with the homebrew {homebrew}' if homebrew else ''}.",
    )
