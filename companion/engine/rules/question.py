"""What the rules ask of the table, and what the table may reply."""

from collections.abc import Generator
from typing import Any

from msgspec import Struct

Faces = tuple[int, ...]


class Figure(Struct, frozen=True):
    """A number that a side reports, such as its score."""

    side: str
    amount: int


Reply = Faces | str | Figure
FIGURES = range(-999_999, 1_000_000)


PASS, UNROLLED = "pass", "unrolled"


class Question(Struct, frozen=True):
    """Something that the table must say. A turn awaits it, and gets the reply."""

    key: str
    player: str
    # The size of each die that answers it, and the words that do.
    dice: Faces = ()
    offers: tuple[str, ...] = ()
    # The ability that it is asked for, if any.
    ability: str = ""
    # Whether a ruling could change it. If so, the turn gets None after one, and asks afresh.
    live: bool = False
    # Whether the table may say that the die was not rolled.
    optional: bool = False
    # Whether play still counts as between turns once it is answered.
    preliminary: bool = False
    # The ids of the players or teams that may be picked. They are kept apart from `offers`, so
    # that a player called Pass is never taken for the word.
    picks: tuple[str, ...] = ()

    # Who rolls each of its dice, if they are not all the player's.
    opposed: tuple[str, ...] = ()
    # If it takes a `Figure`: the sides that may give one, in any order. `player` is the first.
    open_to: tuple[str, ...] = ()

    @property
    def rollers(self) -> tuple[str, ...]:
        """Who rolls each of its dice."""
        return self.opposed or (self.player,) * len(self.dice)

    def __await__(self) -> Generator["Question", Any, Any]:
        return (yield self)

    def offers_to(self, player: str, word: str) -> bool:
        return self.player == player and word in self.offers

    def is_declined_by(self, reply: Reply) -> bool:
        """Whether it has offers, and `reply` goes on without them."""
        return bool(self.offers) and (reply == PASS or isinstance(reply, tuple))

    def accepts(self, reply: Reply) -> bool:
        if isinstance(reply, Figure):
            return reply.side in self.open_to and reply.amount in FIGURES
        if isinstance(reply, str):
            unrolled = self.optional and reply == UNROLLED
            return reply in self.offers or reply in self.picks or unrolled
        # The dice of one question are all of one kind.
        return 0 < len(reply) == len(self.dice) and min(reply) > 0 and max(reply) <= self.dice[0]
