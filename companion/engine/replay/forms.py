"""The forms that only some games have. A `GameSpec` gives each of these, or leaves it out."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from companion.engine.display.document import Block
from companion.engine.display.form import Form, Values
from companion.engine.display.styled import Prose
from companion.engine.replay.entry import CommandEntry, DefiningEntry, Entry
from companion.engine.replay.snapshot import MatchInfo, Snapshot
from companion.engine.rules.simulation import Contest


class Boss(Struct, frozen=True):
    """A ready-made character for the GM to play, alone against a team."""

    name: str
    gist: str
    values: Values
    # For a number of opponents: the options, as they are typed, that make an even match.
    options_for: Callable[[int], dict[str, str]]


class Characters(ABC):
    """Characters that players make before a match, and keep from one match to the next."""

    @abstractmethod
    def form(self, values: Values, snapshot: Snapshot) -> Form:
        """The form that makes a character. Values that are missing or do not fit get defaults."""

    @abstractmethod
    def ready_made(self) -> dict[str, Values]:
        """The form's values for some fair characters, by what each is like to play."""

    def bosses(self) -> list[Boss]:
        return []

    def is_boss(self, values: Values) -> bool:
        """Whether such a character is the GM's, and so stands for nobody at the table."""
        return False

    @abstractmethod
    def surprise(self, rng: Random, snapshot: Snapshot) -> Values:
        """The form's values for a fair character picked by chance."""

    @abstractmethod
    def values_of(self, name: str, snapshot: Snapshot) -> Values | None:
        """A player's character as the form's values, if they have one."""

    @abstractmethod
    def entries_for(self, name: str, values: Values, snapshot: Snapshot) -> list[Entry]:
        """The entries that give a player that character. There are none if they have it already."""

    @abstractmethod
    def homebrew_for(self, name: str, source: Snapshot, snapshot: Snapshot) -> list[Entry]:
        """The definitions that a player's character in `source` needs, and `snapshot` lacks."""

    @abstractmethod
    def carried_over(self, snapshot: Snapshot) -> list[CommandEntry]:
        """The entries that would give an empty session the same characters."""

    @abstractmethod
    def cards(self, snapshot: Snapshot, options: Any, house_rules: list[str]) -> list[list[Block]]:
        """A card to print for each character, under a match's options."""


class Homebrew(ABC):
    """What a table may define for itself: the form that makes it, and how to tell if it is fair."""

    @abstractmethod
    def form(self, values: Values, snapshot: Snapshot) -> Form:
        """Its first fields say what is made, what it starts from and its name.

        The rest depend on the first two.
        """

    @abstractmethod
    def entry_for(self, values: Values, snapshot: Snapshot) -> DefiningEntry:
        """The entry that the values stand for, or a `Refusal` that names the key at fault."""

    @abstractmethod
    def card(self, id: str, snapshot: Snapshot) -> list[Prose]:
        """Something that is published or defined, as its players will read it."""

    @abstractmethod
    def contest(self, typed: str, snapshot: Snapshot, set_ups: Sequence[MatchInfo]) -> Contest:
        """For the thing that `typed` names, under the house rules of the latest of `set_ups`."""
