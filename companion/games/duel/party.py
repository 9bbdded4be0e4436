"""What the duel keeps from match to match in a session."""

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

from companion.engine.replay.snapshot import Projector, Snapshot
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.content.definitions import Definition
from companion.games.duel.rules.content.homebrew import with_homebrew
from companion.games.duel.rules.content.rulebook import PUBLISHED, Rulebook
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.turn.state import Loadout


class Party(Struct, frozen=True):
    # Each player's character and routine, by id.
    builds: "HashTrieMap[str, Build]" = HashTrieMap()
    routines: "HashTrieMap[str, tuple[str, ...]]" = HashTrieMap()
    # The table's homebrew: the latest definition of each id, in the order that ids came.
    definitions: tuple[Definition, ...] = ()
    # How many characters have been entered, and by id which of them each player's was.
    entered: int = 0
    places: "HashTrieMap[str, int]" = HashTrieMap()

    def rulebook(self, version: int | None = None) -> Rulebook:
        """What a match that began now would be played with, by default under the newest rules."""
        published = PUBLISHED[version or max(PUBLISHED)]
        return with_homebrew(published, self.definitions) if self.definitions else published

    def with_definition(self, definition: Definition) -> "Party":
        by_id = {one.id: one for one in (*self.definitions, definition)}
        return replace(self, definitions=tuple(by_id.values()))

    def with_build(self, player: str, build: Build) -> "Party":
        builds, places = self.builds.insert(player, build), self.places.insert(player, self.entered)
        return replace(self, builds=builds, places=places, entered=self.entered + 1)

    def merged(self, kept: str, gone: str) -> "Party":
        """`kept` takes over the other's character and routine, if that character is the newer."""
        party = self
        if self.places.get(gone, -1) > self.places.get(kept, -1):
            party = replace(
                self.with_routine(kept, self.routines.get(gone, self.routines.get(kept, ()))),
                builds=self.builds.insert(kept, self.builds[gone]),
                places=self.places.insert(kept, self.places[gone]),
            )
        return replace(party, builds=party.builds.discard(gone))

    def with_routine(self, player: str, abilities: tuple[str, ...]) -> "Party":
        return replace(self, routines=self.routines.insert(player, abilities))


def running_duel(state: Snapshot | Projector) -> Duel | None:
    match = state.match
    return match.game if match and match.question and isinstance(match.game, Duel) else None


def characters(snapshot: Snapshot) -> list[str]:
    """The ids of the players who have a character, in order of arrival."""
    return sorted(snapshot.extra(Party).builds, key=snapshot.roster.players.__getitem__)


def routine_of(party: Party, player: str, loadout: Loadout) -> tuple[str, ...]:
    """A player's routine, without what their character has since ceased to know."""
    return tuple(id for id in party.routines.get(player, ()) if id in loadout.abilities)
