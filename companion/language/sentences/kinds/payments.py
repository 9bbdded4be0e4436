"""Sentences about a payment, such as "Joe paid Sam 13"."""

import re
from collections.abc import Iterable

from companion.engine.phrasebook import Pattern, Sentence, compiled
from companion.errors import Refusal
from companion.language.sentences.kinds.figures import may_be_a_pick

_OWING = "chips back owed off later lately more up all"


def _paying(sentence: Sentence, payer: str, payee: str, amount: str) -> Iterable[str]:
    line, now = f"paid {sentence.plain(f'{payer} {payee} {amount}')}", sentence.now
    is_to_come = re.search(r"(?i)(?<=\s)(will (pay|give)|going to|gonna)\b|['’]ll\b", sentence.line)
    is_for_another = compiled("N chips? for ANYONE").search(sentence.without())
    if is_to_come or is_for_another or may_be_a_pick(sentence, amount):
        return []
    # Where the match has other figures, "Marta gives Joe a 5" may be about those.
    has_chips = "chips" in sentence.tokens or not now.running or now.spec.unit.lower() == "chips"
    if not has_chips and ("give" in sentence.tokens or re.search(r"\ban? \d", sentence.line)):
        return []
    if now.running and "give" in sentence.tokens and not {"owed", "pay"} & set(sentence.tokens):
        raise sentence.refusal("A payment goes on the tab, and moves no chips in play", line)
    if sentence.is_mend or sentence.cues & {"oops", "no"}:
        raise sentence.refusal(
            "That would be another payment: undo or drop a wrong one first", line
        )
    return [line]


def _settling(sentence: Sentence, payer: str, payee: str) -> Iterable[str]:
    """With no amount, "Tom settles up with Sam" pays what the tab says."""
    names = sentence.plain(f"{payer} {payee}")
    is_in_full = "owed" in sentence.tokens or re.search(r"(?i)settl|squar|\bup\b", sentence.line)
    chips = sentence.owed(*(sentence.now.roster.name(sentence.player(n)) for n in (payer, payee)))
    if is_in_full and chips and not re.search(r"(?i)\btowards?\b", sentence.line):
        return _paying(sentence, payer, payee, str(chips))
    if chips:
        raise sentence.refusal("Say how much", f"paid {names} {chips}")
    raise Refusal(f"Say how much: paid {names} N. standings shows who owes what")


def _owing(sentence: Sentence, payer: str, payee: str, amount: str) -> Iterable[str]:
    """It may only repeat the tab, so a result that adds to it is offered."""
    bet = f"result Side bet: {sentence.plain(payee)} +{amount} {sentence.plain(payer)} -{amount}"
    raise sentence.refusal("The tab follows from results, and a side bet is one", bet)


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
    Pattern("NAME owed NAME N", _owing, "chips"),
)
