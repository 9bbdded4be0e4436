"""Runs entries through the rules, leaving an immutable frame after each."""

from functools import partial
from typing import NamedTuple

from companion.entries import (
    Adjust,
    Answers,
    Character,
    Clear,
    Concede,
    End,
    Entry,
    Join,
    Leave,
    New,
    Note,
    Rename,
    Respec,
)
from companion.projection.roster import NOBODY, Roster
from companion.rules import VERSION, games
from companion.rules.duel import rulings as duel_rulings
from companion.rules.duel.build import kit_of
from companion.rules.duel.game import Duel
from companion.rules.match import Game, Illegal, Mark, Match
from companion.rules.well import rulings as well_rulings
from companion.rules.well.game import Well

NO_MATCH = "No match is running: start one with new, such as: new well Ann Bob"


class Abandoned(NamedTuple):
    """A happening: a new match has displaced one that was unfinished."""


class Frame(NamedTuple):
    """The table just after an entry. It stands alone, so any moment can be resumed at once."""

    roster: Roster = NOBODY
    # The latest match: the entry that began it, its first players, its number, and where it stands.
    setup: New | None = None
    sides: tuple[tuple[str, ...], ...] = ()
    number: int = 0
    mark: Mark | None = None
    # What the entry brought about, the turn that it was made in, and the figures after it.
    happenings: tuple[object, ...] = ()
    turn: int = 0
    receipt: str = ""

    def resume(self) -> Match | None:
        return Match(self.mark) if self.mark else None

    @property
    def running(self) -> bool:
        return self.mark is not None and not self.mark.game.over

    def leads_on_like(self, other: "Frame") -> bool:
        """For two frames at the start of a match: whether all that follows is the same."""
        return (self.roster, self.setup, self.number) == (other.roster, other.setup, other.number)


class Play:
    """Play going forward from a frame. After a refusal it is spoilt: start again from the frame."""

    def __init__(self, frame: Frame) -> None:
        self.roster, self.setup, self.number = frame.roster, frame.setup, frame.number
        self.sides, self.match = frame.sides, frame.resume()
        if self.match:
            self.match.game.happenings.clear()

    def apply(self, entry: Entry) -> Frame:
        try:
            if entry.type == "answers":
                turn = self._answer(entry)
            else:
                turn = self.match.game.turn if self.match else 0
                self._command(entry)
        except Illegal as illegal:
            raise self.roster.refusal(illegal) from None
        match = self.match
        if match is None:
            return Frame(self.roster)
        game = match.game
        happenings = tuple(game.happenings)
        game.happenings.clear()
        return Frame(
            self.roster,
            self.setup,
            self.sides,
            self.number,
            match.mark,
            happenings,
            turn,
            game.receipt(),
        )

    def _answer(self, entry: Answers) -> int:
        match = self.running()
        for answer in entry.answers:
            asked = match.question
            if (
                asked is None
                or asked.key != answer.key
                or asked.player != answer.player
                or asked.dice != answer.dice
                or asked.ability != answer.ability
            ):
                raise Illegal("it answers a question that was not being asked")
            turn = match.game.turn
            match.reply(answer.faces or answer.word)
        return turn

    def _command(self, entry: Entry) -> None:
        match entry:
            case Note():
                pass
            case Character(name=name, build=build):
                kit_of(build)
                self.roster = self.roster.knowing([name])
                self.roster = self.roster.with_build(self.roster.id_of(name), build)
            case New():
                self._begin(entry)
            case End():
                self.running().overrule(lambda game: game.stop())
            case Rename(who=who, name=name):
                self.roster = self.roster.renaming(who, name)
            case Respec(who=who, build=build):
                kit_of(build)
                if who not in self.roster.builds:
                    raise Illegal("{} has no character", who)
                self.roster = self.roster.with_build(who, build)
                game = self.match.game if self.match and self.match.question else None
                if isinstance(game, Duel) and who in game.fighters:
                    self.running().overrule(partial(duel_rulings.respec, player=who, build=build))
            case Adjust(figure="hp", who=who):
                ruling = partial(duel_rulings.adjust, who=who, change=entry.applied_to)
                self._playing(Duel, "The Well has chips, not HP").overrule(ruling)
            case Adjust(who=who):
                ruling = partial(well_rulings.adjust, player=who, change=entry.applied_to)
                self._playing(Well, "This match has HP, not chips").overrule(ruling)
            case Clear(who=who, what=what):
                match = self._playing(Duel, "The Well has no waits or conditions")
                match.overrule(partial(duel_rulings.clear, who=who, what=what))
            case Concede(who=who):
                match = self._playing(Duel, "Nobody concedes in the Well: use leave, or end")
                match.overrule(partial(duel_rulings.concede, who=who))
            case Join(name=name):
                match = self._playing(Well, "Only the Well can be joined: use new")
                self.roster = self.roster.knowing([name])
                match.overrule(partial(well_rulings.join, player=self.roster.id_of(name)))
            case Leave(who=who):
                match = self._playing(Well, "Only the Well can be left: use concede")
                match.overrule(partial(well_rulings.leave, player=who))

    def _begin(self, entry: New) -> None:
        if entry.rules != VERSION:
            raise Illegal(f"it was played under version {entry.rules} of the rules: upgrade")
        roster = self.roster = self.roster.knowing(name for side in entry.sides for name in side)
        self.sides = tuple(tuple(map(roster.id_of, side)) for side in entry.sides)
        match = games.start(entry.game, self.sides, entry.builds, entry.options)
        if self.match and self.match.question:
            match.game.happenings.insert(0, Abandoned())
        self.match, self.setup, self.number = match, entry, self.number + 1

    def running(self) -> Match:
        if self.match is None:
            raise Illegal(NO_MATCH)
        if self.match.question is None:
            raise Illegal("The match is over: undo reopens it, and new or rematch starts another")
        return self.match

    def _playing(self, kind: type[Game], otherwise: str) -> Match:
        match = self.running()
        if not isinstance(match.game, kind):
            raise Illegal(otherwise)
        return match
