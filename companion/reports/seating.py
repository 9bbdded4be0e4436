"""Who has taken a seat from a phone, and the word that frees one."""

from msgspec import Struct

from companion.engine.parsing import names
from companion.engine.parsing.word_lookup import choose
from companion.engine.parsing.words import QUOTES
from companion.errors import Refusal
from companion.session.devices.lobby import Admission, Lobby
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
    """Every player of the session in order of arrival, and then those only let in so far."""
    holders = Seats(session).holders()
    return [
        SeatStatus(id, name, taken=id in holders, connected=id in holders and holders[id].connected)
        for id, name in Lobby(session).people().items()
    ]


def summary(session: OpenSession) -> list[str]:
    lines = [f"{seat.name}: {seat.text}" for seat in seating(session)]
    lines += [f"{name}: waiting for admit" for name in Lobby(session).names(Admission.WAITING)]
    return lines or ["Nobody is playing yet"]


def free(session: OpenSession, typed: str) -> str:
    """Free the seat of the player whom `typed` names, and say so."""
    name, seats = typed.strip().strip(QUOTES), Seats(session)
    if not name:
        raise Refusal("The name is missing: seats free NAME")
    people = Lobby(session).people()
    roster = session.table.snapshot().roster.with_names(list(people.values()))
    player = names.player(name, "a player", list(people), roster, [])
    if player not in seats.holders():
        raise Refusal(f"No phone has {people[player]}'s seat")
    seats.free(player)
    return f"{people[player]}'s seat is free"


def answer(session: OpenSession, argument: str) -> str:
    """Carry out `seats [free NAME]`."""
    if not argument:
        return " · ".join(summary(session))
    verb, *name = argument.split(maxsplit=1)
    choose(verb, "something to do with a seat", ["free"])
    return free(session, "".join(name))
