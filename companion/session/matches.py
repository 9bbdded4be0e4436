"""The matches of a session, and their results."""

from __future__ import annotations

from collections.abc import Iterator

from companion.engine.display.results import Results
from companion.engine.replay.snapshot import MatchInfo
from companion.session.storage.file import SessionFile
from companion.session.table import Table


class Matches:
    def __init__(self, file: SessionFile, table: Table) -> None:
        self._file, self._table = file, table
        # The results last asked for, and the entry that they go up to.
        self._results: tuple[Results, int] | None = None

    def results(self, at: int | None = None) -> Results | None:
        """The latest match's results so far. Read them at once: the next call may add to them."""
        at = self._table.entries if at is None else at
        info = self._table.snapshot(at).info
        if info is None:
            return None
        results, done = self._results or (None, 0)
        if not (results and results.info is info and done <= at and self._still_has(results, done)):
            results, done = (
                info.spec.results(info),
                self._file.history.projection.start_of_match(at) - 1,
            )
        for snapshot in self._table.snapshots(done + 1, at):
            results.add(snapshot)
        self._results = results, at
        return results

    def _still_has(self, results: Results, number: int) -> bool:
        return self._table.snapshot(number) is results.last

    def starts(self) -> list[int]:
        """The number of each entry that begins a match."""
        return self._file.history.projection.match_starts()

    def each(self) -> Iterator[tuple[range, Results]]:
        """Each match in turn: the numbers of its entries, and its results."""
        projection = self._file.history.projection
        starts = projection.match_starts()
        for first, stop in zip(starts, [*starts[1:], self._table.entries + 1], strict=False):
            info = projection.at(first).info
            assert info
            results = info.spec.results(info)
            for snapshot in projection.between(first, stop - 1):
                results.add(snapshot)
            yield range(first, stop), results

    def ids(self) -> list[str]:
        """What identifies each match, in the session's copies too. Corrections leave it alone."""
        slots = self._file.history.timeline.history
        starts = [slots[number - 1].seq for number in self._file.history.projection.match_starts()]
        digests = {record.seq: record.digest for record in self._file.history.records}
        return [digests[seq] for seq in starts]

    def set_ups(self) -> list[MatchInfo]:
        """What was settled as each match began."""
        projection = self._file.history.projection
        return [info for start in projection.match_starts() if (info := projection.at(start).info)]
