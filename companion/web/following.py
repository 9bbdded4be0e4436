"""Keeps a page on the session that its address was made for, wherever that one's file goes."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic

from companion.session.open_session import OpenSession
from events.errors import StoreError
from events.store import Store

_SEARCH_SECONDS = 0.5


class Follower:
    """Follows another program's move to a rescue file. The session's file follows a rename."""

    def __init__(self, session: OpenSession, *, attached: bool) -> None:
        """If `attached`, the screen finds the session a file and names it."""
        self._session, self._attached = session, attached
        # The last step that was shown, and whether the file has since lost it.
        self._id, self._head, self._lost = session.id, session.history.head, False
        self._next_search = 0.0
        # While this is set, the session must not be shown or written to: it may hold another's.
        self.gone = False
        session.file.rescues = not attached

    def refresh(self) -> None:
        session = self._session
        if self._lost and not self._attached and monotonic() >= self._next_search:
            self._next_search = monotonic() + _SEARCH_SECONDS
            if rescued := next(self._rescue_files(), None):
                session.file.follow(rescued)
        session.file.refresh()
        self.gone = session.file.absent or session.id != self._id
        self._lost = self.gone or not session.history.holds(self._head)
        if not self._lost:
            self._head = session.history.head

    def _rescue_files(self) -> Iterator[Path]:
        """The files to which another program has rescued everything that was shown."""
        lost = self._session.file.path
        for path in sorted(lost.parent.glob("*-rescued*.db")):
            if path != lost and lost.stem.startswith(path.stem.rpartition("-rescued")[0]):
                with suppress(StoreError):
                    if Store(path).holds(self._head):
                        yield path
