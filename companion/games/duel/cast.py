"""The duel's characters, as the engine asks about them."""

from random import Random

from companion.engine.display.document import Block
from companion.engine.display.form import Form, Values
from companion.engine.parsing import names
from companion.engine.replay.entry import CommandEntry, Entry
from companion.engine.replay.forms import Boss, Characters
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.roster import NOBODY
from companion.games.duel.bosses import BOSSES
from companion.games.duel.character_form import (
    READY_MADE,
    character_form,
    chosen_in,
    form_values,
    surprise,
)
from companion.games.duel.entries.characters import Character
from companion.games.duel.entries.define import Define
from companion.games.duel.entries.routines import Usual
from companion.games.duel.party import Party, characters, routine_of, running_duel
from companion.games.duel.prose.cards import character_cards
from companion.games.duel.rules.build import BOSS_POINTS
from companion.games.duel.rules.content.homebrew import kind_of
from companion.games.duel.rules.options import DuelOptions


class DuelCharacters(Characters):
    def form(self, values: Values, snapshot: Snapshot) -> Form:
        return character_form(values, snapshot.extra(Party).rulebook())

    def ready_made(self) -> dict[str, Values]:
        return {gist: form_values(build, ()) for gist, build in READY_MADE.items()}

    def bosses(self) -> list[Boss]:
        return [
            Boss(boss.name, boss.gist, form_values(boss.build, ()), boss.options_against)
            for boss in BOSSES
        ]

    def is_boss(self, values: Values) -> bool:
        return int(values["handicap"][0]) >= BOSS_POINTS

    def surprise(self, rng: Random, snapshot: Snapshot) -> Values:
        return surprise(rng, snapshot.extra(Party).rulebook())

    def values_of(self, name: str, snapshot: Snapshot) -> Values | None:
        party, id = snapshot.extra(Party), snapshot.roster.lookup(name)
        if id is None or id not in party.builds:
            return None
        return form_values(party.builds[id], party.routines.get(id, ()))

    def entries_for(self, name: str, values: Values, snapshot: Snapshot) -> list[Entry]:
        party, name = snapshot.extra(Party), names.as_introduced(name, snapshot.roster)
        (loadout, routine), id = chosen_in(values, party.rulebook()), snapshot.roster.id_of(name)
        entries: list[Entry] = []
        usual, duel = party.routines.get(id, ()), running_duel(snapshot)
        if loadout.build != party.builds.get(id):
            entries.append(Character(name=name, build=loadout.build))
        if duel and id in duel.fighters and loadout.build != duel.fighters[id].loadout.build:
            # The form is about later matches, so it takes nothing from the routine of this one.
            known = duel.fighters[id].loadout.abilities
            routine = tuple(dict.fromkeys((*(one for one in usual if one in known), *routine)))
        if routine != usual:
            entries.append(Usual(who=id, abilities=routine))
        return entries

    def homebrew_for(self, name: str, source: Snapshot, snapshot: Snapshot) -> list[Entry]:
        party, here = source.extra(Party), snapshot.extra(Party).rulebook()
        loadout = party.rulebook().loadout(party.builds[source.roster.lookup(name) or ""])
        used = {loadout.race.id, loadout.role.id, *loadout.build.spells}
        if loadout.role.id not in here.classes or loadout.race.id not in here.races:
            used.update(loadout.abilities)
        return [
            one
            for one in definitions_of(party)
            if one.definition.id in used and not kind_of(one.definition.id, here)
        ]

    def carried_over(self, snapshot: Snapshot) -> list[CommandEntry]:
        party = snapshot.extra(Party)
        entries: list[CommandEntry] = [*definitions_of(party)]
        routines = []
        for player in characters(snapshot):
            name, build = snapshot.roster.name(player), party.builds[player]
            entries.append(Character(name=name, build=build))
            if routine := routine_of(party, player, party.rulebook().loadout(build)):
                routines.append(Usual(who=NOBODY.id_of(name), abilities=routine))
        return entries + routines

    def cards(
        self, snapshot: Snapshot, options: DuelOptions, house_rules: list[str]
    ) -> list[list[Block]]:
        return character_cards(snapshot, options, house_rules)


def definitions_of(party: Party) -> list[Define]:
    # A class or a race that was redefined may name a skill that came after it.
    ordered = sorted(party.definitions, key=lambda one: bool(getattr(one, "skills", ())))
    return [Define(definition=definition) for definition in ordered]
