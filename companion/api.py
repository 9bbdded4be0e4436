"""The public Python interface."""

import os
from pathlib import Path
from typing import Any, Self

from companion.errors import CompanionError
from companion.reports.exports.files import FORMATS
from companion.session import folder
from companion.session.open_session import OpenSession
from companion.text import listed


class Session:
    """An open session, named as on the command line. Use it from one thread, and close it."""

    def __init__(self, session: str | os.PathLike[str], *, create: bool = False) -> None:
        path = folder.locate(session, creating=create)
        self._session = OpenSession(path, "create" if create else "refuse")
        self._session.file.listen()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """After this, every other method raises `CompanionError`."""
        self._session.close()

    @property
    def damage(self) -> str | None:
        """Why the session stops short and is read-only, or None if it is sound."""
        return self._session.file.damage or None

    @property
    def path(self) -> Path:
        """The file that the session is kept in now."""
        return self._session.file.path

    @property
    def moved(self) -> str | None:
        """What to tell the user if the file was replaced or deleted, and play is in a new one."""
        return self._session.file.moved or None

    def enter(self, line: str) -> dict[str, Any]:
        """Store one line of the table language and give the state after it, or raise `Refusal`."""
        self._session.enter(line)
        return self._session.state() | self._session.file.take_json_news()

    def state(self, at: int | None = None) -> dict[str, Any]:
        """What `companion show --json` prints: the state now, or just after entry `at`."""
        self._session.file.refresh()
        return self._session.state(at)

    def export(self, format: str = "md") -> str:
        """The text that `companion export` writes."""
        if format not in FORMATS:
            raise CompanionError(f"{format!r} is not a format: choose {listed(FORMATS, 'or')}")
        self._session.file.refresh()
        return FORMATS[format].render(self._session)
