"""The entries that give a new session this one's homebrew, characters and routines."""

from companion.engine.replay.entry import CommandEntry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.roster import NOBODY
from companion.games.duel.entries.characters import Character
from companion.games.duel.entries.define import Define
from companion.games.duel.entries.routines import Usual
from companion.games.duel.party import Party, characters
from companion.games.duel.rules.turn.state import Loadout


def carried_over(snapshot: Snapshot) -> list[CommandEntry]:
    party = snapshot.extra(Party)
    entries: list[CommandEntry] = [*definitions_of(party)]
    routines = []
    for player in characters(snapshot):
        name, build = snapshot.roster.name(player), party.builds[player]
        entries.append(Character(name=name, build=build))
        if routine := routine_of(party, player, party.rulebook().loadout(build)):
            routines.append(Usual(who=NOBODY.id_of(name), abilities=routine))
    return entries + routines


def definitions_of(party: Party) -> list[Define]:
    # A class or a race that was redefined may name a skill that came after it.
    ordered = sorted(party.definitions, key=lambda one: bool(getattr(one, "skills", ())))
    return [Define(definition=definition) for definition in ordered]


def routine_of(party: Party, player: str, loadout: Loadout) -> tuple[str, ...]:
    """A player's routine, without what their character has since ceased to know."""
    return tuple(id for id in party.routines.get(player, ()) if id in loadout.abilities)
