"""The hand: dice that were given before their question, and which of them a question takes."""

from collections.abc import Sequence
from dataclasses import dataclass

MOST_HELD = 32


@dataclass(frozen=True, slots=True)
class HeldDie:
    """Its fields are part of the file format."""

    die: int
    face: int
    # Whose it is, or empty if nobody said.
    player: str = ""

    def fits(self, sides: int, player: str) -> bool:
        return self.die == sides and self.player in ("", player)


Hand = tuple[HeldDie, ...]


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
