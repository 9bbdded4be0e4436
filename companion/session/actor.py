"""Who gives a command."""

from msgspec import Struct

from events.envelope import Origin


class Actor(Struct, frozen=True):
    name: str
    # For a player's own device: which one, and the id that it gave this request.
    origin: Origin | None = None


GM = Actor("GM")
