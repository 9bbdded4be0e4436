"""The duel's characters, as the engine asks about them."""

from collections.abc import Sequence
from random import Random

from companion.engine.display.document import Block
from companion.engine.display.form import Form, Values
from companion.engine.parsing import names
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import NoCharacter, suggestion
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import CommandEntry, Entry
from companion.engine.replay.features import Characters
from companion.engine.replay.snapshot import Projector, SessionState, Snapshot
from companion.engine.rules.game import Illegal
from companion.games.duel.carried_over import carried_over, definitions_of
from companion.games.duel.character_form import character_form, chosen_in, form_values, surprise
from companion.games.duel.entries.builds import read_build
from companion.games.duel.entries.characters import Character
from companion.games.duel.entries.routines import Usual
from companion.games.duel.party import Party, characters, running_duel
from companion.games.duel.prose.cards import character_cards
from companion.games.duel.ready_made import READY_MADE
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.content.homebrew import kind_of
from companion.games.duel.rules.options import DuelOptions


class DuelCharacters(Characters):
    def read_player(self, word: str, snapshot: Snapshot, remarks: list[str]) -> str:
        roster = snapshot.roster
        if (id := roster.lookup(word)) and id in snapshot.extra(Party).builds:
            return roster.name(id)
        if found := names.among(word, characters(snapshot), roster, remarks):
            return roster.name(found)
        known = names.labels(characters(snapshot), roster)
        example = f"character {quoted(names.checked(word))} elf ranger atk=3"
        hint = suggestion(word, known) or f": make one first, such as: {example}"
        raise NoCharacter(f"{word} has no character{hint}", word, known)

    def rebuilt(self, words: Words, player: str, snapshot: Snapshot) -> Character:
        party = snapshot.extra(Party)
        build = read_build(
            words, party.rulebook(), "fix NAME BUILD", party.builds[player], merge=True
        )
        return Character(name=snapshot.roster.name(player), build=build)

    def builds_for(self, players: Sequence[str], state: SessionState) -> tuple[Build, ...]:
        builds = state.extra(Party).builds
        for player in players:
            if player not in builds:
                raise Illegal("{} has no character", player)
        return tuple(builds[player] for player in players)

    def form(self, values: Values, snapshot: Snapshot) -> Form:
        return character_form(values, snapshot.extra(Party).rulebook())

    def ready_made(self) -> dict[str, Values]:
        return {gist: form_values(build, ()) for gist, build in READY_MADE.items()}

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

    def merge(self, projector: Projector, kept: str, gone: str) -> None:
        projector.set_extra(projector.extra(Party).merged(kept, gone))

    def carried_over(self, snapshot: Snapshot) -> list[CommandEntry]:
        return carried_over(snapshot)

    def cards(
        self, snapshot: Snapshot, options: DuelOptions, house_rules: list[str]
    ) -> list[list[Block]]:
        return character_cards(snapshot, options, house_rules)
