"""Sentences about a payment, or a ruling on somebody's chips or HP."""

import re
from collections.abc import Iterable

from companion.engine.phrasebook import Pattern, Sentence, compiled
from companion.engine.replay.entry import spelled
from companion.errors import Refusal
from companion.text import fold

_AMOUNT = re.compile(r"(?<!\S)([-+=−–] ?\d\S*) ?(.*)")
_UNIT = "hp|chips|damage|points"
_OWING = "chips back owed off later lately more"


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
        if "ruling" in sentence.cues or not (narrated or "another" in sentence.cues):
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


PATTERNS = (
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
)
