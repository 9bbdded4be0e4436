"""Spreads long work over every core. No worker outlives the program, even one that is killed."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import redirect_stderr
from importlib import import_module
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import TypeVar

from companion.collector import collect_less_often
from companion.errors import CompanionError

# Windows can wait for no more.
_MOST_WORKERS = 61
_JOBS_AHEAD = 2
J = TypeVar("J")
R = TypeVar("R")


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


class _Worker(SpawnProcess):
    """A process that Ctrl+C cannot reach while Python is still loading in it."""

    def start(self) -> None:
        if sys.platform == "win32":
            return super().start()
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            super().start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


class _WorkerContext(SpawnContext):
    Process = _Worker


def new_pool(workers: int | None = None) -> ProcessPoolExecutor:
    """Workers are spawned everywhere: forking a program that has threads is not safe."""
    # The first pool starts a helper that needs the real standard error, which the screen replaces.
    with redirect_stderr(sys.__stderr__):
        return ProcessPoolExecutor(workers or cores(), _WorkerContext(), initializer=_start_worker)


def _other_cores() -> int:
    return max(1, cores() - 1)


def new_warm_pool() -> ProcessPoolExecutor:
    """A pool whose workers load the games at once. It leaves a core for the caller to `join_in`."""
    pool = new_pool(_other_cores())
    for _ in range(_other_cores()):
        pool.submit(_load_games)
    return pool


def _load_games() -> None:
    import_module("companion.games")


def _start_worker() -> None:
    collect_less_often()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The program hears Ctrl+C, and stops the pool.
    if hasattr(os, "nice"):
        os.nice(10)  # So that a key never waits for a core.
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)


def in_order(
    pool: Executor, work: Callable[[J], R], jobs: Iterable[J], *, join_in: bool = False
) -> Generator[R, None, None]:
    """The result of each job. Unlike `map`, it takes jobs only a few ahead, and can be left.

    With `join_in`, this process does a job itself whenever the pool has enough to do.
    """
    ahead = _JOBS_AHEAD * (_other_cores() if join_in else cores())
    pending: deque[Future[R]] = deque()
    try:
        for job in jobs:
            if join_in and sum(not future.done() for future in pending) >= ahead:
                pending.append(Future())
                pending[-1].set_result(work(job))
            else:
                pending.append(pool.submit(work, job))
            while pending and (pending[0].done() or (not join_in and len(pending) > ahead)):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise CompanionError("One of the processes that share this work has been stopped") from None
    finally:
        for future in pending:
            future.cancel()
