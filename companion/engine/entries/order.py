"""The rulings on the order of play: `turn`, `skip`, `swap` and `end`."""

from itertools import takewhile
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from companion.engine.entries.players import PlayerRuling, read_player
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import CommandEntry, PlayerId, Scope, Usage, spelled
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.rules.game import Game
from companion.engine.rules.happenings import TurnFilledIn
from companion.engine.rules.sides import members_of
from companion.text import listed


class GiveTurn(PlayerRuling):
    type: Literal["turn"] = "turn"
    # Whether a resume put it in, to keep the turns in the order that they were played.
    filled_in: Annotated[bool, Field(exclude_if=lambda filled_in: not filled_in)] = False

    scope: ClassVar[Scope] = Scope.TURN
    usage = Usage("turn NAME", "Make it that player's turn; it also settles initiative", "turn Bob")

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> Self:
        given, name = super().read(words, snapshot), snapshot.roster.name
        if snapshot.running and (passed := _passed_over(snapshot.latest.game, given.who)):
            goes_on = f"Play goes on from {name(given.who)}"
            words.remarks.append(f"{goes_on}, passing over {listed(map(name, passed))}")
        return given

    def apply(self, projector: Projector) -> None:
        projector.running().overrule_between_turns(self._give)

    def _give(self, game: Game[Any]) -> bool:
        if self.filled_in:
            game.happenings.append(TurnFilledIn(self.who, _passed_over(game, self.who)))
        return game.give_turn(self.who)


def _passed_over(game: Game[Any], player: str) -> tuple[str, ...]:
    """The sides still in, from the one whose turn it is up to that player's."""
    sides, due = [side for side, figure in game.figures().items() if figure], game.side_in_turn()
    if due not in sides or game.turn <= 1:  # Who starts is not a turn missed.
        return ()
    circle = sides[sides.index(due) :] + sides[: sides.index(due)]
    return tuple(takewhile(lambda side: player not in members_of(side), circle))


class Skip(CommandEntry):
    type: Literal["skip"] = "skip"

    scope: ClassVar[Scope] = Scope.TURN
    usage = Usage("skip", "Pass over the turn that is waiting", "skip")

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Skip":
        words.finish("skip stands alone, and loses the turn that is waiting")
        return cls()

    def apply(self, projector: Projector) -> None:
        projector.running().overrule_between_turns(lambda game: game.skip())

    def spell(self, before: Snapshot) -> str:
        return "skip"


class Swap(CommandEntry):
    type: Literal["swap"] = "swap"
    who: PlayerId
    other: PlayerId

    scope: ClassVar[Scope] = Scope.TURN
    usage = Usage("swap NAME NAME", "Two players, or their teams, trade seats", "swap Ann Cat")

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Swap":
        who, other = (read_player(words, snapshot, cls.usage) for _ in range(2))
        words.finish(cls.usage.form)
        return cls(who=who, other=other)

    def apply(self, projector: Projector) -> None:
        projector.running().overrule_between_turns(lambda game: game.swap(self.who, self.other))

    def spell(self, before: Snapshot) -> str:
        return spelled("swap", *(quoted(before.roster.name(id)) for id in (self.who, self.other)))


class End(CommandEntry):
    type: Literal["end"] = "end"

    usage = Usage("end", "Stop the match where it stands", "end")

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "End":
        words.finish("end stands alone")
        return cls()

    def apply(self, projector: Projector) -> None:
        projector.running().overrule(lambda game: game.stop())

    def spell(self, before: Snapshot) -> str:
        return "end"
