"""Who waits at their phone to be let in, and the words that admit them or turn them away."""

from collections.abc import Sequence

from msgspec import Struct

from companion.engine.entries.players import Join
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import ambiguous
from companion.engine.parsing.words import QUOTES, Words
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from companion.session.devices.lobby import Admission, Lobby
from companion.session.group.known_characters import KnownCharacters
from companion.session.group.people import People
from companion.session.open_session import OpenSession
from companion.text import clip, listed, name_key


class Guest(Struct, frozen=True):
    """Someone who has been let in, and has no place in the latest match."""

    name: str
    # Such as "Elf Ranger", or nothing until they have a character.
    character: str
    # Whether `join` would seat them now.
    can_join: bool = False

    @property
    def text(self) -> str:
        return f"{self.name} ✓ {self.character}" if self.character else self.name


class Arrivals(Struct, frozen=True):
    """Both are in order of arrival."""

    waiting: tuple[str, ...] = ()
    guests: tuple[Guest, ...] = ()

    @classmethod
    def of(cls, session: OpenSession) -> "Arrivals":
        lobby = Lobby(session)
        found = [(arrival.state, lobby.name_of(arrival)) for arrival in lobby.arrivals()]
        if not found:
            return cls()
        known = KnownCharacters(People(session, earlier=[]))
        seated = {member.name for seat in session.table.board().seats for member in seat.members}
        return cls(
            waiting=tuple(name for state, name in found if state is Admission.WAITING),
            guests=tuple(
                Guest(name, known.title_of(name), _can_join(session.table.snapshot(), name))
                for state, name in found
                if state is Admission.ADMITTED and name not in seated
            ),
        )


def admit(session: OpenSession, typed: str) -> str:
    """Carry out `admit [NAME]`, and say what was done."""
    lobby = Lobby(session)
    wanted = _named(lobby, typed)
    admitted = lobby.admit(wanted)
    told = []
    if admitted:
        told.append(f"{listed(admitted)} {'are' if admitted[1:] else 'is'} in")
    if refused := [name for name in wanted if name not in admitted]:
        told.append(f"Another phone has the seat of {listed(refused)}")
    if admitted and session.table.snapshot().running:
        told.append(_way_in(session.table.snapshot(), admitted[0]))
    return ". ".join(told)


def _can_join(now: Snapshot, name: str) -> bool:
    try:
        now.after(Join.read(Words(quoted(name)), now))
    except Refusal:
        return False
    return True


def _way_in(now: Snapshot, name: str) -> str:
    """How a newcomer gets into the running match. It gives a line only if that would work."""
    if _can_join(now, name):
        return f"To play in this match: join {quoted(name)}"
    if now.roster.lookup(name) in now.running_game().players():
        return f"{name} is already in this match"
    characters = now.spec.characters
    if characters and now.spec.teams == "never" and not characters.values_of(name, now):
        return f"{name} can join this match once they have a character"
    return f"{name} can play in the next match"


def turn_away(session: OpenSession, typed: str) -> str:
    """Carry out `turn-away [NAME]`, and say what was done. A name may be a guest's, too."""
    lobby = Lobby(session)
    guests = lobby.removable() if typed.strip() else []
    name = _named(lobby, typed, guests)[-1]
    if name in lobby.names(Admission.WAITING):
        lobby.turn_away(name)
    else:
        lobby.remove(name)
    return f"{name} was turned away"


def _named(lobby: Lobby, typed: str, also: Sequence[str] = ()) -> list[str]:
    """The one who waits under that name or the start of it. With no name, all who wait."""
    waiting, wanted = (
        [*lobby.names(Admission.WAITING), *also],
        name_key(typed.strip().strip(QUOTES)),
    )
    if not waiting:
        raise Refusal("Nobody is waiting: newcomers give their name at the play address")
    if not wanted:
        return waiting
    whole = [name for name in waiting if name_key(name) == wanted]
    found = whole or [name for name in waiting if name_key(name).startswith(wanted)]
    if len(found) > 1:
        raise ambiguous(typed, found)
    if not found:
        raise Refusal(f"Nobody is waiting as “{clip(typed)}”, only {listed(waiting)}")
    return found
