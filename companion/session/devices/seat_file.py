"""The file beside the sessions in which the server and the screen keep seats and arrivals."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from sqlite_utils import Database

from companion.errors import CompanionError
from companion.session import folder
from events.store import transaction


class SeatFile:
    def __init__(self) -> None:
        self._path = folder.home() / "seats.sqlite"

    def exists(self) -> bool:
        return self._path.exists()

    def admitted(self, session_id: str) -> list[str]:
        """The names under which people have been let in to that session."""
        if self.exists():
            with suppress(CompanionError), self.opened("BEGIN") as db:
                where = "session = ? AND state = 'admitted'"
                return [row["name"] for row in db.table("arrivals").rows_where(where, [session_id])]
        return []

    @contextmanager
    def opened(self, begin: str = "BEGIN IMMEDIATE", *, durable: bool = True) -> Iterator[Database]:
        """One transaction. With a `begin` of plain BEGIN, it is for reading."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=2, isolation_level=None)) as file:
                db = Database(file, execute_plugins=False)
                if not durable:
                    db.execute("PRAGMA synchronous = OFF")
                with transaction(db, begin):
                    yield db
        except (sqlite3.Error, OSError) as error:
            raise CompanionError(f"Cannot keep the seats in {self._path}: {error}") from None
