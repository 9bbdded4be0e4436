"""The matches of a session, and their results."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from companion.engine.display.log import Names
from companion.engine.display.results import Ending, Outcome, Results, Score
from companion.engine.entries.answers import Answers
from companion.engine.entries.paper import Paid, Result
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import MatchInfo, Snapshot
from companion.engine.rules.sides import members_of, side_id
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
                _results_of(info),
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
        """The numbers of the entries of each match that has a roll or a score."""
        matches = map(self._file.history.projection.match_from, self.starts())
        return [numbers for numbers in matches if self.last_roll(numbers)]

    def last_roll(self, numbers: range) -> int:
        """The number of the last of those entries to give a roll or a score, or 0."""
        entries = self._file.history.projection.entries
        played = (n for n in reversed(numbers) if _is_play(entries[n - 1]))
        return next(played, 0)

    def numbers_of(self, kind: type[Entry]) -> list[int]:
        entries = enumerate(self._file.history.projection.entries, 1)
        return [number for number, entry in entries if type(entry) is kind]

    def last_played(self) -> int:
        """The number of the session's last roll, score or result, or 0."""
        return max([self.last_roll(range(1, self._table.entries + 1)), *self.numbers_of(Result)])

    def each(self) -> Iterator[tuple[range, Outcome]]:
        """What every report is made of: the `rolled` matches and the results, as they began."""
        projection = self._file.history.projection
        results = [range(number, number + 1) for number in self.numbers_of(Result)]
        for numbers in sorted(self.rolled() + results, key=lambda numbers: numbers.start):
            first = projection.at(numbers.start)
            if isinstance(first.entry, Result):
                yield numbers, PaperOutcome(first.entry, first)
                continue
            match = _results_of(first.latest.info)
            for snapshot in projection.between(numbers[0], numbers[-1]):
                match.add(snapshot)
            yield numbers, match

    def payments(self) -> Iterator[tuple[int, str, str, int]]:
        """The entry's number, the ids of the payer and the payee, and the chips."""
        for number in self.numbers_of(Paid):
            then = self._table.snapshot(number)
            paid = cast(Paid, then.entry)
            yield number, then.roster.id_of(paid.payer), then.roster.id_of(paid.payee), paid.chips

    def set_ups(self) -> list[MatchInfo]:
        """What was settled as each match began."""
        projection = self._file.history.projection
        return [info for start in projection.match_starts() if (info := projection.at(start).info)]


def _is_play(entry: Entry) -> bool:
    return isinstance(entry, Answers) and entry.is_play


def _results_of(info: MatchInfo) -> Results:
    spec, results = info.spec, info.spec.results(info)
    results.game_id, results.title = spec.id, spec.title_of(info.setup)
    results.house_rules = spec.house_rules(info.setup)
    return results


class PaperOutcome(Outcome):
    ending = Ending.PLAYED_OUT

    def __init__(self, result: Result, after: Snapshot) -> None:
        self._result, self._after = result, after
        self.game_id = result.game if result.game in after.catalog.games else ""
        self.title = result.title(after.catalog)

    def scores(self) -> list[Score]:
        sides = ((side_id(map(self._after.roster.id_of, p.side)), p) for p in self._result.placings)
        return [
            Score(player, side, played=True, won=placing.won, net=placing.net)
            for side, placing in sides
            for player in members_of(side)
        ]

    def outcome(self, name: Names, *, latest: bool) -> str:
        return self._result.told(self._after, name)
