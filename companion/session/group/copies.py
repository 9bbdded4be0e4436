"""Tells which file each match counts in, where several files are copies of one session.

A copy that another goes on from counts for nothing. Copies that have parted are compared with the
session as it stood when they parted, as in a three-way merge.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import permutations, takewhile
from pathlib import Path

from companion.engine.entries.new_match import New
from companion.engine.entries.paper import Paid, Result
from companion.engine.replay.entry import Entry
from companion.session.group.cache import Cache
from companion.session.history import SessionHistory, salvage, sound_timeline
from companion.text import listed, printable
from events.envelope import Record
from events.errors import StoreError
from events.store import Head, Store

# What a copy has of a match: its entries, or None if it has no such match.
_Version = list[Entry] | None


class Copies:
    """What counts in some files, any of which may be a copy of another."""

    def __init__(self, paths: Sequence[Path]) -> None:
        # For each file that has a copy: the ids of the matches that count as they are in it.
        self._counted: dict[Path, set[str]] = {}
        # A sentence for each set of files that have changed one match in different ways.
        self.conflicts: list[str] = []
        sessions = (stores for stores in by_session_id(paths).values() if stores[1:])
        for stores in sessions:
            self._counted |= {store.path: set() for store in stores}
            with suppress(StoreError):  # Whoever reads the file for its matches says why.
                self._merge([_Copy(store) for store in _furthest(stores)])

    def counts(self, path: Path, id: str) -> bool:
        """Whether the match, result or payment with that id counts as it is in that file."""
        return path not in self._counted or id in self._counted[path]

    def _merge(self, copies: list["_Copy"]) -> None:
        if len(copies) == 1:
            del self._counted[copies[0].path]
            return
        forks = {(one, other): one.fork_with(other) for one, other in permutations(copies, 2)}
        bases = {pair: _versions(pair[0].up_to(fork)) for pair, fork in forks.items()}
        fork = min(forks.values())
        # Where it makes no difference to a match, the latest names and date are wanted.
        copies.sort(key=lambda copy: copy.last_relabelled(fork), reverse=True)
        versions = {copy: _versions(copy.history) for copy in copies}
        for id in {id: None for own in versions.values() for id in own}:
            stale = {
                one
                for (one, other), base in bases.items()
                if versions[one].get(id) == base.get(id) != versions[other].get(id)
            }
            current = [copy for copy in copies if copy not in stale] or list(copies)
            if any(versions[copy].get(id) != versions[current[0]].get(id) for copy in current):
                current.sort(key=lambda copy: copy.last_change(id, fork), reverse=True)
                self._note_conflict([copy.path for copy in current])
            self._counted[current[0].path].add(id)

    def _note_conflict(self, paths: list[Path]) -> None:
        files = listed(sorted(path.stem for path in paths))
        told = printable(
            f"{files} are copies of one night that have changed the same match. "
            f"The later change counts, which is in {paths[0].stem}"
        )
        if told not in self.conflicts:
            self.conflicts.append(told)


def by_session_id(paths: Iterable[Path]) -> defaultdict[str, list[Store]]:
    """Those of the files that can be opened."""
    stores = defaultdict(list)
    for path in paths:
        with suppress(StoreError):
            store = Store(path)
            stores[store.session_id].append(store)
    return stores


def _furthest(stores: list[Store]) -> list[Store]:
    """Those that no other goes on from. Of equal ones, the first."""
    heads = Cache(Head).facts([store.path for store in stores], _sound_head)
    kept: list[Store] = []
    for store in sorted(stores, key=lambda store: -heads[store.path].seq):
        if not any(longer.holds(heads[store.path]) for longer in kept):
            kept.append(store)
    return kept


def _sound_head(path: Path) -> Head:
    return sound_timeline(Store(path))[0].head


class _Copy:
    """A file's history, which is replayed only if it is asked for."""

    def __init__(self, store: Store) -> None:
        self._store, self.path = store, store.path

    @cached_property
    def history(self) -> SessionHistory:
        return salvage(self._store.session_id, self._store.read()[0])[0]

    def fork_with(self, other: "_Copy") -> int:
        """How many events the two share."""
        same = map(Record.__eq__, self.history.records, other.history.records)
        return len(list(takewhile(bool, same)))

    def up_to(self, events: int) -> SessionHistory:
        return salvage(self._store.session_id, self.history.records[:events])[0]

    def last_relabelled(self, fork: int) -> str:
        """When it last had a rename or a date after that many events, or nothing."""
        later = self.history.records[fork:]
        return max((record.at for record in later if record.type in ("rename", "date")), default="")

    def last_change(self, id: str, fork: int) -> tuple[str, float]:
        """When the match was last changed. The file's time settles changes within one second."""
        history, changed = self.up_to(fork), ""
        version = _versions(history).get(id)
        for record in self.history.records[fork:]:
            history.load([record])
            if (now := _versions(history).get(id)) != version:
                version, changed = now, record.at
        return changed, self.path.stat().st_mtime


def _versions(history: SessionHistory) -> dict[str, _Version]:
    """By id: the entries of each match, result and payment."""
    projection, versions = history.projection, dict[str, _Version]()
    for number, entry in enumerate(projection.entries, 1):
        if isinstance(entry, Result | Paid):
            versions[history.id_at(number)] = [entry]
        elif isinstance(entry, New):
            rest = projection.match_from(number)[1:]
            own = (
                n for n in rest if projection.entries[n - 1].belongs_to_match(projection.at(n - 1))
            )
            versions[history.id_at(number)] = [entry, *(projection.entries[n - 1] for n in own)]
    return versions
