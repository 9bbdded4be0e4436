"""Drives a game: each turn is a coroutine that asks questions and is answered."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Generator
from typing import Any, NamedTuple, Self

Faces = tuple[int, ...]
Reply = Faces | str
PASS = "pass"


class Illegal(Exception):
    """The rules do not allow it. Each `{}` in the cause stands for one of `players`."""

    def __init__(self, cause: str, *players: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.players = players


class Question(NamedTuple):
    """Awaiting it gives the reply. A `live` one gives None after a ruling, to be asked afresh."""

    key: str
    player: str
    dice: Faces = ()
    offers: tuple[str, ...] = ()
    ability: str = ""
    live: bool = False

    def __await__(self) -> Generator["Question", Any, Any]:
        return (yield self)

    def accepts(self, reply: Reply) -> bool:
        if isinstance(reply, str):
            return reply in self.offers
        # The dice of one question are all of one kind.
        return 0 < len(reply) == len(self.dice) and min(reply) > 0 and max(reply) <= self.dice[0]


class MatchEnded(NamedTuple):
    winners: tuple[str, ...]
    stopped: bool


class Game(ABC):
    """Everything that outlives a turn. Between turns it can be copied; a coroutine cannot."""

    __slots__ = ("happenings", "over", "turn", "winners")

    def __init__(self, turn: int = 0) -> None:
        self.turn = turn
        self.over = False
        self.winners: tuple[str, ...] = ()
        self.happenings: list[object] = []

    def blank_copy(self) -> Self:
        """A twin with only the fields of this base class filled in."""
        twin = object.__new__(type(self))
        twin.turn, twin.over, twin.winners = self.turn, self.over, self.winners
        twin.happenings = []
        return twin

    def finish(self, winners: tuple[str, ...], *, stopped: bool = False) -> None:
        self.over, self.winners = True, winners
        self.happenings.append(MatchEnded(winners, stopped))

    @abstractmethod
    def copy(self) -> Self: ...

    @abstractmethod
    async def play_turn(self) -> None: ...

    @abstractmethod
    def stop(self) -> bool:
        """The `end` entry, in the shape of a ruling."""

    @abstractmethod
    def receipt(self) -> str:
        """The figures as they stand, in a form that is stored and must never change."""


# Changes the game from outside, and says whether that has ended the turn.
Ruling = Callable[[Any], bool]


class Mark(NamedTuple):
    """An immutable bookmark: the game as the turn began, and what has been said since."""

    game: Game
    moves: tuple[Reply | Ruling, ...] = ()


class Match:
    """A game in play, resumed from a mark that it leaves untouched."""

    __slots__ = ("_moves", "_start", "_turn", "game", "question")

    _turn: Coroutine[Any, Any, None]
    _moves: tuple[Reply | Ruling, ...]
    _start: Game

    def __init__(self, mark: Mark) -> None:
        self.game = mark.game.copy()
        self.question: Question | None = None
        self._next_turn(mark.game)
        for move in mark.moves:
            if callable(move):
                self.overrule(move)
            else:
                self.reply(move)

    @property
    def mark(self) -> Mark:
        return Mark(self._start, self._moves)

    def reply(self, reply: Reply) -> None:
        if self.question is None or not self.question.accepts(reply):
            raise Illegal("that does not answer the question being asked")
        self._moves += (reply,)
        self._send(reply)

    def overrule(self, ruling: Ruling) -> None:
        if self.question is None:
            raise Illegal("The match is over: undo to reopen it")
        self._moves += (ruling,)
        if ruling(self.game):
            self._next_turn(self.game.copy())
        elif self.question.live:
            self._send(None)

    def _send(self, reply: Reply | None) -> None:
        try:
            self.question = self._turn.send(reply)
            return
        except StopIteration:
            pass
        self._next_turn(self.game.copy())

    def _next_turn(self, start: Game) -> None:
        self._start, self._moves, self.question = start, (), None
        if not self.game.over:
            self._turn = self.game.play_turn()
            self._send(None)
