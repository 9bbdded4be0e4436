"""Puts sessions in the order that their nights were played, without replaying any."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from pathlib import Path

import msgspec
from msgspec import Struct

from companion.engine.entries.remarks import Dated
from companion.engine.parsing.dates import night_of
from companion.session import folder
from companion.session.history import SessionHistory
from companion.text import printable
from events.errors import BadEvent, StoreError
from events.store import Store

# In the data folder. It can be deleted at any time.
CACHE_NAME = ".nights-cache"
# A note or a rename that is added later does not make a night any more recent.
_PLAY = ("answers", "new")


class Played(Struct, frozen=True):
    """When a night was played: its last roll, and the day that `date` has given it, if any."""

    last_roll: datetime
    given_day: date | None = None

    @property
    def day(self) -> date:
        return self.given_day or night_of(self.last_roll)

    @property
    def moment(self) -> datetime:
        """Noon stands for the time of a night that was typed in later."""
        if self.given_day:
            return datetime.combine(self.given_day, time(12), UTC)
        return self.last_roll

    @property
    def text(self) -> str:
        """With the time, unless the night was typed in later."""
        return str(self.given_day or f"{self.day} {self.last_roll.astimezone():%H:%M}")


class _Known(Struct, frozen=True):
    """What was read from a file when it had that size and time."""

    size: int
    modified: int
    played: Played


def when_played(path: Path) -> Played:
    """A session that is empty or cannot be read goes by its file's time."""
    with suppress(StoreError, BadEvent, ValueError):
        store = Store(path)
        last_roll = datetime.fromisoformat(store.last_time(_PLAY)).astimezone(UTC)
        return Played(last_roll, _given_day(store) if store.may_hold("date") else None)
    with suppress(OSError):
        return Played(datetime.fromtimestamp(path.stat().st_mtime, UTC).replace(microsecond=0))
    return Played(datetime.fromtimestamp(0, UTC))


def _given_day(store: Store) -> date | None:
    history = SessionHistory(store.session_id)
    with suppress(BadEvent):  # What came before the damage stands.
        history.load_timeline(store.read()[0])
    entries = (slot.entry for slot in reversed(history.timeline.history))
    return next((date.fromisoformat(e.day) for e in entries if isinstance(e, Dated)), None)


def latest_first() -> dict[Path, Played]:
    """The sessions in the data folder. Those of one moment are in the order of their files."""
    cache, known, found = _cached(), {}, {}
    for path in folder.recent():
        with suppress(OSError):
            file, key = path.stat(), printable(path.name)
            one = cache.get(key)
            if one is None or (one.size, one.modified) != (file.st_size, file.st_mtime_ns):
                one = _Known(file.st_size, file.st_mtime_ns, when_played(path))
            known[key], found[path] = one, one.played
    if known != cache:
        with suppress(OSError):
            (folder.home() / CACHE_NAME).write_bytes(msgspec.json.encode(known))
    order = sorted(found, key=lambda path: (found[path].day, found[path].last_roll), reverse=True)
    return {path: found[path] for path in order}


def _cached() -> dict[str, _Known]:
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        stored = (folder.home() / CACHE_NAME).read_bytes()
        return msgspec.json.decode(stored, type=dict[str, _Known])
    return {}
