"""Finds a new file for a session whose own has been replaced or deleted."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count, dropwhile
from pathlib import Path
from typing import NamedTuple

from companion.session.folder import LONGEST_SESSION_NAME
from events.envelope import Record
from events.errors import Diverged, Overtaken, StoreError
from events.store import Head, Store


class Rescued(NamedTuple):
    store: Store
    # Earlier rescues of the same session, whose events have gone another way.
    forks: list[Path]


def rescue(
    lost: Path, session_id: str, head: Head, records: Callable[[], Iterable[Record]]
) -> Rescued:
    """A file beside `lost` that holds the log up to `head`, and as much more of `records` as fits.

    Programs that were playing together meet again in the file that the first of them made.
    """
    with suppress(OSError):  # Creating the file will say why.
        lost.parent.mkdir(parents=True, exist_ok=True)
    numbers, forks = count(1), list[Path]()
    while True:
        number = next(numbers)
        ending = "-rescued" if number == 1 else f"-rescued-{number}"
        path = lost.with_name(f"{lost.stem[: LONGEST_SESSION_NAME - len(ending)]}{ending}.db")
        if not os.path.lexists(path):
            with suppress(Overtaken):
                Store.create(path, session_id, records())
                return Rescued(Store(path), forks)
        try:
            store = Store(path)
        except Diverged:
            continue
        except StoreError:
            # Going round a file that is only locked would part the programs.
            if os.access(path, os.R_OK | os.W_OK):
                raise
            continue
        if store.session_id == session_id:
            _top_up(store, records)
            if store.holds(head):
                return Rescued(store, forks)
            forks.append(path)


def _top_up(store: Store, records: Callable[[], Iterable[Record]]) -> None:
    """If the file has only the start of `records`, add the rest."""
    while True:
        end = store.head()
        rest = list(dropwhile(lambda record: record.seq < end.seq, records()))  # noqa: B023
        if end.seq and (not rest or Head.of(rest.pop(0)) != end):
            return
        with suppress(Overtaken):
            if rest:
                store.append(end, rest)
            return
