"""Puts sessions in the order that their nights were played, without replaying any."""

from contextlib import suppress
from datetime import UTC, date, datetime, time
from pathlib import Path

from msgspec import Struct

from companion.engine.entries.remarks import Dated
from companion.engine.parsing.dates import night_of
from companion.session import folder
from companion.session.group.cache import Cache
from companion.session.history import sound_timeline
from events.errors import StoreError
from events.store import Store

# After the last roll, only these can have taken it back.
_PLAY, _REWINDS = ("answers", "result"), ("undo", "redo", "correction")
# Windows cannot put the first days of 1970 in a local zone.
_LONG_AGO = datetime(1971, 1, 1, tzinfo=UTC)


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


def when_played(path: Path) -> Played:
    """A session with no roll goes by its last entry, and one that is unreadable by its file."""
    with suppress(StoreError, ValueError):
        store = Store(path)
        kind, at = store.last_of((*_PLAY, *_REWINDS))
        if kind in _PLAY and not store.may_hold("date"):
            return Played(datetime.fromisoformat(at).astimezone(UTC))
        if slots := sound_timeline(store)[0].timeline.history[::-1]:
            at = next((slot.at for slot in slots if slot.entry.type in _PLAY), slots[0].at)
            days = (date.fromisoformat(s.entry.day) for s in slots if isinstance(s.entry, Dated))
            return Played(datetime.fromisoformat(at).astimezone(UTC), next(days, None))
    with suppress(OSError):
        return Played(datetime.fromtimestamp(path.stat().st_mtime, UTC).replace(microsecond=0))
    return Played(_LONG_AGO)


def latest_first() -> dict[Path, Played]:
    """The sessions in the data folder. Those of one moment are in the order of their files."""

    def recency(night: tuple[Path, Played]) -> tuple[date, datetime]:
        # A day that has not come is a slip, which would keep its night the latest for years.
        day, last_roll = night[1].day, night[1].last_roll
        return day if day <= date.today() else night_of(last_roll), last_roll

    found = Cache(Played).facts(folder.recent(), when_played)
    return dict(sorted(found.items(), key=recency, reverse=True))
