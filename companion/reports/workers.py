"""Spreads long work over every core. No worker outlives the program, even one that is killed."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr

# Windows can wait for no more.
_MOST_WORKERS = 61


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def new_pool(workers: int | None = None) -> ProcessPoolExecutor:
    """Workers are spawned everywhere: forking a program that has threads is not safe."""
    context = multiprocessing.get_context("spawn")
    # The first pool starts a helper that needs the real standard error, which the screen replaces.
    with redirect_stderr(sys.__stderr__):
        return ProcessPoolExecutor(workers or cores(), context, initializer=_start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The program hears Ctrl+C, and stops the pool.
    if hasattr(os, "nice"):
        os.nice(10)  # So that a key never waits for a core.
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(1)
