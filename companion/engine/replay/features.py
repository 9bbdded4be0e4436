"""What only some games have. A `GameSpec` gives each of these, or leaves it out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from random import Random
from typing import Any, Generic

from companion.engine.display.document import Block
from companion.engine.display.form import Form, Values
from companion.engine.display.log import Names
from companion.engine.display.styled import Prose
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import CommandEntry, DefiningEntry, Entry
from companion.engine.replay.snapshot import MatchInfo, Projector, SessionState, Snapshot
from companion.engine.rules.match import G, Match
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import Faces
from companion.engine.rules.simulation import Contest


class Timing(Enum):
    """Whether an ability that is not on offer has been called before its time, or after it."""

    EARLY = auto()
    LATE = auto()


class Abilities(ABC, Generic[G]):
    """Spells and skills, which players name in their answers. Both are given by id."""

    @abstractmethod
    def printed(self, game: G) -> dict[str, str]:
        """Every ability of the match, by each name that it is printed under."""

    @abstractmethod
    def name(self, game: G, ability: str) -> str:
        """Such as "Volley of Arrows"."""

    @abstractmethod
    def known(self, game: G, player: str) -> tuple[str, ...]:
        """The abilities of a player's character. A team has none."""

    @abstractmethod
    def usable(self, game: G, player: str) -> tuple[str, ...]:
        """Those that suit the player's part in this turn, whether or not they are on offer."""

    @abstractmethod
    def timing(self, match: Match[G], player: str, ability: str) -> Timing:
        """For one of `usable` that the question does not offer to that player."""

    @abstractmethod
    def may_go_back(self, match: Match[G], player: str, ability: str) -> bool:
        """Whether it is too late for one of `usable`, and nothing used since rules it out."""

    @abstractmethod
    def why_unavailable(self, game: G, player: str, ability: str) -> str:
        """Why an ability has not been, or is no longer, open to a player in this turn."""

    @abstractmethod
    def dice_to_wait(self, game: G, player: str, ability: str, name: Names) -> Faces:
        """The dice that an early ability waits with, or a `Refusal` that says why it cannot."""

    @abstractmethod
    def withheld(self, match: Match[G], routine: Sequence[str]) -> list[str]:
        """Those of a routine that are for the phase being asked, but neither offered nor used."""

    @abstractmethod
    def after_the_die(self, match: Match[G]) -> dict[str, str]:
        """By printed name, the abilities that count as before this die if typed just after it."""

    @abstractmethod
    def why_not_offered(self, match: Match[G], phrase: list[str], name: Names, wanted: str) -> str:
        """Why the ability that `phrase` begins with cannot be used now. Empty if it is none.

        `wanted` says what the question takes, for the refusal to end with.
        """

    @abstractmethod
    def routine(self, state: SessionState, player: str) -> tuple[str, ...]:
        """The abilities that a player's bare dice stand for, in order."""

    @abstractmethod
    def habit(self, latest_first: Iterable[Snapshot], now: Snapshot) -> CommandEntry | None:
        """The entry that would set a routine which the player being asked keeps to anyway."""

    @abstractmethod
    def own_faces(self, answer: StoredAnswer) -> Faces:
        """Those of an answer's dice that its player threw, and not an opponent."""


class Characters(ABC):
    """Characters that players make before a match, and keep from one match to the next."""

    @abstractmethod
    def read_player(self, word: str, snapshot: Snapshot, remarks: list[str]) -> str:
        """The name that `word` stands for in a line-up, or `NoCharacter`."""

    @abstractmethod
    def rebuilt(self, words: Words, player: str, snapshot: Snapshot) -> Entry:
        """The entry that changes a player's character by what the rest of the line names."""

    @abstractmethod
    def builds_for(self, players: Sequence[str], state: SessionState) -> tuple[Any, ...]:
        """What a match records about each of its players."""

    @abstractmethod
    def form(self, values: Values, snapshot: Snapshot) -> Form:
        """The form that makes a character. Values that are missing or do not fit get defaults."""

    @abstractmethod
    def ready_made(self) -> dict[str, Values]:
        """The form's values for some fair characters, by what each is like to play."""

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
    def merge(self, projector: Projector, kept: str, gone: str) -> None:
        """Two players have become one, who has whichever character was entered last."""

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
