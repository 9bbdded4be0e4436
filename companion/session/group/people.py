"""The people of this session and of the latest others, for forms to offer."""

import re
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from functools import reduce
from itertools import takewhile
from pathlib import Path

from msgspec import Struct

from companion.engine.entries.new_match import rematch_terms
from companion.engine.entries.paper import OwnGames, game_called
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import MatchInfo, Snapshot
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


class GameChoice(Struct, frozen=True):
    """A game, with the options that were chosen when it was last played."""

    title: str
    spec: AnySpec
    options: dict[str, object]


def game_key(info: MatchInfo) -> str:
    """The key in `People.games` of a match's game."""
    title = info.spec.title_of(info.setup)
    return info.spec.id if title == info.spec.title else f"{info.spec.id}: {name_key(title)}"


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

    def games(self) -> dict[str, GameChoice]:
        """What can be set up, by a key: each game, and then the group's own sheets."""
        tonight = self._session.matches.set_ups() if self._session else []
        earlier = (info for night in self.earlier for info in reversed(night.set_ups))
        played: dict[str, GameChoice] = {}
        for info in (*reversed(tonight), *earlier):
            spec, setup = info.spec, info.setup
            keys = [
                o.key
                for o in spec.options
                if not o.names_player and o.key in setup.typed + setup.kept
            ]
            # A figure for each side is of use only while the same sides are seated.
            is_latest = bool(tonight) and info is tonight[-1]
            options = (
                rematch_terms(self.now)[2] if is_latest else setup.values_of(spec.options, keys)
            )
            kept = {k: options[k] for k in keys if is_latest or not isinstance(options[k], tuple)}
            played.setdefault(game_key(info), GameChoice(spec.title_of(setup), spec, kept))
        return {id: GameChoice(spec.title, spec, {}) for id, spec in CATALOG.games.items()} | played

    def own_games(self) -> list[str]:
        """The games that the group has named for itself, the latest first."""
        named = (name for one in self.snapshots for name in reversed(one.extra(OwnGames).names))
        spellings: dict[str, str] = {}
        for name in named:
            spellings.setdefault(name_key(name), name)
        return list(spellings.values())

    def lookalike_game(self, name: str) -> str | None:
        """Like `lookalike`, for the name of a game."""
        known = [*self.own_games(), *(spec.title for spec in CATALOG.games.values())]
        return None if game_called(name, CATALOG) else self._close_to(name, known, ())

    def lookalike(self, name: str, seated: Collection[str]) -> str | None:
        """If `name` is new: someone known, and not `seated`, whom it may be meant for.

        Each name is answered only once, so that nobody is asked about it twice.
        """
        return self._close_to(name, self.names.values(), seated)

    def _close_to(self, name: str, known: Collection[str], but: Collection[str]) -> str | None:
        if name_key(name) in (*self._asked, *map(name_key, known)):
            return None
        self._asked.add(name_key(name))
        others = (one for one in known if name_key(one) not in map(name_key, but))
        return next((one for one in others if _are_close(name_key(name), name_key(one))), None)


def _are_close(one: str, other: str) -> bool:
    """As Bob and Bobby, Katy and Katie, or John and Jonh. Player 1 and Player 2 are not."""
    if re.findall(r"\d", one) != re.findall(r"\d", other):
        return False
    stem = len(list(takewhile(bool, map(str.__eq__, one, other))))
    shortened = stem >= max(3, min(len(one), len(other)) - 1)
    return shortened or SequenceMatcher(None, one, other).ratio() >= _CLOSE
