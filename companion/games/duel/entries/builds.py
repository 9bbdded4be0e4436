"""Reads a build as it is typed, whole or only what changes, and spells one out."""

from collections.abc import Mapping

from companion.engine.parsing.word_lookup import choose, find, find_phrase, reject
from companion.engine.parsing.words import Setting, Words, whole_number
from companion.engine.replay.entry import CarryOver, spelled
from companion.errors import Refusal
from companion.games.duel.prose.wording import printed_names
from companion.games.duel.rules.build import HANDICAPS, POINTS, Build
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.races import Race
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.text import clip, count, listed

KEYS = ("atk", "def", "spells", "points")


def spell_build(build: Build) -> str:
    spells = f"spells={','.join(build.spells)}" if build.spells else ""
    points = "" if build.points == POINTS else f"points={build.points}"
    return spelled(build.race, build.role, f"atk={build.atk}", spells, points)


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


def read_build(
    words: Words, rulebook: Rulebook, form: str, base: Build | None = None, *, merge: bool = False
) -> Build:
    """The rest of the line as a build. What it does not name is as in `base`, if there is one.

    A line that names a race and a stat is a whole build, and keeps nothing, unless `merge` is set.
    """
    before, keyed = words.settings()
    for key in keyed.keys() - set(KEYS):
        reject(f"{key}=", "part of a character", [f"{known}=" for known in KEYS])
    printed = printed_names(rulebook.spells)
    typed = keyed["spells"].take_list(printed) if "spells" in keyed else []
    plain = [word.text for word in (*before, *(w for s in keyed.values() for w in s.following))]
    if not plain and not (base and keyed):
        raise Refusal(f"The race is missing: choose {listed(rulebook.races, 'or')}")
    race, role = _race_and_class(plain, rulebook, form, race_needed=base is None)
    if race and not merge and keyed.keys() & {"atk", "def"}:
        base = None
    spells = tuple(choose(spell, "a spell", rulebook.spells, printed) for spell in typed)
    points = (
        whole_number(keyed["points"].value)
        if "points" in keyed
        else base.points
        if base
        else POINTS
    )
    if points is None or points not in HANDICAPS:
        accepted = f"{HANDICAPS[0]} to {HANDICAPS[-1]}"
        raise Refusal(f"points={clip(keyed['points'].value)} will not do: it takes {accepted}")
    if base is None:
        atk = _attack_points(keyed, points)
        return Build(race=race, role=role, atk=atk, spells=spells, points=points)
    keeps_atk = not keyed.keys() & {"atk", "def"} and base.atk <= points
    return Build(
        race=race or base.race,
        role=role or ("" if rulebook.races[race or base.race].classless else base.role),
        atk=base.atk if keeps_atk else _attack_points(keyed, points),
        spells=spells if "spells" in keyed else base.spells,
        points=points,
    )


def _race_and_class(
    plain: list[str], rulebook: Rulebook, form: str, *, race_needed: bool
) -> tuple[str, str]:
    """Either is empty if it is not named."""
    race = role = ""
    if plain:
        things: dict[str, Race | CharacterClass] = {**rulebook.races}
        things |= {} if race_needed else rulebook.classes
        first = _take(plain, "a race" if race_needed else "a race or a class", things)
        race, role = (first, "") if first in rulebook.races else ("", first)
    if plain and not role:
        role = _take(plain, "a class", rulebook.classes)
    if plain and plain[0] in rulebook.abilities.keys() - rulebook.spells.keys():
        skill, spells = rulebook.abilities[plain[0]], (one.name for one in rulebook.spells.values())
        raise Refusal(f"{skill.name} comes with a class. The spells to choose are {listed(spells)}")
    if plain:
        raise Refusal(f"“{clip(plain[0])}” is one word too many: {form}")
    return race, role


def carried_build(build: Build, change: CarryOver) -> Build:
    """The build, with any homebrew that a correction has respelt."""
    race, role, *spells = map(change.term, (build.race, build.role, *build.spells))
    return build.model_copy(update={"race": race, "role": role, "spells": tuple(spells)})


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
