"""Remembers each export by a checksum, to tell later whether anyone has changed the file."""

import logging
from hashlib import file_digest
from pathlib import Path

from companion.session import folder
from companion.session.open_session import OpenSession

# In the data folder. A line has a file's checksum, its format, and the session's last digest.
FILE_NAME = ".exports"
logger = logging.getLogger(__name__)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def remember(path: Path, session: OpenSession, format: str) -> None:
    """If it cannot be noted, the file is later treated as somebody else's, and so is kept."""
    try:
        folder.home().mkdir(parents=True, exist_ok=True)
        with (folder.home() / FILE_NAME).open("a", encoding="utf-8") as notes:
            notes.write(f"{_checksum(path)} {format} {session.history.digest}\n")
    except OSError as error:
        logger.info("The export was not noted: %s", error)


def is_untouched(path: Path, session: OpenSession, format: str) -> bool:
    """Whether `path` is, byte for byte, such an export of this session now or at an earlier step.

    The export of a copy that has gone further, or another way, is not.
    """
    try:
        lines = (folder.home() / FILE_NAME).read_text("utf-8", "replace").splitlines()
    except OSError:
        return False
    start = f"{_checksum(path)} {format} "
    digests = {line.removeprefix(start) for line in lines if line.startswith(start)}
    if not digests or session.id in digests:
        return bool(digests)
    return any(record.digest in digests for record in session.file.records())
