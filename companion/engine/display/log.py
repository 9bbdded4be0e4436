"""A line of the log, and the wording that all games share."""

from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from companion.engine.display.styled import Prose, strong
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.question import Faces
from companion.engine.rules.sides import verb_for
from companion.text import listed

# Gives the name of a player's or a team's id.
Names = Callable[[str], str]


class LineKind(StrEnum):
    MATCH = "match"
    SETUP = "setup"
    HEADING = "heading"
    PLAY = "play"
    # Half a step, which a later line tells again in full.
    PENDING = "pending"
    ASIDE = "aside"
    MOMENT = "moment"
    RULING = "ruling"
    NOTE = "note"
    WARNING = "warning"
    # In a reply: the plain line that a sentence was taken for.
    PLAIN = "plain"


class LogLine(Struct, frozen=True):
    text: Prose
    kind: LineKind = LineKind.PLAY
    # What changed, such as "Bob 100 → 82".
    figure: str = ""

    def __str__(self) -> str:
        return f"{self.text}  [{self.figure}]" if self.figure else str(self.text)


ROLLED_EARLY = "Rolled early"


def dice_name(dice: Faces) -> str:
    """Such as "d8" or "3d6"."""
    return f"{len(dice) if len(dice) > 1 else ''}d{dice[0]}"


def faces_text(faces: Faces) -> str:
    return " ".join(map(str, faces))


def held_text(held: HeldDie, name: Names, ability: str = "") -> str:
    """Such as "d10 7" or "Bob's d8 4" or, given its `ability`'s name, "Bob's d4 3 for Dispel"."""
    owner = f"{name(held.player)}'s " if held.player else ""
    return f"{owner}d{held.die} {held.face}" + (f" for {ability}" if ability else "")


def percent(chance: Fraction | float) -> str:
    """Never rounds a possibility to 0%, or a doubt to 100%."""
    whole = int(100 * chance + Fraction(1, 2))
    if 0 < chance < 1 and whole in (0, 100):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def result_text(winners: tuple[str, ...], name: Names, *, stopped: bool = False) -> Prose:
    """How a match ended, as a sentence."""
    if not winners:
        return "The match is stopped, with no winner" if stopped else "The match is a draw"
    verb = "share" if len(winners) > 1 else verb_for(winners[0], "win")
    result = f"{listed(map(name, winners))} " + strong(verb) + " the match"
    return "Play stops, and " + result if stopped else result
