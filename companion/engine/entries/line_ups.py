"""Who has sat in a match with whom, which tells whether two names can be one person."""

from msgspec import Struct
from rpds import HashTrieMap

from companion.engine.rules.roster import Roster


class LineUps(Struct, frozen=True):
    # Everyone who has had a seat in the latest match.
    latest: frozenset[str] = frozenset()
    # For each set of players who have sat together: the first match in which they did, or 0
    # for a result.
    first_met: "HashTrieMap[frozenset[str], int]" = HashTrieMap()

    def seating(self, players: frozenset[str], match: int) -> "LineUps":
        if players in self.first_met:
            return LineUps(players, self.first_met)
        return LineUps(players, self.first_met.insert(players, match))

    def shared_match(self, one: str, other: str, roster: Roster) -> int | None:
        """The number of the first match in which both people sat, if there is one."""
        together = (
            match
            for players, match in self.first_met.items()
            if {one, other} <= set(map(roster.person, players))
        )
        return min(together, default=None)
