"""Sentences that overrule somebody's chips or HP."""

import re
from collections.abc import Iterable, Sequence

from companion.engine.corrections.search import turns_back
from companion.engine.entries.adjust import Adjust
from companion.engine.phrasebook import Pattern, Sentence, compiled
from companion.engine.replay.entry import spelled
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.language.sentences.tokens import sentence_of
from companion.text import fold

_AMOUNT = re.compile(r"(?<!\S)([-+=−–] ?\d\S*) ?(.*)")
_UNIT = "hp|chips|damage|points"
_STATED = re.compile(r"(?i)\b(ha(s|ve)|is|are|was|be|on|at|to|got|not|fix|count\w*|left)\b|['’]s|=")
# A penalty itself, as in "gets a 5 HP penalty", and not the reason for a change.
_A_PENALTY = re.compile(r"(?i)(?<!as a )\bpenalty\b(?! chip)")
_SIGNS = {"minus": "-", "down": "-", "plus": "+", "up": "+", "to": "="}
_HAS_GOT = re.compile(r"(?i)(\bhas|\bhave|['’]s|['’]ve)( \w+)? got\b")


def _adjusting(sentence: Sentence, name: str, _: str) -> Iterable[str]:
    """The amount comes straight after the name. Any reason is kept as it was typed."""
    signed = rf"(?i)\b({'|'.join(_SIGNS)})(?: by)? (?=\d)"
    line = re.sub(signed, lambda word: _SIGNS[fold(word[1])], sentence.line.rstrip(".!"), count=1)
    found = _AMOUNT.search(line)
    if found is None or sentence.now.info is None:
        return []
    opening = sentence_of(line[: found.start()].removesuffix(" by "), sentence).without("for")
    if not compiled("adjust NAME hp|chips|points?").fullmatch(opening):
        return []
    unit, reason = _unit(sentence, opening.split()), found[2]
    first, _, others = reason.partition(" ")
    if any(fold(first) == spec.unit.lower() for spec in sentence.now.catalog.families()):
        unit, reason = fold(first), others
    plain = spelled("adjust", sentence.plain(name), unit, found[1], reason)
    return [] if fold(plain) == fold(sentence.line) else [plain]


def _unit(sentence: Sentence, tokens: Sequence[str] | None = None) -> str:
    """The one that is named, by default anywhere in the sentence, or else the game's."""
    said = {"damage": "hp", "hp": "hp", "chips": "chips"}
    units = [said[one] for one in (sentence.tokens if tokens is None else tokens) if one in said]
    return units[0] if units else sentence.now.spec.unit.lower()


def _side(sentence: Sentence, player: str) -> str:
    return next(
        (one for one in sentence.now.latest.game.figures() if player in members_of(one)), ""
    )


def _players(sentence: Sentence, names: str) -> list[str]:
    """One of each side that is named or, after a word such as "each", of all that are playing."""
    if names:
        by_side = {_side(sentence, id) or id: id for id in map(sentence.player, names.split())}
        return list(by_side.values())
    sides = [side for side, figure in sentence.now.latest.game.figures().items() if figure]
    is_all = re.search(r"(?i)\b(each|every(one|body))\b", sentence.line)
    is_both = "both" in sentence.tokens and len(sides) == 2
    return [members_of(side)[0] for side in sides] if is_all or is_both else []


def _may_repeat_the_dice(sentence: Sentence, player: str, sign: str) -> bool:
    """Whether a loss or a gain could be that of the turn under way, or of the one just played."""
    match, history = sentence.now.latest.match, sentence.history
    if sign == "-" and match.under_way:
        return True
    side, turn = _side(sentence, player), next(turns_back(history), [])
    if not (side and turn):
        return False
    before: int = turn[0].snapshot(history).latest.game.figures().get(side, 0)
    after: int = history.at(turn[-1].number).latest.game.figures().get(side, 0)
    return after < before if sign == "-" else after > before


def _ruling(form: str, sign: str, *, narrated: bool = False) -> Pattern:
    """A change of a figure. One that is `narrated` may only repeat what the dice have done."""

    def read(sentence: Sentence, *slots: str) -> Iterable[str]:
        amount = next(slot for slot in slots if slot and slot[0] != "@")
        names = "".join(slot for slot in slots if slot[:1] == "@")
        is_mend = sentence.is_mend and sign != "="
        is_a_face = narrated and re.search(rf"(?i)\ban? {re.escape(amount)}\W*$", sentence.line)
        if not sentence.now.running or is_mend or is_a_face or may_be_a_pick(sentence, amount):
            return []
        players = _players(sentence, names)
        if (amount[0] in "+-") == bool(sign) or not players:
            return []
        change = sign + amount
        # Damage is HP that is lost, so to give it or take it off is the other way round.
        if "damage" in sentence.tokens and not narrated:
            change = {"+": "-", "-": "+"}.get(change[0], "") + change[1:]
        if sign == "+" and _A_PENALTY.search(sentence.line):
            change = f"-{amount}"
            if _unit(sentence) == "chips":  # In a race to lose them, it could be either.
                both = (f"adjust {sentence.name(players[0])} chips {one}{amount}" for one in "+-")
                raise sentence.refusal("Say which way that penalty goes", *both)
        lines = (f"adjust {sentence.name(who)} {_unit(sentence)} {change}" for who in players)
        reading = "\n".join(lines)
        is_repeat = narrated and any(_may_repeat_the_dice(sentence, one, sign) for one in players)
        is_play = narrated and ("damage" in sentence.tokens or not sentence.now.spec.has_dice)
        # "Joe heals, a 4" may give the die of something that is on offer.
        question = sentence.question
        is_play |= bool(narrated and question and question.offers and not question.dice)
        if (is_repeat or is_play) and "ruling" not in sentence.cues:
            cause = "What comes of a roll is counted for you, so that may be counted twice"
            raise sentence.refusal(cause, *([] if players[1:] else [reading]))
        return [reading]

    return Pattern(form, read, passing="back more both each everyone team away")


def _setting(sentence: Sentence, name: str, amount: str, old: str = "") -> Iterable[str]:
    """As in "Ann has 6 chips, not 7"."""
    now, units = sentence.now, {"hp", "chips"} & set(sentence.tokens)
    is_change = "more" in sentence.tokens or {"also", "ruling"} & sentence.cues
    if old and "not" not in sentence.tokens:
        return []
    is_stated = _STATED.search(sentence.line) and amount.isdecimal() and not is_change
    if not (now.running and units and is_stated) or may_be_a_pick(sentence, amount):
        return []
    side = _side(sentence, sentence.player(name))
    if now.latest.game.figures().get(side) == int(amount) and now.spec.unit.lower() in units:
        raise Refusal(f"{now.roster.name(side)} is on {amount} already")
    return [f"adjust {sentence.plain(name)} {_unit(sentence)} ={amount}"]


def _having(sentence: Sentence, name: str, amount: str, old: str) -> Iterable[str]:
    """ "Ann has got 6 chips" gives what she has, and "Ann gets 6 chips" what she gains."""
    return _setting(sentence, name, amount, old) if _HAS_GOT.search(sentence.line) else []


def _the_same(sentence: Sentence, name: str) -> Iterable[str]:
    last = sentence.now.entry
    if not isinstance(last, Adjust) or last.who == sentence.player(name):
        return []
    return [f"adjust {sentence.plain(name)} {last.figure} {last.sign}{last.amount}"]


def may_be_a_pick(sentence: Sentence, amount: str) -> bool:
    """Where a neighbour is to be picked, "Priya gives Sam one" is more likely that pick."""
    question = sentence.question
    is_pick = question is not None and not question.dice and amount in ("1", "2", "3")
    return is_pick and sentence.now.spec.unit.lower() == "chips" and "ruling" not in sentence.cues


_STATING = "have was fix on at down up to left team hp chips"

PATTERNS = (
    Pattern("adjust NAME REST", _adjusting),
    Pattern("same to? NAME", _the_same),
    Pattern("NAME get same", _the_same),
    Pattern("NAME N not? N?", _setting, _STATING),
    Pattern("N at NAME", lambda s, amount, name: _setting(s, name, amount), "hp chips"),
    Pattern("NAME get N not? N?", _having, _STATING),
    _ruling(f"NAMES N {_UNIT}", ""),
    _ruling(f"NAMES {_UNIT} N", ""),
    _ruling(f"N {_UNIT} to? NAMES", ""),
    _ruling(f"give NAMES? N {_UNIT}", "+"),
    Pattern(
        "give NAME N back",
        lambda s, name, n: [f"adjust {s.plain(name)} {_unit(s)} +{n}"] if s.now.running else [],
    ),
    _ruling(f"give|add|plus? N {_UNIT} to NAMES?", "+"),
    _ruling("gain NAMES N hp?", "+"),
    _ruling(f"dock NAMES? N {_UNIT}?", "-"),
    _ruling(f"NAMES dock N {_UNIT}", "-"),
    _ruling(f"dock|take|remove N {_UNIT}? off|from NAMES? {_UNIT}?", "-"),
    _ruling(f"N {_UNIT} off NAMES", "-"),
    _ruling(f"set|give NAMES {_UNIT}? to|on|at N {_UNIT}?", "="),
    _ruling(f"NAMES? lose N {_UNIT}?", "-", narrated=True),
    _ruling("NAMES? take N damage|hp", "-", narrated=True),
    _ruling(f"NAMES? gain N {_UNIT}?", "+", narrated=True),
    _ruling("NAMES? get|take N chips|hp", "+", narrated=True),
)
