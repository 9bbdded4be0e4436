"""The entries that make a character: `character` and `respec`."""

from typing import ClassVar, Literal

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.parsing import names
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
from companion.engine.rules.game import Illegal
from companion.games.duel.entries.builds import KEYS, carried_build, read_build, spell_build
from companion.games.duel.party import Party, characters, running_duel
from companion.games.duel.prose.wording import loadout_text, race_help
from companion.games.duel.rules import rulings
from companion.games.duel.rules.build import Build
from companion.text import article, sentence
from events.envelope import FromDevice


class Character(CommandEntry):
    type: Literal["character"] = "character"
    name: PlayerName
    build: Build
    by: FromDevice = None
    scope: ClassVar[Scope] = Scope.SESSION
    essential: ClassVar[bool] = True
    outlasts_turn: ClassVar[bool] = True
    usage = Usage(
        "character NAME RACE [CLASS] atk=N [spells=A,B] [points=N]",
        "Define a character for later matches",
        "character Ann elf ranger atk=3 spells=flameburst,dispel",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Character":
        name = names.as_introduced(
            names.take(words, snapshot.roster, cls.usage.form), snapshot.roster
        )
        return cls(
            name=name, build=read_build(words, snapshot.extra(Party).rulebook(), cls.usage.form)
        )

    @classmethod
    def suggest(cls, words: list[str], snapshot: Snapshot) -> list[str]:
        return _key_words(words) if words else list(snapshot.roster.names().values())

    def apply(self, projector: Projector) -> None:
        party = projector.extra(Party)
        race = party.rulebook().loadout(self.build).race
        if race.rolls or race.atk < 0 or race.defence < 0:  # These would come as a surprise.
            projector.remarks.append(f"{race.name}: {race_help(race)}")
        projector.roster = projector.roster.with_names([self.name])
        projector.set_extra(party.with_build(projector.roster.id_of(self.name), self.build))

    def spell(self, before: Snapshot) -> str:
        return spelled("character", quoted(self.name), spell_build(self.build))

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        loadout = after.extra(Party).rulebook().loadout(self.build)
        id, duel = after.roster.id_of(self.name), running_duel(after)
        text = f"{name(id)}: {loadout_text(loadout)}"
        if (loadout.atk, loadout.defence) != (self.build.atk, self.build.points - self.build.atk):
            text += " (the race's bonus is counted)"
        if self.build.spells and loadout.role.all_spells:
            text += f". {sentence(article(loadout.role.name))} need not choose spells"
        if duel and id in duel.fighters:
            line = spelled("respec", quoted(self.name), spell_build(self.build))
            text += f", from the next match. For this one: {line}"
        return [LogLine(text, LineKind.SETUP)]

    def restated(self, change: CarryOver) -> Entry:
        build = carried_build(self.build, change)
        return super().restated(change).model_copy(update={"build": build})


class Respec(CommandEntry):
    type: Literal["respec"] = "respec"
    who: PlayerId
    build: Build

    usage = Usage(
        "respec NAME BUILD",
        "Change a character from the next turn of this match; name only what changes",
        "respec Ann atk=4",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Respec":
        party, word = snapshot.extra(Party), names.take(words, snapshot.roster, cls.usage.form)
        who = names.player(
            word, "a character", characters(snapshot), snapshot.roster, words.remarks
        )
        return cls(
            who=who,
            build=read_build(words, party.rulebook(), cls.usage.form, _playing(who, snapshot)),
        )

    @classmethod
    def suggest(cls, words: list[str], snapshot: Snapshot) -> list[str]:
        return _key_words(words)

    def apply(self, projector: Projector) -> None:
        party = projector.extra(Party)
        party.rulebook().loadout(self.build)
        if self.who not in party.builds:
            raise Illegal("{} has no character", self.who)
        projector.set_extra(party.with_build(self.who, self.build))
        duel = running_duel(projector)
        if duel and self.who in duel.fighters:
            projector.running().overrule(lambda game: rulings.respec(game, self.who, self.build))

    def spell(self, before: Snapshot) -> str:
        return spelled("respec", quoted(before.roster.name(self.who)), spell_build(self.build))

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        duel = running_duel(after)
        playing = duel.rulebook if duel and self.who in duel.fighters else None
        plays = loadout_text((playing or after.extra(Party).rulebook()).loadout(self.build))
        return [LogLine(f"From the next turn {name(self.who)} plays {plays}", LineKind.RULING)]

    def belongs_to_match(self, before: Snapshot) -> bool:
        return before.running

    def restated(self, change: CarryOver) -> Entry:
        build = carried_build(self.build, change)
        return super().restated(change).model_copy(update={"build": build})

    def without_its_match(self, before: Snapshot) -> Character:
        return Character(name=before.roster.name(self.who), build=self.build)


def _playing(player: str, snapshot: Snapshot) -> Build:
    """The build that a player has in the running match, or else for the next."""
    duel = running_duel(snapshot)
    if duel and (fighter := duel.fighters.get(player)):
        return (fighter.next_loadout or fighter.loadout).build
    return snapshot.extra(Party).builds[player]


def _key_words(words: list[str]) -> list[str]:
    """The keys, once the name and the race have been typed."""
    return [f"{key}=" for key in KEYS] if len(words) >= 2 else []
