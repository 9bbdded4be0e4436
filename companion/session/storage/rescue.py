"""Finds a session's file once it has been moved, or a new one if it was lost."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion.session import folder
from companion.session.folder import LONGEST_SESSION_NAME
from events.envelope import Record
from events.errors import Diverged, Overtaken, StoreError
from events.store import Head, Store


def moved_file(lost: Store, head: Head, named: Sequence[Path]) -> Store | None:
    """The very file that `lost` was, wherever it now is, and never a mere copy.

    `named` are the paths that the program which moved it has given.
    """
    places = {lost.path.parent, folder.home().absolute(), folder.deleted()}
    for path in (*named, *(path for place in places for path in folder.recent(place))):
        with suppress(OSError, StoreError):
            is_same = path in named or os.path.samestat(path.stat(), lost.status)
            if is_same and path != lost.path and (store := Store(path)).holds(head):
                return store
    return None


def rescue(lost: Store, head: Head, records: Sequence[Record]) -> tuple[Store, list[Path]]:
    """Save the whole log, `records`, in a file beside `lost` that holds at least up to `head`.

    Programs that were playing together all go on in the file that the first of them made.
    Also returns any earlier rescue files of this session that hold different events.
    """
    with suppress(OSError):  # Creating the file will say why.
        lost.path.parent.mkdir(parents=True, exist_ok=True)
    numbers, forks = count(1), list[Path]()
    while True:
        number = next(numbers)
        ending = "-rescued" if number == 1 else f"-rescued-{number}"
        stem = lost.path.stem[: LONGEST_SESSION_NAME - len(ending)]
        path = lost.path.with_name(f"{stem}{ending}.db")
        if not os.path.lexists(path):
            with suppress(Overtaken):
                Store.create(path, lost.session_id, records, lost.status.st_mode & 0o777)
                return Store(path), forks
        try:
            store = Store(path)
        except Diverged:
            continue
        except StoreError:
            # Skipping a file that is only locked would leave the programs in different files.
            if os.access(path, os.R_OK | os.W_OK):
                raise
            continue
        if store.session_id == lost.session_id:
            _top_up(store, records)
            if store.holds(head):
                return store, forks
            forks.append(path)


def _top_up(store: Store, records: Sequence[Record]) -> None:
    """If the file has only the start of `records`, add the rest."""
    while True:
        end = store.head()
        if end.seq >= len(records) or (end.seq and Head.of(records[end.seq - 1]) != end):
            return
        with suppress(Overtaken):
            store.append(end, records[end.seq :])
            return
