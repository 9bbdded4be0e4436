"""The public Python interface."""

import os
from typing import Any, Literal, Self

from companion.errors import CompanionError
from companion.export.files import FORMATS
from companion.table import sessions
from companion.table.table import Table


class Session:
    """An open session, named as on the command line. Use it from one thread, and close it."""

    def __init__(self, session: str | os.PathLike[str], *, create: bool = False) -> None:
        path = sessions.locate(session, creating=create)
        self._table = Table(path, "create" if create else "refuse")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._table.close()

    @property
    def damage(self) -> str | None:
        """Why the session stops short and is read-only, or None if it is sound."""
        return self._table.damage or None

    def enter(self, line: str) -> dict[str, Any]:
        """Store one line of the table language and give the state after it, or raise `Refusal`."""
        self._table.enter(line)
        return self._table.ledger.state()

    def state(self, at: int | None = None) -> dict[str, Any]:
        """What `companion show --json` prints: the state now, or just after entry `at`."""
        self._table.refresh()
        return self._table.ledger.state(at)

    def export(self, format: Literal["md", "script", "jsonl"] = "md") -> str:
        """The text that `companion export` writes."""
        if format not in FORMATS:
            raise CompanionError(f"{format!r} is not a format: choose md, script or jsonl")
        self._table.refresh()
        return FORMATS[format].render(self._table)
