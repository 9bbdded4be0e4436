"""The rulings on the order of play: `turn`, `skip` and `swap`."""

from typing import ClassVar, Literal

from companion.engine.common_entries import read_player
from companion.engine.entry import CommandEntry, Scope, Usage, spelled
from companion.engine.log import quoted
from companion.engine.snapshot import Projector, Snapshot
from companion.engine.words import Words
from events.envelope import Text


class GiveTurn(CommandEntry):
    type: Literal["turn"] = "turn"
    who: Text

    scope: ClassVar[Scope] = Scope.TURN
    usage = Usage("turn NAME", "Make it that player's turn; it also settles initiative", "turn Bob")

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "GiveTurn":
        who = read_player(words, snapshot, cls.usage)
        words.finish(cls.usage.form)
        return cls(who=who)

    def apply(self, projector: Projector) -> None:
        projector.running().overrule_between_turns(lambda game: game.give_turn(self.who))

    def spell(self, before: Snapshot) -> str:
        return spelled("turn", quoted(before.roster.name(self.who)))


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
    who: Text
    other: Text

    scope: ClassVar[Scope] = Scope.TURN
    player_fields: ClassVar[tuple[str, ...]] = ("who", "other")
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
