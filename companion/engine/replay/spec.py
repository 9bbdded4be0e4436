"""The one interface through which the rest of the program knows a game, and the catalog."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic

from companion.engine.display.board import Board, NextStep, Odds
from companion.engine.display.document import Block, Paragraph
from companion.engine.display.log import LogLine, Names
from companion.engine.display.results import Luck, Results
from companion.engine.display.story import Story
from companion.engine.parsing import names
from companion.engine.parsing.word_lookup import Labels
from companion.engine.replay.entry import CommandEntry, Entry
from companion.engine.replay.forms import Characters, Homebrew
from companion.engine.replay.snapshot import MatchInfo, Projector, SessionState, Snapshot
from companion.engine.rules.game import Illegal
from companion.engine.rules.match import G, Match
from companion.engine.rules.moves import StoredAnswer
from companion.engine.rules.question import Faces
from companion.engine.rules.roster import Roster
from companion.engine.rules.setup import MatchSetup, Option
from companion.engine.rules.sides import Teams
from companion.engine.rules.simulation import Simulation

NO_DICE = "A score sheet has no dice, so it has no odds or forecast, and is in no dice report"
# A word that `help` knows, and a function that makes its page.
Topic = tuple[str, Callable[[], list[Block]]]


class GameSpec(ABC, Generic[G]):
    """A game's set-up, commands, wording, board, results and odds.

    A new game needs the attributes and the abstract methods. The rest have plain defaults.
    """

    id: str
    title: str
    help: str
    # Other words for it on a `new` line.
    aliases: tuple[str, ...] = ()
    # Its subclass of `New`, and the entries with command words of its own.
    setup_type: ClassVar[type[Entry]]
    commands: ClassVar[tuple[type[CommandEntry], ...]] = ()
    options: tuple[Option, ...] = ()
    # Every version of its rules that can be replayed. New matches take the last.
    rules_versions: Sequence[int] = (1,)
    teams: Teams = "never"
    largest_team = 32
    has_dice: ClassVar[bool] = True
    # What its score counts, such as "HP". In lower case this is the word for `adjust` and JSON.
    unit: ClassVar[str]
    # The keys of its questions whose offers are players' or teams' ids.
    picks: ClassVar[frozenset[str]] = frozenset()
    # Whether `end` scores the games that were finished, so that it is better than abandoning.
    scores_early_end: ClassVar[bool] = False
    # Whether an answer stays with its player through a correction, or goes to whoever is asked.
    personal_answers: ClassVar[bool] = True

    # What only some games have. These are properties, so that a game can load them on first use.

    @cached_property
    def interpreter(self) -> Any:
        """A subclass of `Interpreter`, if its lines hold more than dice and offered words."""
        return None

    @cached_property
    def dialect(self) -> Any:
        """A `Dialect`, if it has corrections, sentences or shortcuts of its own."""
        return None

    @cached_property
    def characters(self) -> Characters | None:
        return None

    @cached_property
    def homebrew(self) -> Homebrew | None:
        return None

    # Setting up

    @abstractmethod
    def options_for(self, players: Sequence[str], chosen: Mapping[str, Any]) -> Any:
        """A model of every option: the `chosen` ones, and defaults for the rest."""

    @abstractmethod
    def start(self, info: MatchInfo, projector: Projector) -> G:
        """The game before its first turn, under the rules version that `info.setup` names."""

    def join(self, projector: Projector, player: str, after: str) -> None:
        """Seat a latecomer in the running match, last or `after` that player."""
        raise Illegal(f"{self.title} cannot be joined: use new")

    def read_player(self, word: str, snapshot: Snapshot, remarks: list[str]) -> str:
        """The name that `word` stands for in a line-up."""
        return names.as_introduced(word, snapshot.roster)

    def builds_for(self, players: Sequence[str], state: SessionState) -> tuple[Any, ...]:
        """What a match records about each of its players."""
        return ()

    def merge_players(self, projector: Projector, kept: str, gone: str) -> None:
        """Two players have become one: merge what the game keeps about them between matches."""

    # Reading answers

    def labels(self, match: Match[G], roster: Roster) -> Labels:
        """The words that answer the question being asked."""
        offers = match.question.offers if match.question else ()
        return Labels({offer: offer for offer in offers}, {})

    def answer_name(self, match: Match[G]) -> str:
        """What the question asks for, to follow "Bob's"."""
        return match.question.key if match.question else ""

    def offer_name(self, game: G, offer: str) -> str:
        """What an offered word is called in a sentence."""
        return offer

    def routine(self, match: Match[G], state: SessionState) -> list[NextStep]:
        """The offers that bare numbers would pick, in order, before the question's own dice."""
        return []

    # Wording and drawing

    @abstractmethod
    def narrate(self, after: Snapshot, name: Names) -> Iterable[LogLine]:
        """The log's lines for the game's own happenings in `after`."""

    @abstractmethod
    def board(self, match: Match[G], name: Names) -> Board:
        """The seats, the progress and the question. The engine fills in the rest."""

    def title_of(self, setup: MatchSetup) -> str:
        """What a match's game is called."""
        return self.title

    def terms(self, setup: MatchSetup) -> str:
        """The size of the match in a few words, such as "100 HP"."""
        return ""

    def house_rules(self, setup: MatchSetup) -> list[str]:
        """Each option that departs from the usual game, in words."""
        values = ((option, getattr(setup.options, option.key)) for option in self.options)
        return [o.meaning(value) for o, value in values if o.meanings and value != o.values[0]]

    def state(self, game: G, name: Names) -> dict[str, Any]:
        """The game's keys in the JSON state."""
        return {self.unit.lower(): {name(id): figure for id, figure in game.figures().items()}}

    def winners(self, game: G) -> dict[str, tuple[str, ...]]:
        """The winners of what is decided so far, by its name: "the match", or a part of it."""
        return {"the match": game.winners} if game.over else {}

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

    def how_to_play(self, setup: MatchSetup | None) -> list[Block]:
        """The game in short, for printing."""
        return [Paragraph(self.help)]

    def reference(self, snapshot: Snapshot) -> list[Block]:
        """What players may want to look up during the latest match, such as its spells."""
        return []

    # Results and odds

    def results(self, info: MatchInfo) -> Results:
        return Results(info, self.unit)

    def story(self, game: G, name: Names) -> Story | None:
        """How the exported log tells a match. With None, it repeats the screen's log."""
        return None

    def odds(self, match: Match[G]) -> Odds:
        """The exact chances at the question being asked."""
        return Odds({})

    def simulation(self, snapshot: Snapshot) -> Simulation | None:
        """How to forecast the latest match, if it can be."""
        return None

    def own_faces(self, answer: StoredAnswer) -> Faces:
        """Those of an answer's dice that its player threw, and not an opponent."""
        return answer.faces

    def luck(self, answers: Sequence[StoredAnswer], after: Snapshot) -> Iterator[Luck]:
        """Whom the dice of an entry favoured. By default, high is lucky."""
        for answer in answers:
            if faces := self.own_faces(answer):
                sides = answer.dice[0]
                above = sum(faces) - len(faces) * (sides + 1) / 2
                yield Luck(answer.player, above, (sides**2 - 1) / 12, len(faces))


AnySpec = GameSpec[Any]


class Catalog:
    """The games that a program knows, and the entries that they bring."""

    def __init__(self, common: Sequence[type[Entry]], example: str) -> None:
        """`common` are the entries that every game has. `example` is a line that starts a match."""
        self._common, self.example = common, example
        self.games: dict[str, AnySpec] = {}
        # The keys of the questions that are answered with a player or a team, in any game.
        self.picks: frozenset[str] = frozenset()

    def register(self, spec: AnySpec) -> None:
        self.games[spec.id] = spec
        self.picks |= spec.picks

    def families(self) -> list[AnySpec]:
        """One spec for each set of games that share their rules."""
        by_class: dict[type, AnySpec] = {}
        for spec in self.games.values():
            by_class.setdefault(type(spec), spec)
        return list(by_class.values())

    @property
    def homebrew(self) -> Homebrew:
        return next(spec.homebrew for spec in self.families() if spec.homebrew)

    def common_commands(self) -> list[type[CommandEntry]]:
        return [entry for entry in self._common if issubclass(entry, CommandEntry)]

    def commands(self, playing: AnySpec | None = None) -> tuple[type[CommandEntry], ...]:
        """Each entry that has a command word. Where two share a word, the first is meant."""
        others = [entry for spec in self.families() for entry in spec.commands]
        return (*(playing.commands if playing else ()), *self.common_commands(), *others)

    def entry_types(self) -> list[type[Entry]]:
        """Every class of entry that a session file may hold."""
        own = (entry for spec in self.families() for entry in (*spec.commands, spec.setup_type))
        return [*self._common, *own]
