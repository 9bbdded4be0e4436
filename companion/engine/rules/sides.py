"""Side ids. A lone player's is their own, and a team's joins its members', as in `ann+bob`."""

from collections.abc import Iterable
from typing import Literal

JOINER = "+"
Sides = tuple[tuple[str, ...], ...]
# Whether a game is played in teams.
Teams = Literal["never", "optional", "always"]


def side_id(members: Iterable[str]) -> str:
    return JOINER.join(members)


def members_of(side: str) -> tuple[str, ...]:
    return tuple(side.split(JOINER))


def is_team(side: str) -> bool:
    return JOINER in side


def verb_for(side: str, verb: str) -> str:
    """A regular verb, to agree with a player or a team: "wins" or "win"."""
    return verb if is_team(side) else verb + "s"
