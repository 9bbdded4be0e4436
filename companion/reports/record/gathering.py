"""Gathers a group's record from its session files, counting each match once."""

from collections import Counter
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from companion.errors import CompanionError
from companion.reports.record.counted import CountedMatch, CountedPayment, FileSummary, summarise
from companion.reports.record.group_record import GroupRecord
from companion.reports.record.season import EVERYTHING, Season, own_games
from companion.reports.workers import cores, in_order, new_pool
from companion.session import folder
from companion.session.group.cache import Cache
from companion.session.group.copies import Copies
from companion.session.open_session import OpenSession
from companion.text import name_key

Progress = Callable[[int, int], None]
# With less to replay than this, starting the workers takes longer than they save.
_BYTES_FOR_A_POOL = 4 << 20


def gather(
    paths: Sequence[Path],
    season: Season = EVERYTHING,
    progress: Progress = lambda done, total: None,
    *,
    pooled: bool = True,
) -> GroupRecord:
    """The record of a season. It may be called in any thread, and starts processes if `pooled`.

    `progress` is told how many files have been replayed, and of how many, from 0 on. It is not
    called if none has to be. It may raise to give up, and what was replayed by then stays cached.
    """
    summaries, problems = summaries_of(paths, progress, pooled=pooled)
    copies = Copies(_having_copies(summaries))
    counted = [
        (summary.session_id, one)
        for path, summary in summaries.items()
        for one in (*summary.matches, *summary.payments)
        if copies.counts(path, one.id)
    ]
    counted.sort(key=lambda pair: (pair[1].day, pair[1].at))
    games = own_games(one for _, one in counted if isinstance(one, CountedMatch))
    problems += [summary.damage for summary in summaries.values() if summary.damage]
    record = GroupRecord(season.knowing(games), games, sorted(problems), copies.conflicts)
    for session_id, one in counted:
        if isinstance(one, CountedMatch):
            record.add(session_id, one)
        elif isinstance(one, CountedPayment):
            record.add_payment(one)
    return record


def owed(session: OpenSession, payer: str, payee: str) -> int:
    """What the tab of all nights has one person pay another."""
    paths = folder.with_recent(session.file.path)
    pair = name_key(payer), name_key(payee)
    debts = gather(paths, pooled=False).debts
    return sum(one.chips for one in debts if (name_key(one.payer), name_key(one.payee)) == pair)


def _having_copies(summaries: Mapping[Path, FileSummary]) -> list[Path]:
    files = Counter(summary.session_id for summary in summaries.values())
    return [path for path, summary in summaries.items() if files[summary.session_id] > 1]


def summaries_of(
    paths: Sequence[Path], progress: Progress, *, pooled: bool = True
) -> tuple[dict[Path, FileSummary], list[str]]:
    """What the files hold, oldest first, and a message for each that cannot be read at all."""
    cache = Cache(FileSummary)
    known, fresh, problems = cache.look_up(paths), {}, []
    stale = [path for path in paths if path not in known]
    try:
        with closing(_replayed(stale, pooled)) as outcomes:
            for done, path in enumerate(stale):
                progress(done, len(stale))
                if isinstance(outcome := next(outcomes), str):
                    problems.append(outcome)
                else:
                    fresh[path] = outcome
        if stale:
            progress(len(stale), len(stale))
    finally:
        cache.remember(fresh)
    known |= fresh
    return {path: known[path] for path in reversed(paths) if path in known}, problems


def _replayed(paths: list[Path], pooled: bool) -> Generator[FileSummary | str, None, None]:
    size = sum(path.stat().st_size for path in paths if path.exists())
    if not pooled or cores() == 1 or len(paths) == 1 or size < _BYTES_FOR_A_POOL:
        yield from map(_summary_or_problem, paths)
        return
    with new_pool() as pool:
        yield from in_order(pool, _summary_or_problem, paths)


def _summary_or_problem(path: Path) -> FileSummary | str:
    try:
        return summarise(path)
    except CompanionError as error:
        return str(error)
