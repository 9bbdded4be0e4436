"""The people of this session and of the latest others, for forms to offer."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from functools import reduce
from itertools import takewhile
from pathlib import Path

from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import AnySpec
from companion.games import CATALOG
from companion.session.group.nights import latest_first
from companion.session.group.overview import Overview, overview
from companion.session.open_session import OpenSession
from companion.text import name_key

_SESSIONS_CONSULTED = 6
_CLOSE = 0.75

# The latest sessions that can be opened, the latest first.
EarlierNights = list[Overview]


def earlier_nights(own: Path | None) -> EarlierNights:
    paths = [path for path in latest_first() if path != own][:_SESSIONS_CONSULTED]
    return [night for night in map(overview, paths) if night.last]


class People:
    """The players of the open session, if there is one, and then of the latest others."""

    def __init__(
        self,
        session: OpenSession | None = None,
        earlier: EarlierNights | None = None,
        opening: Sequence[Entry] = (),
    ) -> None:
        """A session that is still to be made will begin with the entries of `opening`."""
        self._session, self.opening = session, opening
        if earlier is None:
            earlier = earlier_nights(session.file.path if session else None)
        self.earlier = earlier
        # The new names that have been asked about.
        self._asked: set[str] = set()
        if session:
            self._look(session.table.snapshot())
        else:
            self._look(reduce(Snapshot.after, opening, Snapshot(CATALOG)))

    def _look(self, now: Snapshot) -> None:
        # What a form builds its commands on.
        self.now = now
        self.snapshots = [now, *(night.last for night in self.earlier if night.last)]
        # By `name_key`.
        self.names: dict[str, str] = {}
        for snapshot in self.snapshots:
            for name in snapshot.roster.names().values():
                self.names.setdefault(name_key(name), name)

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
        tonight = self._session.matches.set_ups() if self._session else []
        for set_ups in (tonight, *(night.set_ups for night in self.earlier)):
            for setup in (info.setup for info in reversed(set_ups) if info.spec is spec):
                chosen = setup.values_of(spec.options, setup.typed + setup.kept)
                return {o.key: chosen[o.key] for o in spec.options if o.values and o.key in chosen}
        return {}

    def lookalike(self, name: str, seated: Collection[str]) -> str | None:
        """If `name` is new: someone known, and not `seated`, whom it may be meant for.

        Each name is answered only once, so that nobody is asked about it twice.
        """
        if name_key(name) in (*self._asked, *map(name_key, self.names.values())):
            return None
        self._asked.add(name_key(name))
        absent = (k for k in self.names.values() if name_key(k) not in map(name_key, seated))
        return next(
            (known for known in absent if _are_close(name_key(name), name_key(known))), None
        )


def _are_close(one: str, other: str) -> bool:
    """As Bob and Bobby, Katy and Katie, or John and Jonh. Player 1 and Player 2 are not."""
    if re.findall(r"\d", one) != re.findall(r"\d", other):
        return False
    stem = len(list(takewhile(bool, map(str.__eq__, one, other))))
    shortened = stem >= max(3, min(len(one), len(other)) - 1)
    return shortened or SequenceMatcher(None, one, other).ratio() >= _CLOSE
