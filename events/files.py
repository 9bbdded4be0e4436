"""Puts a file in place whole, durably, and never over another."""

import os
import sys
from contextlib import suppress
from errno import EXDEV
from pathlib import Path
from shutil import copyfileobj, copystat


def draft_beside(path: Path) -> Path:
    """An unused hidden name in the folder of `path`, for a file that is still being written."""
    return path.with_name(f".{os.urandom(6).hex()}.draft")


def sync_folder(path: Path) -> None:
    """Flush the folder's list of names to disk."""
    with suppress(OSError):  # Windows cannot open a folder, and does not need to.
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def move_new(source: Path, target: Path) -> None:
    """Move a file, or raise `FileExistsError`. A kill leaves it whole, under one name or both."""
    try:
        _rename_new(source, target)
    except OSError as error:
        if error.errno != EXDEV:
            raise
        _move_to_another_disk(source, target)
    sync_folder(target.parent)


def _rename_new(source: Path, target: Path) -> None:
    if sys.platform == "win32":
        source.rename(target)  # Only there does a rename refuse a name that is taken.
        return
    try:
        os.link(source, target)
    except OSError:
        if os.path.lexists(target):
            raise FileExistsError(target) from None
        source.rename(target)  # FAT and some network drives have no hard links.
    else:
        _drop_old_name(source, target)


def _drop_old_name(source: Path, target: Path) -> None:
    try:
        source.unlink(missing_ok=True)
    except OSError:
        target.unlink()
        raise


def _move_to_another_disk(source: Path, target: Path) -> None:
    draft = draft_beside(target)
    try:
        # Closing the source drops this process's POSIX locks on it, so it is closed last.
        with source.open("rb") as original:
            with draft.open("wb") as copy:
                copyfileobj(original, copy)
                copy.flush()
                os.fsync(copy.fileno())
            copystat(source, draft)
            move_new(draft, target)
            if sys.platform == "win32":
                original.close()  # Windows deletes no file that is open.
            _drop_old_name(source, target)
    finally:
        draft.unlink(missing_ok=True)
