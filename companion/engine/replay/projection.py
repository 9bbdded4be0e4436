"""The snapshot after each entry of a history, most of them worked out when asked for."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from msgspec import Struct

from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal

# One snapshot in this many is kept for good, which bounds both memory and the cost of a look-up.
_SPACING = 32
# How many of the others are cached: enough for a correction that reaches a whole long night.
_MOST_CACHED = 4096

# For each match that a change reaches: its last snapshot before the change, and after it.
MatchEnds = tuple[tuple[Snapshot, Snapshot], ...]


def check_entry_number(number: int, entries: int, first: int = 1) -> None:
    if not first <= number <= entries:
        there = f"choose {first} to {entries}" if entries else "nothing has been entered"
        raise Refusal(f"There is no entry {number}: {there}")


class Segment:
    """Consecutive entries as they are replayed from `base`, with some of their snapshots."""

    def __init__(self, base: Snapshot, start: int) -> None:
        """`start` is the number that the first entry will have."""
        self.base = self.last = base
        self.start = start
        self.entries: list[Entry] = []
        self.kept: list[Snapshot | None] = []
        # The last snapshot of each match that the segment has left behind.
        self.finals: list[Snapshot] = []

    def add(self, snapshot: Snapshot) -> None:
        assert snapshot.entry is not None
        if snapshot.info is not self.last.info and self.last.info:
            self.finals.append(self.last)
        keep = (self.start + len(self.entries)) % _SPACING == 0
        self.entries.append(snapshot.entry)
        self.kept.append(snapshot if keep else None)
        self.last = snapshot


class Splice(Struct, frozen=True):
    """A change to a projection: `segment` takes the place of the entries before number `stop`."""

    segment: Segment
    stop: int


class Projection:
    """The entries of a history, and the state after each. Entries are numbered from 1."""

    def __init__(self, empty: Snapshot) -> None:
        self.last = empty
        self.entries: list[Entry] = []
        # Index n is for the snapshot after entry n.
        self._kept: list[Snapshot | None] = [empty]
        self._cached: dict[int, Snapshot] = {}
        # 0, and then the number of each entry that begins a match.
        self._starts = [0]

    def __len__(self) -> int:
        return len(self.entries)

    def with_splice(self, splice: Splice) -> "Projection":
        """Another projection, in which `splice` has been made."""
        other = Projection(self.last)
        other.entries, other._kept = list(self.entries), list(self._kept)
        other._cached, other._starts = dict(self._cached), list(self._starts)
        other.apply(splice)
        return other

    def at(self, number: int) -> Snapshot:
        """The snapshot just after entry `number`, which may be 0."""
        if number == len(self.entries):
            return self.last
        known = number
        while (snapshot := self._cached.get(known) or self._kept[known]) is None:
            known -= 1
        if known == number > 0 and (before := self._cached.get(known - 1) or self._kept[known - 1]):
            snapshot.follow_on(before)
        for index in range(known, number):
            snapshot = snapshot.after(self.entries[index])
            self._cache(index + 1, snapshot)
        return snapshot

    def between(self, first: int, last: int) -> Iterator[Snapshot]:
        """The snapshots after entries `first` to `last`, both included."""
        return map(self.at, range(first, last + 1))

    def start_of_match(self, number: int) -> int:
        """The number of the entry that began the latest match as of entry `number`, or 0."""
        return self._starts[bisect_right(self._starts, number) - 1]

    def match_starts(self) -> list[int]:
        """The number of each entry that begins a match."""
        return self._starts[1:]

    def match_from(self, number: int) -> range:
        """The numbers of the entries from that one to the last before the next match."""
        following = bisect_right(self._starts, number)
        stop = self._starts[following] if following < len(self._starts) else len(self.entries) + 1
        return range(number, stop)

    def match_ends(self, splice: Splice) -> MatchEnds:
        """The last snapshot of each match that `splice` reaches, before and after it is made.

        There are none if it adds or removes a match, since the rest are then renumbered.
        """
        segment, stop = splice.segment, splice.stop
        ends = [number - 1 for number in self._starts if segment.start <= number < stop]
        before = [final for final in map(self.at, [*ends, stop - 1]) if final.info]
        after = [final for final in (*segment.finals, segment.last) if final.info]
        return tuple(zip(before, after, strict=True)) if len(before) == len(after) else ()

    def last_after(self, splice: Splice) -> Snapshot:
        """What `last` would be with `splice` made."""
        return self.last if splice.stop <= len(self.entries) else splice.segment.last

    def apply(self, splice: Splice) -> None:
        """Make the change, and renumber whatever comes after it."""
        segment, stop = splice.segment, splice.stop
        start, old_length, last = segment.start, len(self.entries), self.last_after(splice)
        # How far the entries after the splice move.
        shift = len(segment.entries) - (stop - start)
        if start > old_length:
            self._cache(old_length, self.last)
        elif (stop > old_length or not shift) and stop - start <= len(self._cached):
            for number in range(start, stop):
                self._cached.pop(number, None)
        else:
            self._cached = {
                n if n < start else n + shift: cached
                for n, cached in self._cached.items()
                if not start <= n < stop
            }
        self.entries[start - 1 : stop - 1] = segment.entries
        self._kept[start:stop] = segment.kept
        self.last = last
        later = self._starts[bisect_left(self._starts, stop) :]
        del self._starts[bisect_left(self._starts, start) :]
        self._starts += [n for n, e in enumerate(segment.entries, start) if e.type == "new"]
        self._starts += [n + shift for n in later]

    def _cache(self, number: int, snapshot: Snapshot) -> None:
        if len(self._cached) >= _MOST_CACHED:
            self._cached = {}
        self._cached[number] = snapshot
