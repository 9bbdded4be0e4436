"""The matches of a session, and their results."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime

from companion.engine.display.results import Results
from companion.engine.entries.answers import Answers
from companion.engine.replay.entry import Entry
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

    def rolled(self) -> list[range]:
        """The numbers of the entries of each match in which a die was rolled."""
        matches = map(self._file.history.projection.match_from, self.starts())
        return [numbers for numbers in matches if self.last_roll(numbers)]

    def last_roll(self, numbers: range) -> datetime | None:
        """When the last die of those entries was entered, if they have one."""
        slots = (self._file.history.timeline.history[number - 1] for number in reversed(numbers))
        return next((datetime.fromisoformat(s.at) for s in slots if _rolls(s.entry)), None)

    def each(self) -> Iterator[tuple[range, Results]]:
        """What every report is made of: each of the `rolled` matches, and its results."""
        projection = self._file.history.projection
        for numbers in self.rolled():
            info = projection.at(numbers[0]).latest.info
            results = info.spec.results(info)
            for snapshot in projection.between(numbers[0], numbers[-1]):
                results.add(snapshot)
            yield numbers, results

    def set_ups(self) -> list[MatchInfo]:
        """What was settled as each match began."""
        projection = self._file.history.projection
        return [info for start in projection.match_starts() if (info := projection.at(start).info)]


def _rolls(entry: Entry) -> bool:
    return isinstance(entry, Answers) and any(answer.faces for answer in entry.given)
