"""Offers players their characters from earlier sessions, when a typed `new` finds none here."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from companion.engine.entries.new_match import New
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.game import Illegal
from companion.errors import Refusal
from companion.games.duel.entries.define import Define
from companion.games.duel.party import Party
from companion.games.duel.rules.content.definitions import ClassDefinition
from companion.language.reader import read_at
from companion.session.open_session import OpenSession
from companion.text import listed
from companion.tui.builder.characters import KnownCharacters
from companion.tui.screens.forms import People


class LastCharacters(Struct, frozen=True):
    """The entries that bring them, the session after those, and what to ask the GM."""

    entries: list[Entry]
    after: Snapshot
    question: str


def offer_for(line: str, session: OpenSession) -> LastCharacters | None:
    """What would let a refused `new` line in. Raises the refusal that it would still meet."""
    people = People(session)
    everyone = _bring(people.names.values(), people)
    new = read_at(line, everyone.after) if everyone.entries else None
    if not (isinstance(new, New) and new.builds):
        return None
    offer = _bring(new.players_named(), people)
    return offer if offer.entries else None


def _bring(players: Iterable[str], people: People) -> LastCharacters:
    now, cards, homebrew = people.now, [], []
    entries: list[Entry] = []
    for name in players:
        source = next((s for s in people.snapshots if _has_character(s, name)), None)
        if source is None or source is people.now:
            continue
        # Its homebrew may clash with this session's, and the player then has no character.
        with suppress(Refusal, Illegal):
            definitions = _missing_homebrew(name, source, now)
            defined = _after(now, definitions)
            known = KnownCharacters(people, defined)
            if made := known.entries_for([name]):
                now = _after(defined, made)
                entries += [*definitions, *made]
                cards.append(f"{name} as {known.title_of(name)}")
                homebrew += [entry.definition.id for entry in definitions]
    needs = f", with the homebrew {listed(homebrew)}" if homebrew else ""
    return LastCharacters(entries, now, f"Play as last time? {listed(cards)}{needs}.")


def _has_character(snapshot: Snapshot, name: str) -> bool:
    return snapshot.roster.id_of(name) in snapshot.extra(Party).builds


def _after(snapshot: Snapshot, entries: Iterable[Entry]) -> Snapshot:
    for entry in entries:
        snapshot = snapshot.after(entry)
    return snapshot


def _missing_homebrew(name: str, source: Snapshot, now: Snapshot) -> list[Define]:
    """What the character uses and this session lacks. Nothing that it has is redefined."""
    party, here = source.extra(Party), now.extra(Party).rulebook()
    build = party.builds[source.roster.id_of(name)]
    used = {build.race, build.role, *build.spells}
    if build.role not in here.classes:
        used.update(party.rulebook().loadout(build).abilities)
    missing = used - {*here.races, *here.classes, *here.abilities}
    # A class comes after the skills that it names.
    ordered = sorted(party.definitions, key=lambda one: isinstance(one, ClassDefinition))
    return [Define(definition=one) for one in ordered if one.id in missing]
