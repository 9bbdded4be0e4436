"""Keeps a page on the session that its address was made for, wherever that one's file goes."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic

from companion.session import folder
from companion.session.open_session import OpenSession
from events.errors import StoreError
from events.store import Store

_SEARCH_SECONDS = 0.5


class Follower:
    """Follows a rename, or another program's move to a rescue file, but never a mere copy."""

    def __init__(self, session: OpenSession, *, attached: bool) -> None:
        """If `attached`, the screen finds the session a file and names it."""
        self._session, self._attached = session, attached
        self._id, self._head = session.id, session.history.head
        self._path, self._file = session.file.path, _identity(session.file.path)
        # The path that it was renamed from, where a program that was playing may yet rescue it.
        self._former: Path | None = None
        self._next_search = 0.0
        # While this is set, the session must not be shown or written to: it may hold another's.
        self.gone = False
        session.file.rescues = False  # Only once a search has found nothing.

    def refresh(self) -> None:
        session = self._session
        displaced = session.file.unsaved or _identity(session.file.path) != self._file
        search_due = monotonic() >= self._next_search
        if search_due if self.gone else displaced or (self._former and search_due):
            self._search()
        if not self.gone:
            session.file.refresh()
            session.file.rescues = False
            self.gone = session.id != self._id
        if not self.gone:
            self._head = session.history.head
            if session.file.path != self._path:
                self._path, self._file = session.file.path, _identity(session.file.path)

    def _search(self) -> None:
        session = self._session
        self._next_search = monotonic() + _SEARCH_SECONDS
        in_place = self._holds_session(session.file.path)
        renamed = None if in_place else self._moved_to(session.file.path.parent, folder.home())
        deleted = None if in_place else self._moved_to(folder.deleted())
        lost = (not in_place or session.file.unsaved) and not (renamed or deleted)
        if self._attached:
            self.gone = not (in_place or session.file.playing)
        elif session.file.playing and lost:
            session.file.rescues, self.gone = True, False
        elif rescued := next(self._rescue_files(), None):
            session.file.follow(rescued)
            self._former, self.gone = None, False
        elif renamed:
            self._former, self.gone = session.file.path, False
            session.file.follow(renamed)
        else:
            self.gone = not in_place
        if in_place:
            self._file = _identity(session.file.path)

    def _rescue_files(self) -> Iterator[Path]:
        """The files to which another program has rescued everything that was shown."""
        lost = self._former or self._session.file.path
        for path in sorted(lost.parent.glob("*-rescued*.db")):
            named_after = lost.stem.startswith(path.stem.rpartition("-rescued")[0])
            if named_after and path not in (lost, self._session.file.path):
                with suppress(StoreError):
                    Store(path).has_more(self._head)
                    yield path

    def _moved_to(self, *folders: Path) -> Path | None:
        paths = (path for place in folders for path in place.absolute().glob("*.db"))
        same = (path for path in paths if _identity(path) == self._file)
        return next(filter(self._holds_session, same), None)

    def _holds_session(self, path: Path) -> bool:
        try:
            return Store(path).session_id == self._id
        except StoreError:
            return False


def _identity(path: Path) -> tuple[int, int] | None:
    """What stays the same when a file is renamed, or None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
