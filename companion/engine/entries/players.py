"""The entries about who is playing, `rename` and `join`, and how a ruling reads a player."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.entries.line_ups import LineUps
from companion.engine.parsing import names
from companion.engine.parsing.line_up import MOST_PLAYERS
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.words import Words
from companion.engine.replay.entry import (
    CarryOver,
    CommandEntry,
    Entry,
    PlayerId,
    PlayerName,
    Scope,
    Usage,
    spelled,
)
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.rules.game import Game, Illegal
from companion.engine.rules.roster import NOT_YET_NAMED, Roster
from companion.engine.rules.sides import is_team
from companion.errors import Refusal
from companion.text import fold
from events.frozen import Text


def read_player(words: Words, snapshot: Snapshot, usage: Usage) -> str:
    """The id of the player or team in the running match that the next word names."""
    game = snapshot.running_game()
    word, sides = names.take(words, snapshot.roster, usage.form), game.sides_in_play()
    ids = sides if is_team(word) else game.players()
    return names.player(word, "in this match", ids, snapshot.roster, words.remarks)


class PlayerRuling(CommandEntry):
    """A ruling whose line is its command word and one player."""

    who: PlayerId

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> Self:
        who = read_player(words, snapshot, cls.usage)
        words.finish(cls.usage.form)
        return cls.model_validate({"who": who})

    def spell(self, before: Snapshot) -> str:
        return spelled(self.usage.word, quoted(before.roster.name(self.who)))


class Rename(CommandEntry):
    type: Literal["rename"] = "rename"
    who: PlayerId
    was: Text
    name: Text
    # Whether the name is another player's, with whom this one becomes one person.
    merges: Annotated[bool, Field(exclude_if=lambda merges: not merges)] = False

    scope: ClassVar[Scope] = Scope.SESSION
    usage = Usage(
        "rename OLD NEW",
        "Change a name everywhere, or make two names one person",
        "rename Ann Anna",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Rename":
        form, roster = cls.usage.form, snapshot.roster
        # The last word is the new name, even if with it the old one would be somebody else's.
        length = names.known_length(words.phrase(), roster)
        old = names.take(
            words, roster, form, most=length - 1 if words.count() == length else length
        )
        who = names.player(old, "anyone's name", roster.names(), roster, words.remarks)
        name = names.checked(words.need("the new name", form))
        words.finish(f"{form}, with quotes round a name that has spaces")
        return cls.of(who, name, roster)

    @classmethod
    def of(cls, who: str, name: str, roster: Roster) -> "Rename":
        other = roster.lookup(name)
        if other is None or other == who:
            return cls(who=who, was=roster.name(who), name=name)
        return cls(who=who, was=roster.name(who), name=roster.name(other), merges=True)

    def apply(self, projector: Projector) -> None:
        other = projector.roster.find(self.name)
        if self.merges and other and other != self.who:
            self._merge(projector, other)
        else:
            projector.roster = projector.roster.renamed(self.who, self.name)

    def _merge(self, projector: Projector, other: str) -> None:
        roster, line_ups = projector.roster, projector.extra(LineUps)
        if self.who not in roster.names():
            raise Illegal(NOT_YET_NAMED, self.who)
        if (match := line_ups.shared_match(self.who, other, roster)) is not None:
            where = f"sat in match {match}" if match else "are in one result"
            cause = f"{{}} and {{}} both {where}, so they cannot be one person"
            raise Illegal(cause, self.who, other)
        # The latest match goes on under the id that it has.
        kept, gone = (self.who, other) if self.who in line_ups.latest else (other, self.who)
        projector.roster = roster.made_one(kept, gone, self.name)
        for spec in projector.catalog.families():
            spec.merge_players(projector, kept, gone)

    def spell(self, before: Snapshot) -> str:
        return spelled("rename", quoted(self.was), quoted(self.name))

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        change = f"and {self.name} are one person" if self.merges else f"is renamed {self.name}"
        return [LogLine(f"{self.was} {change}", LineKind.RULING)]

    def restated(self, change: CarryOver) -> "Rename":
        who = change.id(self.who)
        return self.model_copy(update={"who": who, "was": change.now.roster.name(who)})


def _everyone(game: Game[Any]) -> set[str]:
    """The sides that have a seat, or are about to."""
    return {*game.sides_in_play(), *game.sides_for_rematch()}


def _seated(snapshot: Snapshot) -> int:
    return len(_everyone(snapshot.running_game())) if snapshot.running else 0


def _check_room(snapshot: Snapshot) -> None:
    """Not checked on replay, so that a stored match that is over the limit still opens."""
    if _seated(snapshot) >= MOST_PLAYERS:
        raise Refusal(f"The match is full: it takes at most {MOST_PLAYERS} players")


class Join(CommandEntry):
    type: Literal["join"] = "join"
    name: PlayerName
    after: PlayerId = ""

    usage = Usage(
        "join NAME [after NAME]",
        "Seat a latecomer in a ring or on a sheet; in the Well, from its next game",
        "join Dan after Bob",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Join":
        name = names.as_introduced(
            names.take(words, snapshot.roster, cls.usage.form), snapshot.roster
        )
        after = ""
        if (word := words.peek()) and fold(word.raw) == "after":
            words.take()
            after = read_player(words, snapshot, cls.usage)
        words.finish(f"{cls.usage.form}, with quotes round a name that has spaces")
        _check_room(snapshot)
        return cls(name=name, after=after)

    @classmethod
    def suggest(cls, words: list[str], snapshot: Snapshot) -> list[str]:
        if not words:
            return list(snapshot.roster.names().values())
        return ["after"] if len(words) == 1 else []

    def apply(self, projector: Projector) -> None:
        projector.running()
        projector.roster = projector.roster.with_names([self.name])
        player, line_ups = projector.roster.id_of(self.name), projector.extra(LineUps)
        projector.spec.join(projector, player, self.after)
        projector.set_extra(line_ups.seating(line_ups.latest | {player}, projector.number))

    def spell(self, before: Snapshot) -> str:
        after = f"after {quoted(before.roster.name(self.after))}" if self.after else ""
        return spelled("join", quoted(self.name), after)

    def restated(self, change: CarryOver) -> Entry:
        if _seated(change.now) >= _seated(change.was):  # The correction has filled a seat.
            _check_room(change.now)
        return super().restated(change)


class Leave(PlayerRuling):
    type: Literal["leave"] = "leave"

    usage = Usage("leave NAME", "Leave a sheet or, from its next game, the Well", "leave Cat")

    def apply(self, projector: Projector) -> None:
        match = projector.running()
        match.overrule(lambda game: game.leave(self.who))
        if self.who in match.game.players():
            projector.remarks.append("Until then anyone may roll for them, or skip their turn")


class Concede(PlayerRuling):
    type: Literal["concede"] = "concede"

    usage = Usage("concede NAME", "That player's side gives up", "concede Bob")

    def apply(self, projector: Projector) -> None:
        projector.running().overrule(lambda game: game.concede(self.who))
