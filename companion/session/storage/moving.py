"""Renames and deletes sessions. Both move the file, and neither ever replaces another."""

import os
import sys
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from time import monotonic, sleep

from companion.errors import CompanionError
from companion.session import folder
from companion.session.group import cache
from companion.session.storage import inbox
from companion.session.storage.file import store_errors
from companion.text import fold
from events.errors import Unreadable
from events.files import move_new
from events.store import Store

# The endings of the files that SQLite may keep beside a database.
_SIDE_FILES = ("-journal", "-wal", "-shm")
_IN_USE_SECONDS, _RETRY_SECONDS = 2.0, 0.007


def rename(path: Path, name: str) -> Path:
    """Give the session at `path` another name, or path, and return its file."""
    target = folder.locate(name, creating=True)
    if target == path and not name.lower().endswith(".db"):
        target = path.with_stem(name)  # The same name, perhaps in other letter case.
    if str(folder.existing(path)) == str(target):
        raise CompanionError(f"The session is already called {path.stem}")
    if not _move(path, target):
        raise CompanionError(f"There is already a session {target.stem}: choose another name")
    return target


def delete(path: Path) -> Path:
    """Move the session at `path` to the folder of deleted sessions, and return its file there."""
    folder.existing(path)
    numbers = count(2)
    target = folder.deleted() / path.name
    while not _move(path, target):
        target = folder.deleted() / f"{path.stem}-{next(numbers)}.db"
    return target


def undelete(path: Path, name: str) -> Path:
    """Move a deleted session back, under that name or a numbered one, and return its file."""
    return rename(path, folder.unused_name(name))


def _move(path: Path, target: Path) -> bool:
    """Move a session's file. Returns False, with nothing moved, if `target` is taken.

    The write lock lets a save that is under way finish, and undoes one that was cut off. A program
    that is playing the session is told where to find it.
    """
    try:
        if path.is_dir():
            raise CompanionError(f"{path} is a folder, not a session")
        target.parent.mkdir(parents=True, exist_ok=True)
        inbox.send(path, inbox.Message(moving_to=os.fsencode(target)))
        with store_errors(), ExitStack() as lock:
            with suppress(Unreadable):  # A damaged file can be moved too, and nobody writes to it.
                lock.enter_context(Store(path).locked())
            if sys.platform == "win32":
                lock.close()  # Windows moves no file that is open, which is as good as the lock.
            if _is_respelling(path, target):
                path.rename(target)
            elif _is_half_moved(path, target):
                path.unlink()
            elif not _move_to_free_name(path, target):
                return False
            for ending in _SIDE_FILES:
                with suppress(FileNotFoundError):
                    move_new(Path(f"{path}{ending}"), Path(f"{target}{ending}"))
    except OSError as error:
        raise CompanionError(f"Cannot move {path} to {target}: {error.strerror}") from None
    inbox.remove_abandoned()
    cache.forget(path)
    return True


def _is_respelling(path: Path, target: Path) -> bool:
    """Whether the names differ only in case, on a disk that takes them for one."""
    return fold(str(path)) == fold(str(target)) and target.exists() and path.samefile(target)


def _is_half_moved(path: Path, target: Path) -> bool:
    """Whether a move was cut off with the file under both names."""
    if not target.exists() or path.resolve() == target.resolve():
        return False
    return path.lstat().st_nlink > 1 and os.path.samestat(path.lstat(), target.lstat())


def _move_to_free_name(path: Path, target: Path) -> bool:
    # SQLite would apply a stray journal to the file that arrives beside it.
    if any(os.path.lexists(f"{target}{ending}") for ending in _SIDE_FILES):
        return False
    deadline = monotonic() + _IN_USE_SECONDS
    while True:
        try:
            move_new(path, target)
        except FileExistsError:
            return False
        except PermissionError:
            # Windows moves no file that is open, and a program that serves it opens it often.
            if sys.platform != "win32" or monotonic() > deadline:
                raise
            sleep(_RETRY_SECONDS)
        else:
            return True
