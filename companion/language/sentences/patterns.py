"""The sentences that every game has. A game's own are in its phrasebook, and come first."""

import re
from collections.abc import Iterable

from companion.engine.dialect import dialect_of
from companion.engine.entries.paper import game_called
from companion.engine.parsing.quoting import quoted
from companion.engine.phrasebook import Pattern, Sentence, compiled
from companion.engine.replay.entry import spelled
from companion.engine.rules.sides import is_team, members_of
from companion.language.sentences import slips
from companion.language.sentences.play import answers
from companion.language.syntax import syntaxes
from companion.text import fold

_BEAT = r"(?:(?:just|has|have|had) )*(beats?|beaten|defeat(?:s|ed)?|won against|lost to)"
_RESULTS = (
    re.compile(rf"(?i)(?P<one>.+?) {_BEAT} (?P<other>.+) (?:at|in|playing) (?P<game>.+?)[.!]?"),
    re.compile(r"(?i)(?P<one>.+?) (?:just )?won (?:at )?(?P<game>.+) against (?P<other>.+?)[.!]?"),
    re.compile(rf"(?i)(?P<game>[^:]+): (?P<one>.+?) {_BEAT} (?P<other>.+?)[.!]?"),
)
_NEW = re.compile(
    r"(?i)(?:let['’]?s )?(?:play|start|new)(?: an?)?(?: new)?(?: (?:game|match) of)? (.+?)"
    r"(?: game| match)?(?: with| for| between|:) (.+)"
)
_WHO_PLAYS = re.compile(
    r"(?i)(.+?),? (?:(?:will |are )?(?:play|fight|start|have)(?:ing)?|in)"
    r"(?: an?)?(?: game of)? (.+?)[.!]?"
)
_BETWEEN = re.compile(
    r"(?i)(?:now |next )?(?:an? )?(\w+)(?: match| game)?(?: between|,) (.+?)[.!]?"
)
_APOLOGY = re.compile(r"(?i)\b(sorry|oops|wait|mistake|misread|wrong|my bad|hang on|no,)")
_AMOUNT = re.compile(r"(?<!\S)([-+=−–] ?\d\S*) ?(.*)")


def _leaving(sentence: Sentence, name: str, *_: str) -> Iterable[str]:
    line = f"{dialect_of(sentence.now).phrasebook.leaving} {sentence.plain(name)}"
    sides = sentence.now.latest.game.sides_in_play() if sentence.now.running else ()
    if any(is_team(side) and sentence.player(name) in members_of(side) for side in sides):
        cause = "Someone else can roll for them, or else their whole team leaves"
        raise sentence.refusal(cause, line)
    return [line]


def _adjusting(sentence: Sentence, name: str, rest: str) -> Iterable[str]:
    """The amount comes straight after the name. Any reason is kept as it was typed."""
    found = _AMOUNT.search(sentence.line)
    before = sentence.line[: found.start()].split() if found else []
    units = "|".join(spec.unit.lower() for spec in sentence.now.catalog.families())
    if (
        found is None
        or sentence.now.info is None
        or re.fullmatch(units, fold("".join(before[-1:])))
    ):
        return []
    if rest[0] in "@&" or (rest[0] == "?" and sentence.plain(rest)[0].isalpha()):
        return []
    unit = re.match(rf"(?i)({units})\b ?", found[2])
    figure, reason = (
        (unit[1], found[2][unit.end() :]) if unit else (sentence.now.spec.unit, found[2])
    )
    return [spelled("adjust", sentence.plain(name), figure.lower(), found[1], reason)]


def _narrated(sentence: Sentence, name: str, verb: str, amount: str) -> Iterable[str]:
    """It may only repeat what the dice have done, so it is never taken for a ruling."""
    has_unit = sentence.tokens.split()[-1] != amount
    if not (verb in ("lose", "gain") or (verb == "take" and has_unit)) or not sentence.now.info:
        return []
    change = f"{sentence.now.spec.unit.lower()} {'+' if verb == 'gain' else '-'}{amount}"
    cause = "What is rolled or scored is counted by itself, and anything more is a ruling"
    raise sentence.refusal(cause, f"adjust {sentence.plain(name)} {change}")


def _skipping(sentence: Sentence, name: str) -> Iterable[str]:
    due = sentence.now.running and sentence.now.latest.game.side_in_turn()
    return ["skip"] if due == sentence.player(name) else []


def _undoing(sentence: Sentence) -> Iterable[str]:
    if sentence.turn is None or sentence.now.info is None:
        return ["undo"]
    # `undo turn` takes back the turn under way or, if nothing is entered in it, the one before.
    has_begun = sentence.now.running and sentence.now.latest.match.answered
    reaches = sentence.now.latest.game.turn - (sentence.now.running and not has_begun)
    return ["undo turn"] if sentence.turn == reaches else []


def _with_when(command: str) -> Pattern:
    """A correction that is plain but for its small words, or for saying when."""

    def read(sentence: Sentence, name: str, rest: str) -> Iterable[str]:
        return (
            [] if "?" in rest else [f"{command} {sentence.plain(f'{name} {rest}')}{sentence.when}"]
        )

    return Pattern(f"{command} NAME REST", read)


def _entry_or_face(sentence: Sentence, old: str, new: str) -> Iterable[str]:
    """`fix 9 to 1` could be about entry 9, or a die that showed 9."""
    return [*slips.fixes(sentence, old, new), f"fix {old} {new}"]


def _wrong_die(sentence: Sentence, which: str, new: str, was_not: str = "") -> Iterable[str]:
    """A number straight after `fix` is an entry's, and that line has been refused as such."""
    by_number = compiled("fix N").match(sentence.tokens)
    return [] if by_number else slips.fixes(sentence, which, new, was_not)


def _apologising(sentence: Sentence, name: str, faces: str) -> Iterable[str]:
    """After "sorry", a face is more likely about the last roll than the next, so it is neither."""
    if not _APOLOGY.search(sentence.line) or not (lines := slips.fixes(sentence, name, faces)):
        return []
    raise sentence.refusal(
        "That could mend a roll, or be the next", *lines, *answers(sentence, f"{name} {faces}")
    )


def _with_free_text(sentence: Sentence, _: str) -> Iterable[str]:
    """The sentences whose new names and free text must be kept as they were typed."""
    line = sentence.line
    for pattern in _RESULTS:
        if found := pattern.fullmatch(line):
            return _result(sentence, found)
    if found := _NEW.fullmatch(line):
        return [f"new {found[1]} {found[2].replace(' against ', ' vs ')}"]
    line = re.sub(r"(?i) against ", " vs ", line)
    playing, between = _WHO_PLAYS.fullmatch(line), _BETWEEN.fullmatch(line)
    for who, word in filter(
        None, (playing and playing.groups(), between and between.groups()[::-1])
    ):
        game = game_called(word, sentence.now.catalog) or game_called(
            f"{word}s", sentence.now.catalog
        )
        if game and all(_only_names(side, sentence) for side in who.split(" vs ")):
            return [f"new {game.id} {who}"]
    return []


def _result(sentence: Sentence, found: re.Match[str]) -> Iterable[str]:
    sides = [found["one"], found["other"]]
    game = re.sub(
        r"(?i)^(an? game of|the) | (earlier|tonight|today|just now|on paper)$", "", found["game"]
    )
    if fold(sentence.line.split()[0]) in syntaxes(sentence.now):
        return []
    if sentence.turn is not None or not all(_only_names(side, sentence) for side in sides):
        return []
    winners, losers = sides[::-1] if "lost to" in map(str.lower, found.groups()) else sides
    return [f"result {game}: {winners} beat {losers}"]


def _only_names(side: str, sentence: Sentence) -> bool:
    """Words that only spaces part must be known names or look like names: not "Joe easily"."""
    runs = re.split(r"(?i)\s*(?:,|\band\b|&)\s*", side)
    return all(
        sentence.now.roster.lookup(run)
        or run == quoted(run.strip('"'))
        or all(sentence.now.roster.lookup(word) or word[0].isupper() for word in run.split())
        for run in filter(None, runs)
    )


# The first that gives a reading is the one that counts.
PATTERNS = (
    # Coming and going
    Pattern("ANYONE join|here to? in|down? game?", "join {0}"),
    Pattern("ANYONE join in|down? game? after NAME", "join {0} after {1}"),
    Pattern("ANYONE join NAME team", "join {0}"),
    Pattern("add|join ANYONE to|in? game?", "join {0}"),
    Pattern("add ANYONE after NAME", "join {0} after {1}"),
    Pattern("NAME to? leave|left game?", _leaving),
    Pattern("NAME to? go home", _leaving),
    Pattern("NAME to go", _leaving),
    Pattern("NAME drop out", _leaving),
    Pattern("remove NAME", _leaving),
    Pattern("NAME concede game?", "concede {0}"),
    Pattern("NAME give up", "concede {0}"),
    # The other commands, with the name first
    Pattern("ANYONE pay|give ANYONE back? N chips?", "paid {0} {1} {2}"),
    Pattern("ANYONE pay|give N chips? back? to ANYONE", "paid {0} {2} {1}"),
    Pattern("pay ANYONE to ANYONE N chips?", "paid {0} {1} {2}"),
    Pattern("NAME swap seats? NAME", "swap {0} {1}"),
    Pattern("NAME NAME swap seats?", "swap {0} {1}"),
    Pattern("swap NAME NAME", "swap {0} {1}"),
    Pattern("NAME turn", "turn {0}"),
    Pattern("NAME start", "turn {0}"),
    Pattern("NAME go first|next", "turn {0}"),
    Pattern("NAME skip turn?", _skipping),
    Pattern("skip NAME turn?", _skipping),
    Pattern("rename NAME to ANYONE", "rename {0} {1}"),
    Pattern("adjust NAME REST", _adjusting),
    Pattern("NAME WORD N hp|chips|damage|points?", _narrated),
    Pattern("undo|back roll?", _undoing),
    Pattern("go|take back", _undoing),
    Pattern("remove", _undoing),
    Pattern("use? again", "rematch"),
    Pattern("end game|here", "end"),
    # A wrong die
    Pattern("fix N to FACES", _entry_or_face),
    Pattern("fix NAME FACES", slips.old_then_new),
    Pattern("fix REST to|was FACES", _wrong_die),
    Pattern("fix|actually REST? FACES not FACES", _wrong_die),
    Pattern("actually REST? was FACES", _wrong_die),
    Pattern("actually? REST? was FACES not FACES", _wrong_die),
    Pattern("REST? was FACES", slips.was),
    Pattern("fix|actually REST? FACES", _wrong_die),
    *map(_with_when, ("fix", "drop")),
    Pattern("NAME? roll? FACES", _apologising),
    # Play
    Pattern("REST", answers),
    Pattern("REST", _with_free_text),
)
