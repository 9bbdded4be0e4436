"""Reads the lines that start a match: `new` and `rematch`."""

import re
from collections import deque
from collections.abc import Mapping, Sequence

from companion.engine.entries.new_match import New, new_match, rematch_terms, seat
from companion.engine.parsing import names
from companion.engine.parsing.line_up import has_teams_by_versus, sides_in
from companion.engine.parsing.names import checked_game
from companion.engine.parsing.quoting import quoted_text
from companion.engine.parsing.word_lookup import LONGEST_PHRASE, choose, reject
from companion.engine.parsing.words import Setting, Word, Words, whole_number
from companion.engine.replay.entry import Syntax, Usage
from companion.engine.replay.snapshot import Snapshot
from companion.engine.replay.spec import AnySpec
from companion.engine.rules.roster import Roster
from companion.engine.rules.setup import Option
from companion.engine.rules.sides import Sides, is_team
from companion.errors import Refusal
from companion.text import clip, fold, name_key

_NEW = Usage(
    "new GAME PLAYER... [OPTION=VALUE...]",
    "Start a match; an unfinished one is abandoned. Teams: new teams Ann Bob vs Cat Dan",
    "new well Ann Bob Cat chips=12",
)
_REMATCH = Usage("rematch [OPTION=VALUE...]", "Start a match like the last one", "rematch hp=250")
_FOR_EACH_SIDE = re.compile(r"\d+( ?/ ?\d+)+(?= |$)")


def read_new(words: Words, snapshot: Snapshot) -> New:
    """The rest of a `new` line: the game, the players and the options."""
    games = snapshot.catalog.games
    titles = {title: id for id, spec in games.items() for title in (spec.title, *spec.aliases)}
    game = words.take_known({id: id for id in games}, titles)
    spec = games[game or reject(words.need("the game", _NEW.form), "a game", games)]
    plain, typed = _read_options(words, spec, snapshot)
    sides = sides_in(plain, spec.teams, snapshot.roster, all_known=spec.characters is not None)
    in_teams = (id for id, one in games.items() if type(one) is type(spec) and one is not spec)
    if spec.characters and spec.teams == "never" and has_teams_by_versus(plain, len(sides)):
        line = " ".join(["new", next(in_teams), *(word.raw for word in plain)])
        words.remarks.append(f"This is a ring, each for themselves. For teams: {line}")
    return line_up(spec, sides, typed, snapshot, words.remarks)


def _read_options(
    words: Words, spec: AnySpec, snapshot: Snapshot
) -> tuple[list[Word], dict[str, str]]:
    """The rest of the line as the words that are not options, and each option's typed value."""
    plain, by_label = words.settings()
    labels = {fold(o.title): o.key for o in spec.options} | {o.key: o.key for o in spec.options}
    keyed = {labels.get(label, label): setting for label, setting in by_label.items()}
    if len(keyed) < len(by_label):
        raise Refusal("An option is given twice, once by its label")
    for key, setting in keyed.items():
        if plain and setting.following and any(o.key == key and o.names_game for o in spec.options):
            whole = " ".join([setting.value, *(word.text for word in setting.following)])
            raise Refusal(f"Put a name with spaces in quotes: {key}={quoted_text(clip(whole))}")
        if any(option.key == key and option.names_player for option in spec.options):
            phrase = [setting.value, *(w.raw for w in setting.following)]
            length = _name_length(phrase, plain, snapshot.roster)
            keyed[key] = Setting(" ".join(phrase[:length]), setting.following[length - 1 :])
        rest = " ".join([setting.value, *(word.raw for word in setting.following)])
        if figures := _FOR_EACH_SIDE.match(rest):
            keyed[key] = Setting(figures[0], setting.following[figures[0].count(" ") :])
        plain = plain + keyed[key].following
    typed = {key: setting.value for key, setting in keyed.items()}
    keys = {option.key for game in snapshot.catalog.games.values() for option in game.options}
    others, queue = [], deque(plain)
    while queue:
        word = queue.popleft()
        key, colon, value = fold(word.raw).partition(":")
        if key in keys and not colon and queue and whole_number(queue[0].raw) is not None:
            raise Refusal(f"An option needs its = sign: write {key}={queue[0].raw}")
        if key in keys and colon:
            value = word.text.partition(":")[2] or (queue.popleft().text if queue else "")
        elif not word.is_quoted and _is_die(key, spec) and not colon:
            key, value = "die", key
        else:
            others.append(word)
            continue
        if key in typed:
            raise Refusal(f"{key}= is given twice")
        typed[key] = value
    return others, typed


def _name_length(phrase: list[str], players: list[Word], roster: Roster) -> int:
    """How many words of an option's value are one name, which the line itself may introduce."""
    introduced = [
        word.text for word in players if word.is_quoted and word.text and not is_team(word.text)
    ]
    with roster.explaining():
        return names.known_length(phrase[:LONGEST_PHRASE], roster.with_names(introduced))


def _is_die(word: str, spec: AnySpec) -> bool:
    return any(o.key == "die" and word in [f"d{sides}" for sides in o.values] for o in spec.options)


def line_up(
    spec: AnySpec,
    sides: Sequence[Sequence[str]],
    options: Mapping[str, str],
    snapshot: Snapshot,
    remarks: list[str],
) -> New:
    """The entry for names and option values as they were typed, on a line or in a form.

    Each name that was shortened is added to `remarks`.
    """
    # A name is spelt as it first was, on this line too, unless the session knows both spellings.
    first: dict[tuple[str, str | None], str] = {}
    spelt = ([spec.read_player(name, snapshot, remarks) for name in side] for side in sides)
    seated = tuple(
        tuple(first.setdefault((name_key(name), snapshot.roster.find(name)), name) for name in side)
        for side in spelt
    )
    return new_match(
        spec, seated, _options(spec, seated, options, snapshot.roster, remarks), snapshot
    )


def rematch(snapshot: Snapshot, options: Mapping[str, str], remarks: list[str]) -> New:
    """The entry for a match like the last one, with `options` as they were typed."""
    spec, sides, kept = rematch_terms(snapshot)
    typed = _options(spec, sides, options, snapshot.roster, remarks)
    return new_match(spec, sides, typed, snapshot, kept=kept)


def _read_rematch(words: Words, snapshot: Snapshot) -> New:
    plain, typed = _read_options(words, rematch_terms(snapshot)[0], snapshot)
    if plain:
        raise Refusal(f"A rematch keeps its players, so “{clip(plain[0].text)}” needs new instead")
    return rematch(snapshot, typed, words.remarks)


def with_options(words: Words, start: Snapshot, before: Snapshot) -> tuple[New, list[str]]:
    """The entry that began a match, with the rest of the line's options too, and their keys.

    `start` is the snapshot after that entry, and `before` the one before it.
    """
    spec, setup = start.spec, start.latest.info.setup
    plain, typed = _read_options(words, spec, start)
    if plain:
        raise Refusal(f"“{clip(plain[0].text)}” is not an option: fix OPTION=VALUE...")
    changed = _options(spec, setup.sides, typed, start.roster, words.remarks)
    kept = setup.values_of(spec.options, setup.kept) if setup.rematch else None
    options = setup.values_of(spec.options, setup.typed) | changed
    return new_match(spec, setup.sides, options, before, kept=kept, rules=setup.rules), list(
        changed
    )


def _options(
    spec: AnySpec, sides: Sides, typed: Mapping[str, str], roster: Roster, remarks: list[str]
) -> dict[str, object]:
    roster, ids = seat(spec, sides, roster)
    players = [player for side in ids for player in side]
    declared = {option.key: option for option in spec.options}
    for key in typed:
        if key not in declared:
            reject(f"{key}=", f"an option of {spec.id}", _keys(spec))
    return {
        key: _value(declared[key], value, players, roster, remarks) for key, value in typed.items()
    }


def _value(
    option: Option, typed: str, players: list[str], roster: Roster, remarks: list[str]
) -> int | str | tuple[int, ...]:
    if option.names_game:
        return checked_game(typed)
    if option.names_player:
        return names.player(typed, "one of the players", players, roster, remarks)
    if isinstance(option.values[0], str):
        return choose(typed, f"a value of {option.key}", map(str, option.values))
    if option.per_side and "/" in typed:
        return tuple(_number(option, part.strip()) for part in typed.split("/"))
    return _number(option, typed)


def _number(option: Option, typed: str) -> int:
    number = whole_number(fold(typed).removeprefix("d") if option.key == "die" else typed)
    if number is None or number not in option.values:
        raise Refusal(f"{option.key}={clip(typed)} will not do: it takes {option.accepted}")
    return number


def _keys(spec: AnySpec) -> list[str]:
    return [f"{option.key}=" for option in spec.options]


def _suggest_new(words: list[str], snapshot: Snapshot) -> list[str]:
    spec = snapshot.catalog.games.get(words[0]) if words else None
    if spec is None:
        return []
    known = [] if spec.characters else snapshot.roster.names().values()
    return [name for name in known if fold(name) not in words[1:]] + _keys(spec)


def _suggest_rematch(words: list[str], snapshot: Snapshot) -> list[str]:
    return _keys(snapshot.info.spec) if snapshot.info else []


SYNTAXES: tuple[Syntax[New], ...] = (
    Syntax(_NEW, read_new, _suggest_new),
    Syntax(_REMATCH, _read_rematch, _suggest_rematch),
)
