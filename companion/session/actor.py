"""Who gives a command."""

from typing import NamedTuple

from events.envelope import Origin


class Actor(NamedTuple):
    name: str
    # For a player's own device: which one, and the id that it gave this request.
    origin: Origin | None = None


GM = Actor("GM")
