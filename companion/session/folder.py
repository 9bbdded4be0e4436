"""Where sessions live, and what they may be called."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from companion.engine.parsing.dates import tonight
from companion.engine.parsing.words import QUOTES
from companion.errors import CompanionError
from companion.text import UNPRINTABLE, clip, fold, listed

LONGEST_SESSION_NAME = 60
# What Windows forbids is refused everywhere, so that a session can be copied anywhere.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def home() -> Path:
    """The data folder."""
    if chosen := os.environ.get("COMPANION_HOME"):
        return Path(chosen).expanduser()
    # Python from the Microsoft Store is redirected to a private folder, which this reveals.
    return Path(os.path.realpath(user_data_path("companion", appauthor=False)))


def deleted() -> Path:
    """The folder that deleted sessions are moved to."""
    return home().absolute() / "deleted"


def is_name(text: str) -> bool:
    """Whether `text` may be a session's name."""
    fits = 0 < len(text) <= LONGEST_SESSION_NAME
    return fits and not (_FORBIDDEN.search(text) or UNPRINTABLE.search(text))


def locate(session: str | os.PathLike[str], *, creating: bool = False) -> Path:
    """The file that a session's name, or a path ending in `.db`, stands for.

    A name finds its session in any letter case, on every system.
    """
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
    if not is_name(name):
        raise CompanionError(
            f'“{clip(name)}” cannot name a session: avoid / \\ < > : " | ? *, a dot or space at '
            "either end, and device names such as CON. A path must end in .db. "
            "In a session, title TEXT gives the night any title"
        )
    folder = home().absolute()
    if creating:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CompanionError(f"Cannot create the folder {folder}: {error.strerror}") from None
    path = folder / f"{name}.db"
    if os.path.lexists(path):
        return path
    alike = sorted(other for other in recent() if fold(other.stem) == fold(name))
    if len(alike) > 1:
        raise CompanionError(f"“{name}” could be {listed([one.stem for one in alike], 'or')}")
    return alike[0] if alike else path


def existing(path: Path) -> Path:
    """`path`, or an error that says that there is no such session."""
    if not os.path.lexists(path):
        raise CompanionError(f"There is no session {path.stem}: {path} does not exist")
    return path


def recent(place: Path | None = None) -> list[Path]:
    """The session files in a folder, by default the data folder, the last written first."""
    played = {}
    with suppress(OSError):
        # No name begins with a dot, but macOS leaves a ._NAME beside each file on some disks.
        for path in (place or home()).absolute().glob("[!.]*.db"):
            with suppress(OSError):
                played[path] = path.stat().st_mtime
    return sorted(played, key=lambda path: (-played[path], path))


def with_recent(*own: Path) -> list[Path]:
    """Those files, which may be kept elsewhere, and then the folder's other sessions."""
    return list(dict.fromkeys([*own, *recent()]))


def names_in_use() -> set[str]:
    """Each session's name, folded."""
    return {fold(path.stem) for path in recent()}


def unused_name(like: str = "", in_use: Collection[str] | None = None) -> str:
    """A name for a new session: `like`, made fit for a file, or the date. Numbered if taken."""
    in_use = names_in_use() if in_use is None else in_use
    plain = " ".join(_FORBIDDEN.sub(" ", like).split())[: LONGEST_SESSION_NAME - 10].strip(". ")
    usable = [name for name in (like, plain) if is_name(name) and not name.lower().endswith(".db")]
    name, stem = (usable[0], usable[-1]) if usable else [tonight().isoformat()] * 2
    number = 1
    while fold(name) in in_use:
        number += 1
        name = f"{stem}-{number}"
    return name


def typed_path(typed: str) -> str:
    """A path as it is typed, or as a terminal writes a file that is dragged onto it."""
    if typed.startswith(("'", "‘")) and typed.endswith(("'", "’")):
        typed = typed[1:-1].replace("'\\''", "'")
    elif typed.startswith(tuple(QUOTES)) or os.sep == "\\":
        typed = typed.strip(QUOTES)
    else:
        typed = re.sub(r"\\(\W)", r"\1", typed)
    return os.path.expanduser(typed)  # noqa: PTH111 (never raises)
