"""Reads the lines that set a table up: `character`, `respec`, `new` and `rematch`."""

from companion.entries import Character, New, Respec
from companion.errors import Refusal
from companion.language import line_up, names
from companion.language.commands import COMMANDS
from companion.language.words import (
    Unexpected,
    Words,
    choose,
    find,
    reject,
    suggestion,
    whole_number,
)
from companion.projection.play import Frame
from companion.projection.roster import Roster
from companion.rules.duel.build import POINTS, Build
from companion.rules.duel.classes import CLASSES
from companion.rules.duel.races import RACES, SPELLINGS
from companion.rules.duel.spells import SPELLS
from companion.rules.games import GAMES, MOST_PLAYERS
from companion.rules.options import Option
from companion.story.phrase import quoted
from companion.text import clip, fold, listed

BUILD_KEYS = ("atk", "def", "spells")


def character(words: Words, frame: Frame) -> Character:
    usage = COMMANDS["character"].form
    name = names.spelled(words.need("the name", usage), frame.roster)
    return Character(name=name, build=_build(words, usage))


def respec(words: Words, frame: Frame) -> Respec:
    usage, roster = COMMANDS["respec"].form, frame.roster
    who = names.player(words.need("the name", usage), "a character", roster.builds, roster)
    return Respec(who=who, build=_build(words, usage))


def _build(words: Words, usage: str) -> Build:
    plain, keyed = words.settings()
    if not plain:
        raise Refusal(f"The race is missing: choose {listed(RACES, 'or')}")
    race = SPELLINGS.get(fold(plain[0])) or choose(plain[0], "a race", list(RACES))
    # A class of two words may be typed without its hyphen.
    role = (find("-".join(plain[1:]), {id: id for id in CLASSES}) or "") if plain[1:] else ""
    if plain[1:] and not role:
        choose(plain[1], "a class", list(CLASSES))
        raise Refusal(f"“{clip(plain[2])}” is one word too many: {usage}")
    for key in keyed.keys() - set(BUILD_KEYS):
        reject(f"{key}=", "part of a character", [f"{known}=" for known in BUILD_KEYS])
    spells = tuple(choose(spell, "a spell", list(SPELLS)) for spell in keyed.get("spells", []))
    return Build(race, role, _attack_points(keyed), spells)


def _attack_points(keyed: dict[str, list[str]]) -> int:
    points = {}
    for key in ("atk", "def"):
        if key in keyed:
            typed = "".join(keyed[key])
            number = whole_number(typed)
            if number is None or number > POINTS:
                raise Refusal(f"{key}={clip(typed)} will not do: Atk and Def share {POINTS} points")
            points[key] = number
    if not points:
        raise Refusal(f"Say how the {POINTS} points are split: atk=3 leaves 2 for Def")
    if len(points) == 2 and sum(points.values()) != POINTS:
        raise Refusal(f"atk and def must add up to {POINTS} points, not {sum(points.values())}")
    return points["atk"] if "atk" in points else POINTS - points["def"]


def new(words: Words, frame: Frame) -> New:
    game = choose(words.need("the game", COMMANDS["new"].form), "a game", list(GAMES))
    plain, keyed = words.settings()
    if len(plain) > MOST_PLAYERS:
        raise Refusal(f"A match takes at most {MOST_PLAYERS} players, not {len(plain)}")
    read = _character_name if GAMES[game].characters else names.spelled
    if GAMES[game].side_size == 1:
        for word in plain:
            if "+" in word:
                raise Refusal(f"“{clip(word)}” cannot be a name: it holds +, which is for teams")
    sides = tuple(tuple(read(name, frame.roster) for name in word.split("+")) for word in plain)
    return line_up.entry_for(game, sides, _options(game, sides, keyed, frame.roster), frame.roster)


def rematch(words: Words, frame: Frame) -> New:
    game, sides, kept = line_up.again(frame)
    plain, keyed = words.settings()
    if plain:
        raise Refusal(f"A rematch keeps its players, so “{clip(plain[0])}” needs new instead")
    typed = _options(game, sides, keyed, frame.roster)
    return line_up.entry_for(game, sides, typed, frame.roster, kept)


def _character_name(word: str, roster: Roster) -> str:
    known = names.labels(roster.builds, roster)
    if found := names.among(word, roster.builds, roster):
        return roster.name(found)
    example = f"character {quoted(names.checked(word))} elf ranger atk=3"
    hint = suggestion(word, known) or f": make one first, such as: {example}"
    raise Unexpected(f"{word} has no character{hint}", word, known)


def _options(
    game: str, sides: line_up.Sides, keyed: dict[str, list[str]], roster: Roster
) -> dict[str, object]:
    roster, players = line_up.seated(game, sides, roster)
    declared = {option.key: option for option in GAMES[game].options}
    for key in keyed:
        if key not in declared:
            reject(f"{key}=", f"an option of {game}", [f"{known}=" for known in declared])
    return {key: _value(declared[key], "".join(keyed[key]), players, roster) for key in keyed}


def _value(option: Option, typed: str, players: list[str], roster: Roster) -> int | str:
    if not option.values:
        return names.player(typed, "one of the players", players, roster)
    if isinstance(option.values[0], str):
        return choose(typed, f"a value of {option.key}", map(str, option.values))
    number = whole_number(fold(typed).removeprefix("d") if option.key == "die" else typed)
    if number is None or number not in option.values:
        raise Refusal(f"{option.key}={clip(typed)} will not do: it takes {option.accepted}")
    return number
