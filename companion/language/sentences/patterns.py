"""The sentences that every game has. A game's own are in its phrasebook, and come first."""

import re
from collections.abc import Iterable

from companion.engine.corrections.search import turns_back
from companion.engine.dialect import dialect_of
from companion.engine.parsing.quoting import quoted
from companion.engine.phrasebook import Pattern, Sentence, compiled
from companion.engine.replay.entry import spelled
from companion.engine.rules.sides import is_team, members_of
from companion.errors import Refusal
from companion.language.fix_lines import rolls_of
from companion.language.sentences import slips
from companion.language.sentences.line_ups import new_line
from companion.language.sentences.play import play, turn_with_dice
from companion.language.sentences.results import result_line
from companion.text import fold

_AMOUNT = re.compile(r"(?<!\S)([-+=−–] ?\d\S*) ?(.*)")
_UNIT = "hp|chips|damage|points"


def _side_of(sentence: Sentence, name: str) -> str:
    sides = sentence.now.latest.game.sides_in_play() if sentence.now.running else ()
    return next((side for side in sides if sentence.player(name) in members_of(side)), "")


def _two_joining(sentence: Sentence, one: str, other: str) -> Iterable[str]:
    """Without the "and" they may be one person, such as Mary Jo."""
    lines = f"join {sentence.plain(one)}\njoin {sentence.plain(other)}"
    whole = quoted(f"{sentence.player(one)} {sentence.player(other)}")
    if "and" not in sentence.tokens and sentence.plain(f"{one} {other}").istitle():
        raise sentence.refusal("A new name with a space goes in quotes", f"join {whole}")
    return [lines] if "and" in sentence.tokens else []


def _leaving(sentence: Sentence, names: str) -> Iterable[str]:
    name, *others = dict.fromkeys(names.split())
    line = f"{dialect_of(sentence.now).phrasebook.leaving} {sentence.plain(name)}"
    side = _side_of(sentence, name)
    is_whole_side = set(map(sentence.player, names.split())) == set(members_of(side))
    # "Remove Tom's last" is about something of his.
    if re.search(r"(?i)remove .*['’]s?\b", sentence.line) or sentence.turn is not None:
        return []
    is_team_named = compiled("NAME team|leave team? concede|leave").search(
        sentence.without("to home")
    )
    if is_team_named or is_whole_side or not (others or is_team(side)):
        return [line]
    if others:
        return []
    who = sentence.now.roster.name(sentence.player(name))
    raise Refusal(
        f"Anyone may roll for {who}, and nothing need be entered. "
        f"If their whole team gives up, enter “{line}”"
    )


def _conceding(sentence: Sentence, names: str, winners: str = "") -> Iterable[str]:
    sides = {_side_of(sentence, name) for name in names.split()}
    is_one = len(sides) == 1 and not sides & {_side_of(sentence, name) for name in winners.split()}
    return (
        [f"concede {sentence.plain(names.split()[0])}"] if is_one and sentence.turn is None else []
    )


def _adjusting(sentence: Sentence, name: str, rest: str) -> Iterable[str]:
    """The amount comes straight after the name. Any reason is kept as it was typed."""
    found = _AMOUNT.search(sentence.line.rstrip(".!"))
    before = sentence.line[: found.start()].split() if found else []
    units = "|".join(spec.unit.lower() for spec in sentence.now.catalog.families())
    if (
        found is None
        or sentence.now.info is None
        or re.fullmatch(units, fold("".join(before[-1:])))
    ):
        return []
    if (
        rest[0].isdecimal()
        or rest[0] in "@&"
        or (rest[0] == "?" and sentence.plain(rest)[0].isalpha())
    ):
        return []
    unit = re.match(rf"(?i)({units})\b ?", found[2])
    figure, reason = (
        (unit[1], found[2][unit.end() :]) if unit else (sentence.now.spec.unit, found[2])
    )
    return [spelled("adjust", sentence.plain(name), figure.lower(), found[1], reason)]


def _adjustment(sentence: Sentence, name: str, change: str) -> str:
    said = {"damage": "hp", "hp": "hp", "chips": "chips"}
    units = [said[token] for token in sentence.tokens if token in said]
    unit = units[0] if units else sentence.now.spec.unit.lower()
    return f"adjust {sentence.plain(name)} {unit} {change}"


def _ruling(form: str, sign: str, *, narrated: bool = False) -> Pattern:
    """A change of a figure. One that is `narrated` may only repeat what the dice have done."""

    def read(sentence: Sentence, *slots: str) -> Iterable[str]:
        name, amount = sorted(slots, key=lambda slot: slot[0] != "@")
        if sentence.now.info is None or sentence.is_mend or _may_be_a_pick(sentence, amount):
            return []
        if (amount[0] in "+-") == bool(sign):
            return []
        change = sign + amount
        # Damage is HP that is lost, so to give it or take it off is the other way round.
        if "damage" in sentence.tokens and not narrated:
            change = {"+": "-", "-": "+"}.get(change[0], "") + change[1:]
        line = _adjustment(sentence, name, change)
        is_said_of_another = re.search(r"(?i)\b(he|she|they)\b", sentence.line)
        if "ruling" in sentence.cues or not (narrated or is_said_of_another):
            return [line]
        cause = "What is rolled or scored is counted by itself, and anything more is a ruling"
        raise sentence.refusal(cause, line)

    return Pattern(form, read, passing="back more")


def _may_be_a_pick(sentence: Sentence, amount: str) -> bool:
    """Where a neighbour is to be picked, "Priya gives Sam one" is more likely that pick."""
    question = sentence.question
    is_pick = question is not None and not question.dice and amount in ("1", "2", "3")
    return is_pick and sentence.now.spec.unit.lower() == "chips" and "ruling" not in sentence.cues


def _paying(sentence: Sentence, payer: str, payee: str, amount: str) -> Iterable[str]:
    line, now = f"paid {sentence.plain(f'{payer} {payee} {amount}')}", sentence.now
    is_to_come = re.search(r"(?i)(?<=\s)(will (pay|give)|going to|gonna)\b|['’]ll\b", sentence.line)
    is_for_another = compiled("N chips? for ANYONE").search(sentence.without())
    if is_to_come or is_for_another or _may_be_a_pick(sentence, amount):
        return []
    # Where the match has other figures, "Marta gives Joe a 5" may be about those.
    has_chips = "chips" in sentence.tokens or not now.running or now.spec.unit.lower() == "chips"
    if not has_chips and ("give" in sentence.tokens or re.search(r"\ban? \d", sentence.line)):
        return []
    if sentence.is_mend or sentence.cues & {"oops", "no"}:
        raise sentence.refusal(
            "That would be another payment: undo or drop a wrong one first", line
        )
    return [line]


def _settling(sentence: Sentence, payer: str, payee: str) -> Iterable[str]:
    names = sentence.plain(f"{payer} {payee}")
    raise Refusal(f"Say how much: paid {names} N. standings shows who owes what")


def _received(sentence: Sentence, payee: str, amount: str, payer: str) -> Iterable[str]:
    """During a match, "Joe gets 3 from Marta" may be about a blow or a die."""
    return [] if sentence.now.running else [f"paid {sentence.plain(f'{payer} {payee}')} {amount}"]


def _giving_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """Not for "Ollie went", which is a remark, nor "Ollie is going", who may be leaving."""
    is_over = re.search(r"(?i)\b(went|gone|started|going)\b", sentence.line)
    is_due = "turn" in sentence.tokens or "was" not in sentence.tokens
    return [f"turn {sentence.plain(name)}"] if is_due and not is_over else []


def _missed_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """As in "we skipped Jon, it's his go". Without the comma it is "skip Jon's go"."""
    return [f"turn {sentence.plain(name)}"] if "," in sentence.tokens[:-1] else []


def _skipping(sentence: Sentence, name: str = "") -> Iterable[str]:
    due = sentence.now.running and sentence.now.latest.game.side_in_turn()
    is_named = not name or due == sentence.player(name)
    return ["skip"] if due and is_named and not sentence.is_mend else []


def _losing_this_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """Without "this turn", "Priya loses" and "Priya misses" are about something else."""
    is_skip = sentence.turn is not None or "away" in sentence.tokens
    return _skipping(sentence, name) if is_skip else []


def _undoing(sentence: Sentence) -> Iterable[str]:
    if sentence.turn is None or sentence.now.info is None:
        return [] if {"whole", "all"} & set(sentence.tokens) else ["undo"]
    # `undo turn` takes back the turn under way or, if nothing is entered in it, the one before.
    has_begun = sentence.now.running and sentence.now.latest.match.answered
    reaches = sentence.now.latest.game.turn - (sentence.now.running and not has_begun)
    return ["undo turn"] if sentence.turn == reaches else []


def _undoing_turn(sentence: Sentence, name: str) -> Iterable[str]:
    """It must be the turn that `undo turn` would take back."""
    last = next(turns_back(sentence.history), []) if sentence.now.info else []
    is_theirs = last and (not name or sentence.player(name) in members_of(last[0].played.side))
    return ["undo turn"] if is_theirs else []


def _undoing_last_turn(sentence: Sentence, name: str) -> Iterable[str]:
    is_last = list(_undoing(sentence)) == ["undo turn"]
    return _undoing_turn(sentence, name) if is_last else []


def _undoing_roll(sentence: Sentence, name: str, faces: str = "") -> Iterable[str]:
    """The last entry must be that player's roll. `undo` might take back a correction instead."""
    history = sentence.history
    last = next(turns_back(history), []) if sentence.now.info else []
    rolls = [roll for roll in rolls_of(history, last) if roll.spot.number == len(history)]
    is_theirs = [roll.player for roll in rolls] == [sentence.player(name)]
    # "Delete Tom" may be about Tom himself.
    is_theirs &= bool(faces or "roll" in sentence.tokens or re.search("['’][sS]", sentence.line))
    return (
        [f"drop {len(history)}"]
        if is_theirs and (not faces or slips.shows(rolls[0], faces))
        else []
    )


def _renaming(sentence: Sentence, old: str, new: str) -> Iterable[str]:
    """Without a word such as "name", only its capital shows that an unknown word is one."""
    is_name = bool({"rename", "call"} & set(sentence.tokens)) or (
        new[0] == "?" and sentence.plain(new).istitle()
    )
    is_remark = "was" in sentence.tokens and "mend" in sentence.cues  # "Tom was Amazing"
    return [f"rename {sentence.plain(f'{old} {new}')}"] if is_name and not is_remark else []


def _again(sentence: Sentence) -> Iterable[str]:
    """During a match, "again" is more likely about a roll."""
    return [] if sentence.now.running else ["rematch"]


def _with_when(command: str) -> Pattern:
    """A correction that is plain but for its small words, or for saying when."""

    def read(sentence: Sentence, name: str, rest: str) -> Iterable[str]:
        is_plain = fold(sentence.line.split()[0]) == command and "?" not in rest
        return [f"{command} {sentence.plain(f'{name} {rest}')}{sentence.when}"] if is_plain else []

    return Pattern(f"{command} NAME REST", read, takes_turn=True)


_GOING = "game out home take remove lose drop end to from"
_OWING = "chips back owed off later lately more"

# The first that gives a reading is the one that counts.
_PATTERNS = (
    # `turn Priya 432`, and a roll out of turn
    Pattern("REST", turn_with_dice),
    # Coming and going
    Pattern("ANYONE join|here|add join|add?", "join {0}", "to in game here use want later"),
    Pattern("ANYONE ANYONE join", _two_joining, "in game both"),
    Pattern("ANYONE in game", "join {0}"),
    Pattern("NAME back add|stay?", "join {0}", "in later"),
    Pattern("ANYONE use", lambda s, name: [f"join {s.plain(name)}"] if "also" in s.cues else []),
    Pattern("add|join ANYONE", "join {0}", "to in game get later"),
    Pattern("give|get ANYONE in game?", "join {0}"),
    Pattern("ANYONE join after NAME", "join {0} after {1}", "in game"),
    Pattern("add ANYONE after NAME", "join {0} after {1}", "in game"),
    Pattern("ANYONE join NAME team", "join {0}"),
    Pattern("NAMES leave|left", _leaving, f"{_GOING} both team want later"),
    Pattern("NAME leave team concede", _leaving, "to home"),
    Pattern("leave NAME leave?", _leaving, _GOING),
    Pattern("remove NAME leave|game?", _leaving, "from"),
    Pattern("take NAME out game", _leaving),
    Pattern("NAME home", _leaving),
    Pattern(r"NAMES concede %\w+?", _conceding, "both team game end want"),
    Pattern("NAMES concede|leave NAMES win", _conceding, "both team game end"),
    # The order of play
    Pattern("NAME swap|fix seats NAME", "swap {0} {1}"),
    Pattern("NAME NAME fix seats", "swap {0} {1}"),
    Pattern("NAME swap NAME", "swap {0} {1}"),
    Pattern("NAME NAME swap", "swap {0} {1}", "seats over"),
    Pattern("swap NAME NAME", "swap {0} {1}", "seats over add"),
    Pattern("NAME turn|start|up|go|next first|next?", _giving_turn, "was"),
    Pattern("back|over|on|undo to NAME", "turn {0}"),
    Pattern("NAME get skip go|turn", "turn {0}"),
    Pattern("back|undo to NAME get skip", "turn {0}"),
    Pattern("skip|miss NAME go|turn", _missed_turn),
    Pattern("NAME? skip", _skipping, "away turn go"),
    Pattern("skip NAME", _skipping, "away turn go over"),
    Pattern("NAME miss|lose|pass turn|go", _skipping, "away"),
    Pattern("NAME miss|lose", _losing_this_turn, "away"),
    Pattern("end game|here end? game|here?", "end", "off enough"),
    Pattern("leave game", "end"),
    Pattern("again|same same|again?", _again, "use go game round players start want to"),
    # Names and figures
    Pattern("rename|call|fix NAME rename? to? ANYONE", _renaming),
    Pattern("NAME rename|call|was was? ANYONE", _renaming, "want to"),
    Pattern("ANYONE pay|give ANYONE N|OLD", _paying, _OWING),
    Pattern("ANYONE pay|give ANYONE N OLD", lambda s, *slots: _paying(s, *slots[:3]), _OWING),
    Pattern("ANYONE pay ANYONE pay|give N", "paid {0} {1} {2}", _OWING),
    Pattern("ANYONE pay|give N|OLD to? ANYONE", lambda s, a, n, b: _paying(s, a, b, n), _OWING),
    Pattern("pay from? ANYONE to ANYONE N", "paid {0} {1} {2}", _OWING),
    Pattern("NAME owed NAME N pay", "paid {0} {1} {2}", "chips back up"),
    Pattern("NAME get N from NAME", _received, "chips back owed"),
    Pattern("NAME pay|give NAME", _settling, _OWING),
    Pattern("adjust NAME REST", _adjusting),
    Pattern("fix|was N chips", "fix chips={0}", "game to each team"),
    Pattern("fix|was N hp", "fix hp={0}", "game to each team"),
    _ruling(f"NAME N {_UNIT}", ""),
    _ruling(f"NAME {_UNIT} N", ""),
    _ruling(f"give NAME N {_UNIT}", "+"),
    _ruling(f"give|add N {_UNIT} to NAME", "+"),
    _ruling(f"dock NAME N {_UNIT}?", "-"),
    _ruling(f"NAME dock N {_UNIT}", "-"),
    _ruling(f"dock|take|remove N {_UNIT}? off|from NAME {_UNIT}?", "-"),
    _ruling(f"set NAME {_UNIT}? to N {_UNIT}?", "="),
    _ruling(f"NAME lose N {_UNIT}?", "-", narrated=True),
    _ruling("NAME take N damage|hp", "-", narrated=True),
    _ruling(f"NAME gain N {_UNIT}?", "+", narrated=True),
    _ruling("NAME get|take N chips|hp", "+", narrated=True),
    # Taking back
    Pattern("redo", "redo"),
    Pattern("undo|remove", _undoing, "roll whole all", takes_turn=True),
    Pattern("scrap roll", _undoing, takes_turn=True),
    Pattern("take back", _undoing, takes_turn=True),
    Pattern("undo|remove|scrap NAME? turn|go", _undoing_turn, "whole all from to start"),
    Pattern("undo|remove NAME", _undoing_last_turn, "whole all", takes_turn=True),
    Pattern("undo|remove|scrap NAME roll? FACES?", _undoing_roll),
    Pattern("undo|remove? NAME not roll undo|remove?", _undoing_roll),
    # A wrong die
    Pattern("fix N to FACES", slips.entry_or_face, takes_turn=True),
    Pattern("fix NAME FACES", slips.old_then_new, takes_turn=True),
    Pattern("REST", slips.wrong_die, takes_turn=True),
    *map(_with_when, ("fix", "drop")),
    # Play, and what has names or words of its own
    Pattern("REST?", play),
    Pattern("REST", result_line),
    Pattern("REST", new_line),
)


def readings_of(sentence: Sentence) -> list[str]:
    """The plain lines that a sentence could mean, whether or not they would be accepted."""
    dialects = filter(None, (spec.dialect for spec in sentence.now.catalog.families()))
    set_up = [pattern for dialect in dialects for pattern in dialect.phrasebook.set_up]
    patterns = (*dialect_of(sentence.now).phrasebook.patterns, *_PATTERNS, *set_up)
    return next(filter(None, (pattern.lines(sentence) for pattern in patterns)), [])
