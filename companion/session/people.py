"""The people of this session and of the latest others, for forms to offer."""

from collections.abc import Iterator
from pathlib import Path

from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import AnySpec
from companion.games import CATALOG
from companion.session import folder
from companion.session.open_session import OpenSession
from companion.session.overview import overview
from companion.text import fold

_SESSIONS_CONSULTED = 6

# How each of the latest sessions ended, the latest first.
EarlierNights = list[Snapshot]


def earlier_nights(own: Path | None) -> EarlierNights:
    lasts = (overview(path).last for path in folder.recent()[:_SESSIONS_CONSULTED] if path != own)
    return list(filter(None, lasts))


class People:
    """The players of the open session, if there is one, and then of the latest others."""

    def __init__(
        self, session: OpenSession | None = None, earlier: EarlierNights | None = None
    ) -> None:
        self._session = session
        if earlier is None:
            earlier = earlier_nights(session.file.path if session else None)
        self._earlier = earlier
        self._look(session.table.snapshot() if session else Snapshot(CATALOG))

    def _look(self, now: Snapshot) -> None:
        # What a form builds its commands on.
        self.now = now
        self.snapshots = [now, *self._earlier]
        # By folded name.
        self.names: dict[str, str] = {}
        for snapshot in self.snapshots:
            for name in snapshot.roster.names().values():
                self.names.setdefault(fold(name), name)

    def refresh(self) -> bool:
        """Take in what phones have entered, such as a character. True if there is anything."""
        if session := self._session:
            session.file.poll()
            if session.table.snapshot() is not self.now:
                self._look(session.table.snapshot())
                return True
        return False

    def last_options(self, spec: AnySpec) -> dict[str, object]:
        """The options chosen when the game was last played, but for any that name a player."""
        for snapshot in self._matches():
            if snapshot.info and snapshot.info.spec is spec:
                setup = snapshot.info.setup
                chosen = setup.values_of(spec.options, setup.typed + setup.kept)
                return {o.key: chosen[o.key] for o in spec.options if o.values and o.key in chosen}
        return {}

    def _matches(self) -> Iterator[Snapshot]:
        """Each match of the open session, the latest first, and then the last of each other."""
        yield self.now
        if session := self._session:
            yield from map(session.table.snapshot, reversed(session.matches.starts()[:-1]))
        yield from self.snapshots[1:]
