"""Who has taken a seat from a phone, and the word that frees one."""

from msgspec import Struct

from companion.engine.parsing import names
from companion.engine.parsing.word_lookup import choose
from companion.engine.parsing.words import QUOTES
from companion.errors import Refusal
from companion.session.devices.seats import Seats
from companion.session.open_session import OpenSession


class SeatStatus(Struct, frozen=True):
    player: str
    name: str
    taken: bool
    connected: bool

    @property
    def text(self) -> str:
        if not self.taken:
            return "no phone"
        return "connected" if self.connected else "away"


def seating(session: OpenSession) -> list[SeatStatus]:
    """Every player of the session, in order of arrival."""
    holders = Seats(session).holders()
    return [
        SeatStatus(id, name, taken=id in holders, connected=id in holders and holders[id].connected)
        for id, name in session.table.players().items()
    ]


def summary(session: OpenSession) -> list[str]:
    return [f"{seat.name}: {seat.text}" for seat in seating(session)] or ["Nobody is playing yet"]


def free(session: OpenSession, typed: str) -> str:
    """Free the seat of the player whom `typed` names, and say so."""
    name, seats = typed.strip().strip(QUOTES), Seats(session)
    if not name:
        raise Refusal("The name is missing: seats free NAME")
    player = names.player(
        name, "a player", list(session.table.players()), session.table.snapshot().roster, []
    )
    if player not in seats.holders():
        raise Refusal(f"No phone has {session.table.name_of(player)}'s seat")
    seats.free(player)
    return f"{session.table.name_of(player)}'s seat is free"


def answer(session: OpenSession, argument: str) -> list[str]:
    """Carry out `seats [free NAME]`."""
    if not argument:
        return summary(session)
    verb, *name = argument.split(maxsplit=1)
    choose(verb, "something to do with a seat", ["free"])
    return [free(session, "".join(name))]
