"""Sentences that set up a match, such as "Let's have Ann fight Bob, on 50 HP each"."""

import re
from collections.abc import Iterable

from companion.engine.dialect import dialect_of
from companion.engine.phrasebook import Sentence, compiled
from companion.engine.replay.spec import AnySpec

# The names, with whatever may part them.
_NAME = r"[@?]\d+ "
_LINE_UP = re.compile(rf"{_NAME}(?:(?:(?:,|and|plus|vs|to|team|on|1) )*{_NAME})*")
_SHARE = re.compile(r"(?i)\b(\d+) (?:points )?(?:(?:a|per) (?:side|team)|each)\b")
_STARTS = {"start", "use", "swap", "next", "add"}
_PASSING = _STARTS | {",", "and", "vs", "game", "round", "players", "team", "everyone", "each"}
_PASSING |= {"on", "to", "for", "in", "at", "up", "go", "give", "get", "join", "again", "1"}
_PASSING |= {"both", "all", "want", "same", "plain", "over", "back", "have", "shared", "end"}
_PASSING |= {"fix", "was"}
_OF_AN_OPTION = (
    "fix was use want start set to on at each both team everyone players all shared from first have"
)


def new_line(sentence: Sentence, _: str) -> Iterable[str]:
    tokens, options = _without_options(sentence)
    # Unless it has an option in words, the refusal of a `new` line says best what is wrong.
    is_plain = re.match(r"(?i)new (?!game)", sentence.line) and "game" not in sentence.tokens
    if is_plain and all(option in sentence.line for option in options):
        return []
    if _SHARE.search(sentence.line):
        tokens = compiled("N points? team|each").sub(", ", tokens)
    tokens = compiled("all 3|4|5|6|7|8").sub("all ", tokens)
    who, named = _LINE_UP.search(tokens), {word[1:] for word in sentence.tokens if word[0] == "%"}
    rest = {word for word in _LINE_UP.sub("", tokens, count=1).split() if word[0] != "%"}
    if len(named) > 1 or not rest <= _PASSING:
        return []
    if who is None:
        return _everyone(sentence, named, options) if rest & {"all", "everyone", "same"} else []
    line_up, is_start = _line_up(sentence, who[0]), bool(rest & _STARTS)
    spec = _game(sentence, named, line_up, has_team="team" in sentence.tokens)
    if spec is None:
        return []
    if re.search(r"(?i)\b(me|myself)\b", sentence.line):  # A player has no name.
        return []
    if share := _SHARE.search(sentence.line):
        options.append(f"{spec.unit.lower()}={share[1]}")
    line = " ".join(["new", spec.id, line_up, *options])
    # Any unknown word could be taken for a newcomer, unless capitals or commas mark the names.
    names = who[0].split()
    if any(word[0] == "?" and sentence.plain(word).islower() for word in names):
        signs = (is_start, bool({",", "and", "vs"} & set(names)), "@" in who[0])
        if sentence.line[1:] != sentence.line[1:].lower() or not any(signs):
            return []
        if not (signs[1] and (is_start or named)):
            raise sentence.refusal("Those may not all be names", line)
    if sentence.is_mend:
        return _other_line_up(sentence, spec, line)
    # "Ann takes on Bob" may be no more than a remark about the match that is running.
    return [line] if named or "start" in rest or not sentence.now.running else []


def trading_teams(sentence: Sentence, one: str, other: str) -> Iterable[str]:
    """As in "Ann and Cat switch teams"."""
    info, pair = sentence.now.info, (sentence.player(one), sentence.player(other))
    if info is None or not any(side[1:] for side in info.sides):
        return []
    traded = dict((pair, pair[::-1]))
    sides = ("+".join(sentence.name(traded.get(who, who)) for who in side) for side in info.sides)
    return _other_line_up(sentence, info.spec, f"new {info.spec.id} {' vs '.join(sides)}")


def _other_line_up(sentence: Sentence, spec: AnySpec, line: str) -> list[str]:
    """As in "actually the teams are Ann and Cat vs Bob and Dan". The match keeps its options."""
    history = sentence.history
    if not sentence.now.running or spec is not sentence.now.spec:
        return []
    number = history.start_of_match(len(history))
    old = history.entries[number - 1].spell(history.at(number - 1))
    kept = (
        option for option in re.findall(r"\w+=\S+", old) if option.split("=")[0] + "=" not in line
    )
    return [" ".join([f"fix {number} {line}", *kept])]


def _everyone(sentence: Sentence, named: set[str], options: list[str]) -> list[str]:
    """As in "now all four play Poisoned Well": those of the last match, or of the whole night."""
    info, counted = sentence.now.info, compiled("all N").search(sentence.without())
    last = [player for side in info.sides for player in side] if info else []
    groups = [last] if "same" in sentence.tokens else [last, list(sentence.now.roster.names())]
    fitting = {
        frozenset(one): one
        for one in reversed(groups)
        if one and (not counted or counted[1] == str(len(one)))
    }
    return [
        " ".join(["new", id, *map(sentence.name, group), *options])
        for id in named
        for group in fitting.values()
    ]


def other_option(sentence: Sentence, _: str) -> Iterable[str]:
    """As in "make it 40 HP each" or "let's only play two games"."""
    words, keys = set(sentence.tokens), dialect_of(sentence.now).phrasebook.options
    # With no such word, "2 chips each" could be a pick or a gift.
    is_option = (
        sentence.is_mend or words & {"start", "use", "set", "team"} or "oops" in sentence.cues
    )
    named = [word for word in keys if word in words]
    found = compiled("N not? N?").fullmatch(sentence.without(f"{_OF_AN_OPTION} {' '.join(keys)}"))
    if not (found and sentence.now.info) or not (sentence.is_mend or sentence.now.running):
        return []
    if found[2] and "not" not in words:
        return []
    unit = sentence.now.spec.unit.lower()
    # In "make it 60 a team" the number is the match's own figure.
    is_figure = unit in named or (not named and unit in keys and words & {"each", "team"})
    if is_figure:
        return [f"fix {keys[unit]}={found[1]}"] if is_option else []
    return [f"fix {keys[word]}={found[1]}" for word in named]


def _without_options(sentence: Sentence) -> tuple[str, list[str]]:
    tokens, options = "".join(f"{token} " for token in sentence.tokens), []
    tokens = compiled(r"NAME %\w+ NAME").sub(lambda found: f"{found[1]} vs {found[2]} ", tokens)
    dialects = filter(None, (spec.dialect for spec in sentence.now.catalog.families()))
    keys = {word: key for dialect in dialects for word, key in dialect.phrasebook.options.items()}
    for form in ("N {}", "{} N , "):
        for word, key in keys.items():
            if found := compiled(form.format(word)).search(f"{tokens}, "):
                options.append(f"{key}={found[1]}")
                tokens = tokens.replace(found[0].removesuffix(", "), ", ")
    for word in compiled("ANYONE").findall(tokens):
        if word[0] == "?" and "=" in sentence.player(word):
            options.append(sentence.player(word))
            tokens = tokens.replace(f"{word} ", ", ")
    if found := compiled("DIE").search(tokens):
        options.append(f"die={found[1].partition('d')[2]}")
        tokens = tokens.replace(found[0], ", ")
    return tokens, options


def _line_up(sentence: Sentence, tokens: str) -> str:
    """As it would be typed after `new` and the game."""
    for form, link in (
        ("on 1 team ,? and?", "vs "),
        (",? to? vs", "vs "),
        ("team|plus|, and?", None),
    ):
        tokens = compiled(form).sub(link or _joining, tokens)
    return sentence.plain(tokens).replace(" ,", ",")


def _joining(found: re.Match[str]) -> str:
    return ", " if found[0] == ", " else "and "


def _game(sentence: Sentence, named: set[str], line_up: str, *, has_team: bool) -> AnySpec | None:
    """With none named, sides that are set against each other fight with their characters."""
    games = sentence.now.catalog.games
    if named and not (has_team and games[min(named)].characters):
        return games[min(named)]
    if "vs" not in sentence.tokens:
        return None
    in_teams = has_team or (" vs " in line_up and bool(re.search(r",| and |\+", line_up)))
    fights = (spec for spec in games.values() if spec.characters)
    return next((spec for spec in fights if (spec.teams == "always") == in_teams), None)
