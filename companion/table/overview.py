"""A glance at a session that is not being played, for lists and set-up forms."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError
from companion.projection.play import Frame
from companion.story.board import board_of
from companion.table.table import Table
from companion.text import printable


class Overview(NamedTuple):
    path: Path
    name: str
    entries: int = 0
    # The time of the last entry, in UTC.
    played: str = ""
    frame: Frame = Frame()
    error: str = ""

    @property
    def when(self) -> str:
        return (
            f"{datetime.fromisoformat(self.played).astimezone():%Y-%m-%d %H:%M}"
            if self.played
            else ""
        )

    @property
    def status(self) -> str:
        if self.error:
            return self.error.replace(str(self.path), "it")
        board = board_of(self.frame, self.frame.roster)
        if not board.seats:
            return board.headline
        players = ", ".join(seat.name for seat in board.seats)
        where = board.headline if board.over else f"{players} · {board.progress}"
        return f"{where} · {board.title}"


def overview(path: Path) -> Overview:
    try:
        with Table(path) as table:
            history, frame = table.ledger.history, table.ledger.frames[-1]
            played = history[-1].at if history else ""
            return Overview(path, table.name, len(history), played, frame, table.damage)
    except CompanionError as error:
        return Overview(path, printable(path.stem), error=str(error))
