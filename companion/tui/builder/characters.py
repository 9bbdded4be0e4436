"""The characters that a form can offer, from this session and earlier ones."""

from collections.abc import Iterable

from msgspec import Struct

from companion.engine.parsing import names
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.game import Illegal
from companion.games.duel.entries.characters import Character
from companion.games.duel.entries.routines import Usual
from companion.games.duel.party import Party, characters
from companion.games.duel.prose.wording import loadout_name
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.text import listed, name_key
from companion.tui.screens.forms import People


class Choices(Struct, frozen=True):
    """All that the builder sets for one player."""

    name: str
    build: Build
    routine: tuple[str, ...] = ()


class KnownCharacters:
    """Each player's latest character. Those made in a form are not stored until it is submitted."""

    def __init__(self, people: People, now: Snapshot | None = None) -> None:
        """`now` stands in for the session as it is, to try entries that are not yet stored."""
        self._snapshot = now or people.now
        self.rulebook = self._snapshot.extra(Party).rulebook()
        self._by_name: dict[str, Choices] = {}
        # Why a character of an earlier session is not on offer, by folded name.
        self._left_out: dict[str, str] = {}
        for snapshot in people.snapshots:
            party = snapshot.extra(Party)
            for id in characters(snapshot):
                found = Choices(
                    snapshot.roster.name(id), party.builds[id], party.routines.get(id, ())
                )
                if name_key(found.name) not in self._by_name.keys() | self._left_out.keys():
                    self._offer(found, party.rulebook())

    def _offer(self, choices: Choices, made_with: Rulebook) -> None:
        build = choices.build
        try:
            self.rulebook.loadout(build)
        except Illegal:
            parts = (build.race, build.role, *build.spells)
            needed = listed(id for id in parts if id in made_with.homebrew)
            self._left_out[name_key(choices.name)] = (
                f"{choices.name}'s last character needs homebrew ({needed}): "
                "define it in this session to play that character again."
            )
        else:
            self.add(choices)

    def why_left_out(self, name: str) -> str:
        """Nothing, unless the player's only character cannot be played in this session."""
        return "" if self.choices_of(name) else self._left_out.get(name_key(name), "")

    def names(self) -> list[str]:
        return [choices.name for choices in self._by_name.values()]

    def choices_of(self, name: str) -> Choices | None:
        return self._by_name.get(name_key(name))

    def title_of(self, name: str) -> str:
        """Such as "Elf Ranger", or nothing for a player who has no character."""
        found = self.choices_of(name)
        return loadout_name(self.rulebook.loadout(found.build)) if found else ""

    def add(self, choices: Choices) -> None:
        self._by_name[name_key(choices.name)] = choices

    def entries_of(self, choices: Choices) -> list[Entry]:
        """The entries that make this character, or the refusal that they would meet."""
        return self._entries(choices, even_if_stored=True)

    def entries_for(self, players: Iterable[str]) -> list[Entry]:
        """The entries for what the session does not yet have of the players' characters."""
        found = filter(None, map(self.choices_of, players))
        return [entry for choices in found for entry in self._entries(choices)]

    def _entries(self, choices: Choices, *, even_if_stored: bool = False) -> list[Entry]:
        now = self._snapshot
        party, id = now.extra(Party), now.roster.id_of(choices.name)
        entries: list[Entry] = []
        if even_if_stored or choices.build != party.builds.get(id):
            name = names.as_introduced(choices.name, now.roster)
            entries.append(Character(name=name, build=choices.build))
            now.after(entries[0])
        known = self.rulebook.loadout(choices.build).abilities
        routine = tuple(ability for ability in choices.routine if ability in known)
        if routine != party.routines.get(id, ()):
            entries.append(Usual(who=id, abilities=routine))
        return entries
