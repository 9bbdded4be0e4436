"""A line of the log, and the wording that all games share."""

import re
from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from companion.engine.game import Faces
from companion.engine.hand import HeldDie
from companion.engine.sides import members_of, side_id, verb_for
from companion.engine.styled import Prose, strong
from companion.engine.words import COMMAS
from companion.text import fold, listed

# Gives the name of a player's or a team's id.
Names = Callable[[str], str]
_PARTING_WORDS = ("and", "&", "/", "vs", "vs.", "versus")
# What would be read as a separator, a comment, a quote, a command, an option or a die.
_NOT_PLAIN = re.compile(rf"[\s{COMMAS}:]|^[#'‘‚!]|^d\d+$", re.IGNORECASE)


class Kind(StrEnum):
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


class Line(Struct, frozen=True):
    text: Prose
    kind: Kind = Kind.PLAY
    # What changed, such as "Bob 100 → 82".
    figure: str = ""

    def __str__(self) -> str:
        return f"{self.text}  [{self.figure}]" if self.figure else str(self.text)


def dice_name(dice: Faces) -> str:
    """Such as "d8" or "3d6"."""
    return f"{len(dice) if len(dice) > 1 else ''}d{dice[0]}"


def faces_text(faces: Faces) -> str:
    return " ".join(map(str, faces))


def held_text(held: HeldDie, name: Names) -> str:
    """Such as "d10 7" or "Bob's d8 4"."""
    owner = f"{name(held.player)}'s " if held.player else ""
    return f"{owner}d{held.die} {held.face}"


def quoted(name: str) -> str:
    """A player's or a team's name as it must be typed."""
    return side_id(f'"{part}"' if _needs_quotes(part) else part for part in members_of(name))


def is_parting_word(word: str) -> bool:
    """Whether `word`, unquoted, parts the players of a line-up. A capital V is a name."""
    return word in ("v", "v.") or fold(word) in _PARTING_WORDS


def _needs_quotes(name: str) -> bool:
    return is_parting_word(name) or bool(_NOT_PLAIN.search(name))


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
