"""The hand: dice that were given before their question, and which of them a question takes."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from events.frozen import Frozen

MOST_HELD = 32
# A part of a turn: the player whose it is, and which of theirs.
Stage = tuple[str, int] | None


class HeldDie(Frozen):
    """A die that was given before its question."""

    die: int
    face: int
    # Whose it is, or empty if nobody said.
    player: str = ""
    # The ability that it waits for, if it was called with one. It answers nothing else.
    ability: Annotated[str, Field(exclude_if=lambda ability: not ability)] = ""
    # The attack that it was given against, if no later one may use it.
    stage: Annotated[Stage, Field(exclude_if=lambda stage: stage is None)] = None

    def fits(self, sides: int, player: str) -> bool:
        """Whether it is free for any roll of that size by `player`."""
        return not self.ability and self.die == sides and self.player in ("", player)


Hand = tuple[HeldDie, ...]


def places_reserved(hand: Hand, player: str, ability: str) -> list[int]:
    """Where in `hand` the dice lie that are held for this offer of this player's."""
    wanted = (player, ability)
    return [place for place, d in enumerate(hand) if d.ability and (d.player, d.ability) == wanted]


def places_for(
    hand: Hand, sides: int, rollers: Sequence[str], faces: Sequence[int] = (), start: int = 0
) -> list[int]:
    """Where in `hand`, from `start`, the earliest die for each roller lies. Some may have none.

    With `faces`, each die must also show its own.
    """
    places: list[int] = []
    for slot, roller in enumerate(rollers):
        for place in range(start, len(hand)):
            held = hand[place]
            shows = not faces or held.face == faces[slot]
            if shows and place not in places and held.fits(sides, roller):
                places.append(place)
                break
    return places
