"""Where sessions live, and what they may be called."""

import os
import re
from contextlib import suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.text import UNPRINTABLE, clip

LONGEST_SESSION_NAME = 60
# What Windows forbids is refused everywhere, so that a session can be copied anywhere.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def home() -> Path:
    if chosen := os.environ.get("COMPANION_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("companion", appauthor=False)


def locate(session: str | os.PathLike[str], *, creating: bool = False) -> Path:
    """The file that a session's name, or a path ending in `.db`, stands for."""
    name = os.fspath(session)
    try:
        os.fsencode(name)
    except UnicodeError:
        raise CompanionError(f"This system's file names cannot spell “{clip(name)}”") from None
    if name.lower().endswith(".db") and "\0" not in name:
        path = Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 (never raises)
        if creating and not os.path.isdir(path.parent):  # noqa: PTH112 (never raises)
            raise CompanionError(f"Cannot create {path}: the folder {path.parent} does not exist")
        return path
    if not 0 < len(name) <= LONGEST_SESSION_NAME:
        raise CompanionError(f"A session's name takes 1 to {LONGEST_SESSION_NAME} characters")
    if _FORBIDDEN.search(name) or UNPRINTABLE.search(name):
        raise CompanionError(
            f'“{clip(name)}” cannot name a session: avoid / \\ < > : " | ? *, a dot or space at '
            "either end, and device names such as CON. A path must end in .db"
        )
    folder = home().absolute()
    if creating:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CompanionError(f"Cannot create the folder {folder}: {error.strerror}") from None
    return folder / f"{name}.db"


def existing(path: Path) -> Path:
    if not os.path.lexists(path):
        raise CompanionError(f"There is no session {path.stem}: {path} does not exist")
    return path


def recent() -> list[Path]:
    """The session files in the data folder, the last played first."""
    played = {}
    with suppress(OSError):
        for path in home().absolute().glob("*.db"):
            with suppress(OSError):
                played[path] = path.stat().st_mtime
    return sorted(played, key=lambda path: (-played[path], path))


def unused_name() -> str:
    """A name for a new session: today's date, with a number if that is taken."""
    from datetime import date

    name = today = date.today().isoformat()
    number = 1
    while locate(name).exists():
        number += 1
        name = f"{today}-{number}"
    return name
