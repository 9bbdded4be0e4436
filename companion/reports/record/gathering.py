"""Gathers a group's record from its session files, counting each match once."""

import os
from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from companion.errors import CompanionError
from companion.reports.record.counted import CountedMatch
from companion.reports.record.group_record import GroupRecord
from companion.reports.record.record_cache import (
    FileSummary,
    Stamp,
    cached_summaries,
    remember,
    summarise,
)
from companion.reports.record.season import EVERYTHING, Season
from companion.reports.workers import cores, in_order, new_pool
from companion.text import printable
from events.errors import StoreError
from events.store import Head, Store

Progress = Callable[[int, int], None]
# With less to replay than this, starting the workers takes longer than they save.
_BYTES_FOR_A_POOL = 4 << 20


def gather(
    paths: Sequence[Path],
    season: Season = EVERYTHING,
    progress: Progress = lambda done, total: None,
) -> GroupRecord:
    """The record of a season. It may be called in any thread.

    `progress` is told how many files have been replayed, and of how many, from 0 on. It is not
    called if none has to be. It may raise to give up, and what was replayed by then stays cached.
    """
    summaries, problems = summaries_of(paths, progress)
    copies: defaultdict[str, list[FileSummary]] = defaultdict(list)
    for summary in sorted(summaries, key=lambda s: (s.played, s.stamp.modified, s.seq)):
        copies[summary.session_id].append(summary)
    matches = [(id, match) for id, files in copies.items() for match in _merged(files)]
    record = GroupRecord(season, sorted(problems + [s.damage for s in summaries if s.damage]))
    for session_id, match in sorted(matches, key=lambda pair: (pair[1].day, pair[1].began)):
        if counted := season.part_of(match):
            record.add(session_id, counted)
    return record


def summaries_of(paths: Sequence[Path], progress: Progress) -> tuple[list[FileSummary], list[str]]:
    """What the files hold, and a message for each that cannot be read at all."""
    cache = cached_summaries()
    summaries, stale, fresh, problems = [], [], [], []
    for path in paths:
        try:
            stamp = Stamp.of(path)
        except (StoreError, OSError) as error:
            problems.append(printable(str(error)))
            continue
        if (cached := cache.get(os.fsencode(path))) and cached.stamp == stamp:
            summaries.append(cached)
        else:
            stale.append((path, stamp))
    if not stale:
        return summaries, problems
    try:
        progress(0, len(stale))
        with closing(_replayed(stale)) as outcomes:
            for done, outcome in enumerate(outcomes, 1):
                if isinstance(outcome, str):
                    problems.append(outcome)
                else:
                    fresh.append(outcome)
                progress(done, len(stale))
    finally:
        remember(fresh)
    return summaries + fresh, problems


def _replayed(files: list[tuple[Path, Stamp]]) -> Generator[FileSummary | str, None, None]:
    if cores() == 1 or len(files) == 1 or sum(s.size for _, s in files) < _BYTES_FOR_A_POOL:
        yield from map(_summary_or_problem, files)
        return
    with new_pool() as pool:
        yield from in_order(pool, _summary_or_problem, files)


def _summary_or_problem(file: tuple[Path, Stamp]) -> FileSummary | str:
    try:
        return summarise(*file)
    except CompanionError as error:
        return str(error)


def _merged(copies: Sequence[FileSummary]) -> Iterable[CountedMatch]:
    """The matches in one session's copies.

    Where they differ on a match, the last copy to have finished it holds, or else the last copy.
    """
    current = [copy for copy in copies if not any(_continues(other, copy) for other in copies)]
    matches = [match for copy in current for match in copy.matches]
    return {match.id: match for match in sorted(matches, key=lambda match: match.over)}.values()


def _continues(later: FileSummary, earlier: FileSummary) -> bool:
    """Whether `later` holds every event of `earlier` and more, as a session does its backup's."""
    if later.seq <= earlier.seq:
        return False
    try:
        return Store(Path(os.fsdecode(later.path))).has_more(Head(earlier.seq, earlier.digest))
    except StoreError:
        return False
