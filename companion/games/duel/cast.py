"""The duel's characters, as the engine asks about them."""

from collections.abc import Sequence

from companion.engine.display.document import Block
from companion.engine.parsing import names
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import NoCharacter, suggestion
from companion.engine.replay.entry import CommandEntry
from companion.engine.replay.features import Characters
from companion.engine.replay.snapshot import SessionState, Snapshot
from companion.engine.rules.game import Illegal
from companion.games.duel.carried_over import carried_over
from companion.games.duel.party import Party, characters
from companion.games.duel.prose.cards import character_cards
from companion.games.duel.rules.build import Build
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

    def builds_for(self, players: Sequence[str], state: SessionState) -> tuple[Build, ...]:
        builds = state.extra(Party).builds
        for player in players:
            if player not in builds:
                raise Illegal("{} has no character", player)
        return tuple(builds[player] for player in players)

    def carried_over(self, snapshot: Snapshot) -> list[CommandEntry]:
        return carried_over(snapshot)

    def cards(
        self, snapshot: Snapshot, options: DuelOptions, house_rules: list[str]
    ) -> list[list[Block]]:
        return character_cards(snapshot, options, house_rules)
