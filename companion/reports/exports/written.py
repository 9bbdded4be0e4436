"""Writes a file whole or not at all, and remembers it, to tell later whether it has changed."""

import logging
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from typing import IO

from companion.errors import CompanionError
from companion.session import folder
from events.files import draft_beside

# In the data folder. A line has a file's checksum, its kind, and a version such as a digest.
FILE_NAME = ".exports"
# What Windows answers when a file that is open elsewhere is to be replaced.
_IN_USE = (5, 32)
logger = logging.getLogger(__name__)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _remember(path: Path, kind: str, version: str) -> None:
    """If it cannot be noted, the file is later treated as somebody else's, and so is kept."""
    try:
        folder.home().mkdir(parents=True, exist_ok=True)
        with (folder.home() / FILE_NAME).open("a", encoding="utf-8") as notes:
            notes.write(f"{_checksum(path)} {kind} {version}\n")
    except OSError as error:
        logger.info("The export was not noted: %s", error)


def versions_of(path: Path, kind: str) -> set[str]:
    """Each version of that kind of file that was written just as `path` now is, byte for byte."""
    try:
        lines = (folder.home() / FILE_NAME).read_text("utf-8", "replace").splitlines()
    except OSError:
        return set()
    start = f"{_checksum(path)} {kind} "
    return {line.removeprefix(start) for line in lines if line.startswith(start)}


def is_empty(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def write_whole(
    path: Path,
    write: Callable[[IO[bytes]], object],
    *,
    kind: str,
    version: str,
    may_replace: Callable[[Path], bool],
) -> Path:
    """Write the file, and give its full path. `may_replace` is asked about one that is there."""
    try:
        if path.exists() and not path.is_file():
            raise CompanionError(f"Cannot export to {path}: it is not a file")
        path = Path(os.path.realpath(path))
        if path.suffix.lower() == ".db":
            raise CompanionError(f"Cannot export to {path}: that is a session's file name")
        if not is_empty(path) and not may_replace(path):
            raise CompanionError(
                f"{path} has been edited or holds something else, so it was not overwritten: "
                "give another path, or --force"
            )
        _replace(path, write, kind, version)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        if getattr(error, "winerror", None) in _IN_USE and path.is_file():
            cause = "it is open in another program, or read-only. Close it, and export again"
        raise CompanionError(f"Cannot export to {path}: {cause}") from None
    return path


def _replace(path: Path, write: Callable[[IO[bytes]], object], kind: str, version: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_beside(path)
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # A file that was made private stays so.
                shutil.copymode(path, draft)
            write(file)
            file.flush()
            os.fsync(file.fileno())
        _remember(draft, kind, version)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
