"""Tells which players and definitions a correction has only given another spelling."""

from collections.abc import Mapping
from difflib import SequenceMatcher

from companion.engine.replay.entry import DefiningEntry, Entry
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.text import fold

_ALIKE = 0.7


def respelt(old: Projection, number: int, entry: Entry, after: Snapshot) -> dict[str, str]:
    """New ids by old, now that `entry`, which leads to `after`, has replaced entry `number`."""
    was = old.at(number).roster
    old_ids = [was.id_of(name) for name in old.entries[number - 1].players_named()]
    arrived = [name for name in entry.players_named() if after.roster.id_of(name) not in old_ids]
    ids = {}
    for id in old_ids:
        if id not in after.roster.players:
            # They may have been renamed since, to what they should have been called.
            spellings = {fold(was.name(id)), fold(old.last.roster.name(id))}
            scores = {name: max(_likeness(s, fold(name)) for s in spellings) for name in arrived}
            if scores and scores[best := max(scores, key=scores.__getitem__)] >= _ALIKE:
                ids[id] = after.roster.id_of(best)
                arrived.remove(best)
    return ids


def replaced(
    old: Projection, number: int, after: Snapshot, respelt: Mapping[str, str]
) -> dict[str, str]:
    """`respelt`, and also any one player whom the new entry has replaced with one newcomer."""
    was, now = old.at(number).roster.players, after.roster.players
    gone = [id for id in was if id not in now and id not in respelt]
    new = [id for id in now if id not in was and id not in respelt.values()]
    return {**respelt, gone[0]: new[0]} if len(gone) == len(new) == 1 else dict(respelt)


def _likeness(one: str, other: str) -> float:
    """From 0 to 1. In a short name, swapped letters or one wrong letter still count as alike."""
    one_wrong = len(one) == len(other) > 2 and sum(map(str.__ne__, one, other)) == 1
    slip = one_wrong or sorted(one) == sorted(other)
    return max(SequenceMatcher(None, one, other).ratio(), _ALIKE if slip else 0)


def respelt_term(old: Entry, entry: Entry, before: Snapshot) -> dict[str, str]:
    """The new id by the old, if `entry` is the definition `old` under another spelling."""
    if isinstance(old, DefiningEntry) and isinstance(entry, DefiningEntry):
        return {old.term: entry.term} if entry.replaces(old, before) else {}
    return {}


def reintroduced(entry: Entry, was: Snapshot, now: Snapshot) -> dict[str, str]:
    """New ids by old, for players whom `entry` introduces now that an earlier entry has gone."""
    pairs = ((was.roster.id_of(name), now.roster.id_of(name)) for name in entry.players_named())
    return {old: new for old, new in pairs if old != new and old not in now.roster.players}
