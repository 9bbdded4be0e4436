"""Who has taken a seat from a phone, and the word that frees one."""

from typing import NamedTuple

from companion.engine import names
from companion.engine.matching import choose
from companion.engine.words import QUOTES
from companion.errors import Refusal
from companion.session.queries import SessionQueries
from companion.session.seats import Seats


class SeatStatus(NamedTuple):
    player: str
    name: str
    taken: bool
    connected: bool

    @property
    def text(self) -> str:
        if not self.taken:
            return "no phone"
        return "connected" if self.connected else "away"


def seating(session: SessionQueries) -> list[SeatStatus]:
    """Every player of the session, in order of arrival."""
    holders = Seats(session).holders()
    return [
        SeatStatus(id, name, taken=id in holders, connected=id in holders and holders[id].connected)
        for id, name in session.players().items()
    ]


def summary(session: SessionQueries) -> list[str]:
    return [f"{seat.name}: {seat.text}" for seat in seating(session)] or ["Nobody is playing yet"]


def free(session: SessionQueries, typed: str) -> str:
    """Free the seat of the player whom `typed` names, and say so."""
    name, seats = typed.strip().strip(QUOTES), Seats(session)
    if not name:
        raise Refusal("The name is missing: seats free NAME")
    player = names.player(name, "a player", list(session.players()), session.snapshot().roster)
    if player not in seats.holders():
        raise Refusal(f"No phone has {session.name_of(player)}'s seat")
    seats.free(player)
    return f"{session.name_of(player)}'s seat is free"


def answer(session: SessionQueries, argument: str) -> list[str]:
    """Carry out `seats [free NAME]`."""
    if not argument:
        return summary(session)
    verb, *name = argument.split(maxsplit=1)
    choose(verb, "something to do with a seat", ["free"])
    return [free(session, "".join(name))]
