"""What a match came to, gathered one snapshot at a time."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Protocol

from msgspec import Struct

from companion.engine.display.document import Block, Chart, Paragraph
from companion.engine.display.log import Names
from companion.engine.display.styled import Prose
from companion.engine.rules.game import Game
from companion.engine.rules.happenings import MatchEnded
from companion.engine.rules.setup import MatchTerms
from companion.engine.rules.sides import members_of, verb_for
from companion.text import listed, sentence


class Highlight(Struct, frozen=True):
    """Of a night's highlights with one title, the one with the highest score is told."""

    title: str
    score: int
    text: str


class Score(Struct, frozen=True):
    """What one match adds to a player's standing."""

    player: str
    side: str
    # Whether it counts as a match that they have played.
    played: bool
    won: bool
    # None in a game that is not played for chips.
    net: int | None
    # Their side's total, in a game of points.
    points: int | None = None


class Ending(StrEnum):
    """How a match that is over came to its end."""

    PLAYED_OUT = "played out"
    CONCEDED = "conceded"
    RULING = "GM ruling"
    STOPPED = "stopped"


class Series:
    """A figure for each side at each step of a match. A side that is absent counts as 0."""

    def __init__(self) -> None:
        self.values: dict[str, list[int]] = {}
        self.points = 0

    def add(self, figures: dict[str, int]) -> None:
        for id in figures:
            if id not in self.values:
                self.values[id] = [0] * self.points
        for id, values in self.values.items():
            values.append(figures.get(id, 0))
        self.points += 1

    def chart(self, title: str, step: str, name: Names) -> Chart:
        return Chart(title, step, {name(id): list(values) for id, values in self.values.items()})


class MatchMoment(Protocol):
    """A match just after one of its entries. A `Snapshot` is one."""

    happenings: tuple[Any, ...]

    @property
    def latest(self) -> Any: ...


class Outcome(ABC):
    """What the reports count: a match, or a result that was kept elsewhere."""

    # Its game's id, which is empty for one that the program does not know, and its name.
    game_id = title = ""
    # The match's number, or 0.
    number = 0
    house_rules: Sequence[str] = ()
    # None until it is over.
    ending: Ending | None = None

    @abstractmethod
    def scores(self) -> list[Score]:
        """What every report adds up. A match counts once it is over, and `net` always."""

    @abstractmethod
    def outcome(self, name: Names, *, latest: bool) -> str:
        """Such as "Ann wins in 12 turns". Only the `latest` match can still be in play."""

    def tallies(self) -> dict[str, Mapping[str, int]]:
        """Figures by player that add up over a night, each under its heading."""
        return {}

    def builds(self) -> dict[str, str]:
        """What each player played as, such as "Elf Ranger", in a game with characters."""
        return {}

    def summary(self, name: Names) -> str:
        """A sentence on how it came to that, or nothing."""
        return ""

    def highlights(self, name: Names) -> list[Highlight]:
        return []


class Results(Outcome):
    """Any game's results. A game overrides what it can say better."""

    last: MatchMoment
    # What the exported log calls the match's whole story, which is folded away.
    fold_title = "Turn by turn"

    def __init__(self, info: MatchTerms, unit: str) -> None:
        """`unit` is what the game's score counts."""
        self.info, self.unit, self.number = info, unit, info.number
        self.course = Series()

    def add(self, snapshot: MatchMoment) -> None:
        """Take in the match's next snapshot, beginning with that of its `new`."""
        self.last = snapshot
        if snapshot.happenings:
            self.note(snapshot.happenings)
            for happening in snapshot.happenings:
                if type(happening) is MatchEnded:
                    self.ending = Ending.STOPPED if happening.stopped else self.ending_by_rules()

    def ending_by_rules(self) -> Ending:
        """How the entry of `last` has ended the match, given that it did not stop it."""
        return Ending.PLAYED_OUT

    def note(self, happenings: Sequence[Any]) -> None:
        """Gather what is wanted from the happenings of `last`."""
        self.course.add(self.game.figures())

    @property
    def game(self) -> Game[Any]:
        game: Game[Any] = self.last.latest.game
        return game

    def players(self) -> list[str]:
        """Everyone who has had a seat."""
        return list(self.sides())

    def sides(self) -> dict[str, str]:
        """The side of each player who is still in the match's figures."""
        return {player: side for side in self.game.figures() for player in members_of(side)}

    def net(self) -> dict[str, int]:
        """Chips won or lost in finished games, by player, if the game is played for them."""
        return {}

    def scores(self) -> list[Score]:
        game, sides, net = self.game, self.sides(), self.net()
        winners = {player for side in game.winners for player in members_of(side)}
        return [
            Score(
                player=player,
                side=sides.get(player, player),
                played=game.over,
                won=player in winners,
                net=net.get(player),
            )
            for player in self.players()
        ]

    def outcome(self, name: Names, *, latest: bool) -> str:
        game = self.game
        if not game.over:
            return "Still in play" if latest else "Abandoned"
        stopped = self.ending is Ending.STOPPED
        if not game.winners:
            return "Stopped with no winner" if stopped else "A draw"
        verb = "share it" if len(game.winners) > 1 else verb_for(game.winners[0], "win")
        won = f"{listed(map(name, game.winners))} {verb}{self.margin()}{self.cause(name)}"
        return f"Stopped early: {won}" if stopped else won

    def margin(self) -> str:
        """What follows "Ann wins", such as " in 12 turns"."""
        return ""

    def cause(self, name: Names) -> str:
        """What ends the outcome of a match that the dice did not decide."""
        return ", by a GM ruling" if self.ending is Ending.RULING else ""

    def course_chart(self, name: Names) -> Chart:
        """The score as the match went."""
        return self.course.chart(self.unit, "Step", name)

    def turning_points(self, name: Names) -> list[Prose]:
        """The few moments that decided the match, in order."""
        return []

    def opening(self, name: Names) -> list[Block]:
        """The tables and charts that the exported log shows before the match's story."""
        chart = self.course_chart(name)
        return [chart] if chart.points > 2 and not chart.is_flat else []

    def closing(self, name: Names) -> list[Block]:
        """How things stood at the end, for the exported log."""
        shown = ", ".join(f"{name(side)} {figure}" for side, figure in self.game.figures().items())
        when = "at the end" if self.game.over else "when play paused"
        return [Paragraph(f"{sentence(self.unit)} {when}: {shown}.")]


class Luck(Struct, frozen=True):
    """How far some dice favoured a player, with the variance of one of them."""

    player: str
    above_expected: float
    variance: float
    dice: int
