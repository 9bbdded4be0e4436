"""Reads the lines that set a table up: `character`, `respec`, `new` and `rematch`."""

from companion.entries import Character, New, Respec
from companion.errors import Refusal
from companion.language import names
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
from companion.projection.state import figures
from companion.rules import VERSION
from companion.rules.duel.build import POINTS, Build
from companion.rules.duel.classes import CLASSES
from companion.rules.duel.races import RACES, SPELLINGS
from companion.rules.duel.spells import SPELLS
from companion.rules.games import GAMES, MOST_PLAYERS, check_sides, options_for
from companion.rules.options import Option
from companion.rules.well.game import Well
from companion.story.wording import quoted
from companion.text import clip, fold, listed

BUILD_KEYS = ("atk", "def", "spells")


def character(words: Words, frame: Frame) -> Character:
    usage = COMMANDS["character"].form
    name = names.spelled(words.need("the name", usage), frame.roster)
    build = _build(words, usage)
    return Character(line=f"character {quoted(name)} {build_words(build)}", name=name, build=build)


def respec(words: Words, frame: Frame) -> Respec:
    usage, roster = COMMANDS["respec"].form, frame.roster
    who = names.player(words.need("the name", usage), "a character", roster.builds, roster)
    build = _build(words, usage)
    line = f"respec {quoted(roster.name(who))} {build_words(build)}"
    return Respec(line=line, who=who, build=build)


def build_words(build: Build) -> str:
    spells = f"spells={','.join(build.spells)}" if build.spells else ""
    return " ".join(filter(None, (build.race, build.role, f"atk={build.atk}", spells)))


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
    line = " ".join(["new", game, *(quoted("+".join(side)) for side in sides)])
    return _match(line, game, sides, {}, keyed, frame.roster)


def rematch(words: Words, frame: Frame) -> New:
    last, match, roster = frame.setup, frame.resume(), frame.roster
    if last is None or match is None:
        raise Refusal("There has been no match to repeat: start one with new")
    plain, keyed = words.settings()
    if plain:
        raise Refusal(f"A rematch keeps its players, so “{clip(plain[0])}” needs new instead")
    seats = match.game.next_seats if isinstance(match.game, Well) else tuple(figures(match.game))
    sides = tuple(tuple(map(roster.name, seat.split("+"))) for seat in seats)
    kept = {o.key: getattr(last.options, o.key) for o in GAMES[last.game].options}
    kept = {key: value for key, value in kept.items() if key in last.chosen}
    if kept.get("first") not in seats:
        kept.pop("first", None)
    return _match("rematch", last.game, sides, kept, keyed, roster)


def _character_name(word: str, roster: Roster) -> str:
    known = names.labels(roster.builds, roster)
    if found := find(word, known):
        return roster.name(found)
    example = f"character {quoted(names.checked(word))} elf ranger atk=3"
    hint = suggestion(word, known) or f": make one first, such as: {example}"
    raise Unexpected(f"{word} has no character{hint}", word, known)


def _match(
    line: str,
    game: str,
    sides: tuple[tuple[str, ...], ...],
    kept: dict[str, object],
    keyed: dict[str, list[str]],
    roster: Roster,
) -> New:
    roster = roster.knowing(name for side in sides for name in side)
    ids = [tuple(map(roster.id_of, side)) for side in sides]
    with roster.explaining():
        check_sides(game, ids)
    players = [player for side in ids for player in side]
    declared, chosen = {option.key: option for option in GAMES[game].options}, dict(kept)
    for key, values in keyed.items():
        if key not in declared:
            reject(f"{key}=", f"an option of {game}", [f"{known}=" for known in declared])
        value = chosen[key] = _value(declared[key], "".join(values), players, roster)
        line += f" {key}={value if declared[key].values else quoted(roster.name(str(value)))}"
    return New(
        line=line,
        game=game,
        sides=sides,
        builds=tuple(roster.builds[player] for player in players if GAMES[game].characters),
        options=options_for(game, players, chosen),
        chosen=tuple(chosen),
        rules=VERSION,
    )


def _value(option: Option, typed: str, players: list[str], roster: Roster) -> int | str:
    if not option.values:
        return names.player(typed, "one of the players", players, roster)
    if isinstance(option.values[0], str):
        return choose(typed, f"a value of {option.key}", map(str, option.values))
    number = whole_number(fold(typed).removeprefix("d") if option.key == "die" else typed)
    if number is None or number not in option.values:
        raise Refusal(f"{option.key}={clip(typed)} will not do: it takes {option.accepted}")
    return number
