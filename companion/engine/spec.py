"""The one interface through which the rest of the program knows a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from msgspec import Struct

from companion.engine.abilities import Abilities
from companion.engine.board import Board, Odds
from companion.engine.document import Block, Paragraph
from companion.engine.entry import CommandEntry
from companion.engine.game import Faces, Illegal
from companion.engine.log import Line, Names
from companion.engine.match import G, Match
from companion.engine.options import Option
from companion.engine.results import Results
from companion.engine.roster import Roster
from companion.engine.simulation import Simulation
from companion.engine.snapshot import MatchInfo, Projector, Snapshot
from companion.engine.story import Story

if TYPE_CHECKING:
    from companion.engine.answers import Answer
    from companion.engine.new_match import New

# A word that `help` knows, and a function that makes its page.
Topic = tuple[str, Callable[[], list[Block]]]


class Labels(NamedTuple):
    """What may be typed at a question, each mapped to the offer that it picks."""

    offers: dict[str, str]
    names: dict[str, str]
    printed: Mapping[str, str] = MappingProxyType({})

    def only(self, ids: Collection[str]) -> "Labels":
        """The labels that pick one of `ids`."""
        return Labels(*({label: id for label, id in group.items() if id in ids} for group in self))


class Luck(Struct, frozen=True):
    """How far some dice favoured a player, with the variance of one of them."""

    player: str
    above_expected: float
    variance: float
    dice: int


class GameSpec(ABC, Generic[G]):
    """A game's set-up, commands, wording, board, results and odds.

    A new game needs the attributes and the abstract methods. The rest have plain defaults.
    """

    id: str
    title: str
    help: str
    # The entry that starts a match of it, and the entries with command words of its own.
    setup_type: ClassVar[type["New"]]
    commands: ClassVar[tuple[type[CommandEntry], ...]] = ()
    options: ClassVar[tuple[Option, ...]] = ()
    # Every version of its rules that can be replayed. New matches take the last.
    rules_versions: Sequence[int] = (1,)
    side_size = 1
    needs_characters: ClassVar[bool] = False
    # What its score counts, such as "HP". In lower case this is the word for `adjust` and JSON.
    unit: ClassVar[str]
    # The keys of its questions whose offers are players' or teams' ids.
    picks: ClassVar[frozenset[str]] = frozenset()
    # Whether an answer stays with its player through a correction, or goes to whoever is asked.
    personal_answers: ClassVar[bool] = True

    # None in a game whose players have no abilities.
    abilities: Abilities[G] | None = None

    # Setting up

    @abstractmethod
    def options_for(self, players: Sequence[str], chosen: Mapping[str, Any]) -> Any:
        """A dataclass of every option: the `chosen` ones, and defaults for the rest."""

    @abstractmethod
    def start(self, info: MatchInfo, projector: Projector) -> G:
        """The game before its first turn, under the rules version that `info.setup` names."""

    def read_player(self, word: str, snapshot: Snapshot) -> str | None:
        """The name that `word` stands for in a line-up, or None if any name will do."""
        return None

    def builds_for(self, players: Sequence[str], state: Snapshot | Projector) -> tuple[Any, ...]:
        """What a match records about each of its players."""
        return ()

    def join(self, projector: Projector, player: str, after: str) -> None:
        """Seat a latecomer in the running match, last or `after` that player."""
        raise Illegal(f"{self.title} cannot be joined: use new")

    def carried_over(self, snapshot: Snapshot) -> list[CommandEntry]:
        """The entries that give an empty session what this game keeps between matches."""
        return []

    # Reading answers

    def labels(self, match: Match[G], roster: Roster) -> Labels:
        offers = match.question.offers if match.question else ()
        return Labels({offer: offer for offer in offers}, {})

    def routine(self, state: Snapshot | Projector, player: str) -> tuple[str, ...]:
        """The offers that a player's bare dice stand for, in order."""
        return ()

    def suggestion(self, latest_first: Iterable[Snapshot], now: Snapshot) -> CommandEntry | None:
        """An entry that would save the table work, for a front end to offer."""
        return None

    def late_offers(self, match: Match[G]) -> dict[str, str]:
        """Offers, by name, that count as before this question's die if typed just after it."""
        return {}

    def why_not_offered(self, match: Match[G], phrase: list[str], name: Names, wanted: str) -> str:
        """Why a word of this game cannot be used now, or nothing if it is not one."""
        return ""

    def answer_name(self, match: Match[G]) -> str:
        """What the question asks for, to follow "Bob's"."""
        return match.question.key if match.question else ""

    # Wording and drawing

    @abstractmethod
    def narrate(self, after: Snapshot, name: Names) -> Iterable[Line]:
        """The log's lines for the game's own happenings in `after`."""

    @abstractmethod
    def board(self, match: Match[G], name: Names) -> Board:
        """The seats, the progress and the question. The engine fills in the rest."""

    def terms(self, setup: "New") -> str:
        """The size of the match in a few words, such as "100 HP"."""
        return ""

    def house_rules(self, setup: "New") -> list[str]:
        """Each option that departs from the usual game, in words."""
        values = ((option, getattr(setup.options, option.key)) for option in self.options)
        return [o.meaning(value) for o, value in values if o.meanings and value != o.values[0]]

    def state(self, game: G, name: Names) -> dict[str, Any]:
        """The game's keys in the JSON state."""
        return {self.unit.lower(): {name(id): figure for id, figure in game.figures().items()}}

    def differences(self, old: G, new: G, name: Names) -> Iterator[str]:
        """Each figure that a correction has changed. `name` knows the ids of both games."""
        before = {name(id): figure for id, figure in old.figures().items()}
        for id, figure in new.figures().items():
            if before.get(name(id)) != figure:
                yield f"{name(id)} {before.get(name(id), '–')} → {figure} {self.unit}"

    def lesson(self) -> list[Block]:
        """How to play, on one page with a worked turn."""
        return [Paragraph(self.help)]

    def help_topics(self, snapshot: Snapshot) -> Iterable[Topic]:
        return ()

    def vocabulary(self, snapshot: Snapshot) -> dict[str, list[str]]:
        """The words that the help lists, by heading."""
        return {}

    def character_cards(self, snapshot: Snapshot, setup: "New | None") -> list[list[Block]]:
        """A card to print for each character, under the options of `setup` if there is one."""
        return []

    def how_to_play(self, setup: "New | None") -> list[Block]:
        """The game in short, for printing."""
        return [Paragraph(self.help)]

    # Results and odds

    def results(self, info: MatchInfo) -> Results:
        return Results(info)

    def story(self, name: Names) -> Story:
        """How the exported log tells one match."""
        return Story(name)

    def odds(self, match: Match[G]) -> Odds:
        return Odds({})

    def simulation(self, snapshot: Snapshot) -> Simulation | None:
        """How to forecast the latest match, if it can be."""
        return None

    def own_faces(self, answer: "Answer") -> Faces:
        """Those of an answer's dice that its player threw."""
        return answer.faces

    def luck(self, answers: Sequence["Answer"], after: Snapshot) -> Iterator[Luck]:
        """Whom the dice of an entry favoured. By default, high is lucky."""
        for answer in answers:
            if faces := self.own_faces(answer):
                sides = answer.dice[0]
                above = sum(faces) - len(faces) * (sides + 1) / 2
                yield Luck(answer.player, above, (sides**2 - 1) / 12, len(faces))


AnySpec = GameSpec[Any]
