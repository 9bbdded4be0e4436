"""Finds a new file for a session whose own has been replaced or deleted."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.session.folder import LONGEST_SESSION_NAME
from companion.session.history import SessionHistory
from events.errors import Overtaken, StoreError
from events.store import Store


def rescue(history: SessionHistory, lost: Path) -> Store:
    """A file beside `lost` that holds all of `history`.

    Programs that were playing together meet again in the file that the first of them made.
    """
    with suppress(OSError):  # Creating the file will say why.
        lost.parent.mkdir(parents=True, exist_ok=True)
    numbers = count(1)
    while True:
        number = next(numbers)
        ending = "-rescued" if number == 1 else f"-rescued-{number}"
        path = lost.with_name(f"{lost.stem[: LONGEST_SESSION_NAME - len(ending)]}{ending}.db")
        if not os.path.lexists(path):
            with suppress(Overtaken):
                Store.create(path, history.session_id, history.records)
                return Store(path)
        with suppress(StoreError):
            store = Store(path)
            store.has_more(history.head)
            return store
