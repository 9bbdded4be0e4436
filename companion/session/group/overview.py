"""A summary of a session that is not being played, for lists and set-up forms."""

from pathlib import Path

from msgspec import Struct

from companion.engine.replay.snapshot import MatchInfo, Snapshot
from companion.engine.views.table import board_of
from companion.errors import CompanionError
from companion.session.group.nights import Played, when_played
from companion.session.open_session import OpenSession
from companion.text import clip, count, name_key, printable


class Overview(Struct, frozen=True):
    path: Path
    name: str
    entries: int = 0
    played: Played | None = None
    # None if the session cannot be opened.
    last: Snapshot | None = None
    error: str = ""
    title: str = ""
    # How its matches began: those in which a die was rolled or, with none, all of them.
    set_ups: tuple[MatchInfo, ...] = ()

    def matches(self, text: str) -> bool:
        """Whether each word of `text` is found in its name, its title or a player's name."""
        players = self.last.roster.names().values() if self.last else ()
        searched = name_key(" ".join((self.name, self.title, *players)))
        return all(word in searched for word in name_key(text).replace(",", " ").split())

    @property
    def summary(self) -> str:
        """Its title, length, time and status, in one line."""
        entries = count(self.entries, "entry", "entries") if self.last else ""
        return " · ".join(filter(None, (clip(self.title), entries, self.when, self.status)))

    @property
    def when(self) -> str:
        return self.played.text if self.played else ""

    @property
    def status(self) -> str:
        """How its latest match stands, or what is wrong with it."""
        if self.error or self.last is None:
            return self.error.replace(str(self.path), "it")
        board = board_of(self.last, self.last.roster.name)
        if not board.seats:
            return board.headline
        players = ", ".join(seat.name for seat in board.seats)
        where = board.headline if board.over else f"{players} · {board.progress}"
        return f"{where} · {board.title}"


def overview(path: Path) -> Overview:
    try:
        with OpenSession(path) as session:
            return Overview(
                path=path,
                name=session.name,
                entries=session.entries,
                played=when_played(path) if session.entries else None,
                last=session.table.snapshot(),
                error=session.file.damage,
                title=session.table.given_title,
                set_ups=_set_ups(session),
            )
    except CompanionError as error:
        return Overview(path, printable(path.stem), error=str(error))


def _set_ups(session: OpenSession) -> tuple[MatchInfo, ...]:
    rolled = (session.table.snapshot(numbers[0]).info for numbers in session.matches.rolled())
    return tuple(filter(None, rolled)) or tuple(session.matches.set_ups())
