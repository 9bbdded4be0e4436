"""The entries that make a character: `character` and `respec`."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.parsing import names
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import choose, find, find_phrase, reject
from companion.engine.parsing.words import Setting, Words, whole_number
from companion.engine.replay.entry import (
    CommandEntry,
    PlayerId,
    PlayerName,
    Scope,
    Usage,
    spelled,
)
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.rules.game import Illegal
from companion.errors import Refusal
from companion.games.duel.party import Party, characters, running_duel
from companion.games.duel.prose.wording import loadout_text, printed_names
from companion.games.duel.rules import rulings
from companion.games.duel.rules.build import HANDICAPS, POINTS, Build
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.races import Race
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.text import clip, count, listed

_KEYS = ("atk", "def", "spells", "points")


class Character(CommandEntry):
    type: Literal["character"] = "character"
    name: PlayerName
    build: Build

    scope: ClassVar[Scope] = Scope.SESSION
    essential: ClassVar[bool] = True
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
        return cls(name=name, build=_read_build(words, snapshot.extra(Party).rulebook(), cls.usage))

    @classmethod
    def suggest(cls, words: list[str], snapshot: Snapshot) -> list[str]:
        return _key_words(words) if words else list(snapshot.roster.names().values())

    def apply(self, projector: Projector) -> None:
        party = projector.extra(Party)
        party.rulebook().loadout(self.build)
        projector.roster = projector.roster.with_names([self.name])
        projector.set_extra(party.with_build(projector.roster.id_of(self.name), self.build))

    def spell(self, before: Snapshot) -> str:
        return spelled("character", quoted(self.name), _spell_build(self.build))

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        loadout = after.extra(Party).rulebook().loadout(self.build)
        id, duel = after.roster.id_of(self.name), running_duel(after)
        text = f"{name(id)}: {loadout_text(loadout)}"
        if duel and id in duel.fighters:
            text += ", from the next match (respec changes this one)"
        return [LogLine(text, LineKind.SETUP)]


class Respec(CommandEntry):
    type: Literal["respec"] = "respec"
    who: PlayerId
    build: Build

    usage = Usage(
        "respec NAME RACE [CLASS] atk=N [spells=A,B] [points=N]",
        "Change a character from the next turn of this match",
        "respec Ann orc thief atk=4",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> "Respec":
        party, word = snapshot.extra(Party), names.take(words, snapshot.roster, cls.usage.form)
        who = names.player(
            word, "a character", characters(snapshot), snapshot.roster, words.remarks
        )
        return cls(who=who, build=_read_build(words, party.rulebook(), cls.usage))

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
        return spelled("respec", quoted(before.roster.name(self.who)), _spell_build(self.build))

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        duel = running_duel(after)
        playing = duel.rulebook if duel and self.who in duel.fighters else None
        plays = loadout_text((playing or after.extra(Party).rulebook()).loadout(self.build))
        return [LogLine(f"From the next turn {name(self.who)} plays {plays}", LineKind.RULING)]

    def belongs_to_match(self, before: Snapshot) -> bool:
        return before.running


def _key_words(words: list[str]) -> list[str]:
    """The keys, once the name and the race have been typed."""
    return [f"{key}=" for key in _KEYS] if len(words) >= 2 else []


def _spell_build(build: Build) -> str:
    spells = f"spells={','.join(build.spells)}" if build.spells else ""
    points = "" if build.points == POINTS else f"points={build.points}"
    return spelled(build.race, build.role, f"atk={build.atk}", spells, points)


def _read_build(words: Words, rulebook: Rulebook, usage: Usage) -> Build:
    before, keyed = words.settings()
    for key in keyed.keys() - set(_KEYS):
        reject(f"{key}=", "part of a character", [f"{known}=" for known in _KEYS])
    printed = printed_names(rulebook.spells)
    typed = keyed["spells"].take_list(printed) if "spells" in keyed else []
    plain = [word.text for word in (*before, *(w for s in keyed.values() for w in s.following))]
    if not plain:
        raise Refusal(f"The race is missing: choose {listed(rulebook.races, 'or')}")
    race, role = _take(plain, "a race", rulebook.races), ""
    if plain:
        role = _take(plain, "a class", rulebook.classes)
    if plain:
        raise Refusal(f"“{clip(plain[0])}” is one word too many: {usage.form}")
    spells = tuple(choose(spell, "a spell", rulebook.spells, printed) for spell in typed)
    points = whole_number(keyed["points"].value) if "points" in keyed else POINTS
    if points is None or points not in HANDICAPS:
        accepted = f"{HANDICAPS[0]} to {HANDICAPS[-1]}"
        raise Refusal(f"points={clip(keyed['points'].value)} will not do: it takes {accepted}")
    atk = _attack_points(keyed, points)
    return Build(race=race, role=role, atk=atk, spells=spells, points=points)


def _take(plain: list[str], what: str, things: Mapping[str, Race | CharacterClass]) -> str:
    """Take the race or class that `plain` starts with."""
    ids, printed = {id: id for id in things}, printed_names(things)
    # One of two words may be shortened as a whole, as in `lich l`.
    hyphened = find("-".join(plain), ids) if plain[1:] else None
    found, length = (hyphened, len(plain)) if hyphened else find_phrase(plain, ids, printed=printed)
    if found is None:
        reject(plain[0], what, ids)
    del plain[:length]
    return found


def _attack_points(keyed: dict[str, Setting], points: int) -> int:
    split, total = {}, count(points, "point")
    for key in ("atk", "def"):
        if key in keyed:
            number = whole_number(keyed[key].value)
            if number is None or number > points:
                raise Refusal(
                    f"{key}={clip(keyed[key].value)} will not do: Atk and Def share {total}"
                )
            split[key] = number
    if not split:
        raise Refusal(f"Say how the {total} are split: atk=1 leaves {points - 1} for Def")
    if len(split) == 2 and sum(split.values()) != points:
        raise Refusal(f"atk and def must add up to {total}, not {sum(split.values())}")
    return split["atk"] if "atk" in split else points - split["def"]
