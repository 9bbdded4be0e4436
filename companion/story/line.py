"""A line of the log."""

from enum import StrEnum
from typing import NamedTuple

# Stored text holds no control characters, so nothing that a user typed can pose as this one.
STRESS = "\x02"


def stressed(text: object) -> str:
    return f"{STRESS}{text}{STRESS}"


def plain(text: str) -> str:
    return text.replace(STRESS, "")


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


class Line(NamedTuple):
    text: str
    kind: Kind = Kind.PLAY
    # What changed, such as "Bob 100 → 82".
    figure: str = ""

    def __str__(self) -> str:
        return plain(self.text) + (f"  [{self.figure}]" if self.figure else "")
