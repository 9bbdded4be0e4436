"""A character's build: what its player chose."""

from events.frozen import Frozen

POINTS = 5
HANDICAPS = range(1, 21)
# With this many points or more, a character is a boss.
BOSS_POINTS = 11
MOST_SPELLS = 2


class Build(Frozen):
    """A player's choices, by id. Its fields are part of the file format."""

    race: str
    # Empty for a race that has no class.
    role: str
    atk: int
    spells: tuple[str, ...] = ()
    # Other than the usual number is a handicap.
    points: int = POINTS

    @property
    def defence(self) -> int:
        return self.points - self.atk
