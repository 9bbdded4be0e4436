"""Runs a balance in other processes, so that typing never waits for it."""

from concurrent.futures import CancelledError, ProcessPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any

from textual.message import Message
from textual.screen import Screen
from textual.worker import get_current_worker

from companion.engine.display.document import Block, Paragraph
from companion.errors import CompanionError
from companion.reports.odds.balance import Balance
from companion.reports.workers import new_pool


class Balancer:
    """Its screen must `close` it."""

    class Updated(Message):
        """The figures of the balance that is being followed, as they now stand."""

        def __init__(self, balance: Balance, summary: str, page: list[Block]) -> None:
            super().__init__()
            self.balance, self.summary, self.page = balance, summary, page

    def __init__(self, screen: Screen[Any]) -> None:
        self._screen = screen
        self._pool: ProcessPoolExecutor | None = None
        self.balance: Balance | None = None

    def follow(self, balance: Balance | None, *, head_start: bool = False) -> None:
        """Work `balance` out instead, or stop."""
        self.balance = balance
        self._screen.workers.cancel_group(self._screen, "balance")
        if balance:
            self._pool = self._pool or new_pool()
            work = partial(self._work, balance, self._pool, head_start)
            self._screen.run_worker(work, group="balance", thread=True)

    def _work(self, balance: Balance, pool: ProcessPoolExecutor, head_start: bool) -> None:
        """Only this thread reads the balance while it runs."""
        worker = get_current_worker()
        try:
            with closing(balance.run(pool, head_start=head_start)) as steps:
                for _ in steps:
                    if worker.is_cancelled:
                        return
                    if balance.duels:
                        self._tell(balance, balance.summary(), balance.page())
            self._tell(balance, balance.summary(), balance.page())
        except (CompanionError, OSError) as error:
            self._tell(balance, str(error), [Paragraph(f"✗ {error}")])
        except (CancelledError, RuntimeError):
            if self._pool is pool:  # Otherwise it is only that the pool has been closed.
                raise

    def _tell(self, balance: Balance, summary: str, page: list[Block]) -> None:
        self._screen.post_message(self.Updated(balance, summary, page))

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)
