"""The ruling that changes a score: `adjust`."""

import re
from typing import Literal, cast

from msgspec.structs import replace
from pydantic import NonNegativeInt

from companion.engine.display.direction import isolate_remark
from companion.engine.display.log import LogLine, Names
from companion.engine.entries.players import read_player
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import choose
from companion.engine.parsing.words import Words, ascii_digits
from companion.engine.replay.entry import CommandEntry, Entry, PlayerId, Remark, Usage, spelled
from companion.engine.replay.snapshot import Projector, Snapshot
from companion.engine.rules.game import Illegal
from companion.errors import Refusal
from companion.text import clip, fold
from events.frozen import Text

Sign = Literal["+", "-", "="]
_AMOUNT = re.compile(r"([-+=])(\d{1,6}|\d{1,3},\d{3})")
_SIGNED = r"[-+=−–]\s*\d"
# More of a number, a sum that goes on, or another amount.
_ARITHMETIC = re.compile(
    r"\d{3}\b|\d+$"
    r"|(?:[-+*/×÷=−–x^]|plus|minus|times|divided by)\s*\(?\d"
    rf"|(?:and|then)\s+{_SIGNED}"
)


def read_reason(words: Words, snapshot: Snapshot) -> str:
    """The rest of a ruling's line, unless it is really more of the ruling."""
    reason = words.remark()
    if _goes_on(reason, snapshot):
        raise Refusal(
            f"“{clip(reason)}” would be ignored: give one amount for one player on a line. "
            "If it is only the reason, put it in brackets"
        )
    return reason


def spell_reason(reason: str, snapshot: Snapshot) -> str:
    return f"({reason})" if _goes_on(reason, snapshot) else reason


def _goes_on(reason: str, snapshot: Snapshot) -> bool:
    """Whether a reason reads as more arithmetic, or as a second adjustment."""
    if reason.startswith("(") and reason.endswith(")"):
        return False
    text, units = ascii_digits(reason), {spec.unit.lower() for spec in snapshot.catalog.families()}
    before_amounts = re.findall(rf"(?<![^\s,;])([^\s,;]+?)\s*+{_SIGNED}", text[:500])
    again = any(word in units or snapshot.roster.lookup(word.strip('"')) for word in before_amounts)
    before_clear = re.findall(r"(\S+)\s+clear\s", text[:500])
    return bool(_ARITHMETIC.match(text) or again or any(map(snapshot.roster.lookup, before_clear)))


def with_reason(told: list[LogLine], reason: str) -> list[LogLine]:
    """A ruling's lines, with the GM's reason on the first."""
    if not reason:
        return told
    bracketed = reason if reason.startswith("(") and reason.endswith(")") else f"({reason})"
    return [replace(told[0], text=told[0].text + f" {isolate_remark(bracketed)}"), *told[1:]]


class Adjust(CommandEntry):
    type: Literal["adjust"] = "adjust"
    who: PlayerId
    # The game's unit, in lower case.
    figure: Text
    sign: Sign
    amount: NonNegativeInt
    reason: Remark

    usage = Usage(
        "adjust NAME hp|chips|score +N|-N|=N [REASON]",
        "Overrule a figure; adjust NAME clear WHAT ends a wait or a condition",
        "adjust Bob hp +5 cocked die",
    )

    @classmethod
    def read(cls, words: Words, snapshot: Snapshot) -> Entry:
        who = read_player(words, snapshot, cls.usage)
        return cls.read_change(words, snapshot, who, cls.read_figure(words, snapshot))

    @classmethod
    def read_figure(cls, words: Words, snapshot: Snapshot, *more: str) -> str:
        """Reads what to adjust: the game's unit or one of `more`. `apply` refuses other units."""
        word = words.need("what to adjust", cls.usage.form)
        if any(fold(word) == spec.unit.lower() for spec in snapshot.catalog.games.values()):
            return fold(word)
        return choose(word, "something to adjust", [snapshot.spec.unit.lower(), *more])

    @classmethod
    def read_change(cls, words: Words, snapshot: Snapshot, who: str, figure: str) -> "Adjust":
        typed = re.sub("[−–]", "-", ascii_digits(words.need("the amount", cls.usage.form)))
        if typed in ("+", "-", "="):
            typed += ascii_digits(words.need("the amount", cls.usage.form))
        following = words.peek()
        if following and following.after_comma and re.fullmatch(r"\d{3}", following.raw):
            typed += f",{ascii_digits(words.need('the amount', cls.usage.form))}"
        amount = _AMOUNT.fullmatch(typed)
        if amount is None:
            raise Refusal(f"“{clip(typed)}” is not an amount: write +5, -5 or =5, up to six digits")
        sign = cast(Sign, amount[1])
        number, reason = int(amount[2].replace(",", "")), read_reason(words, snapshot)
        return cls(who=who, figure=figure, sign=sign, amount=number, reason=reason)

    def apply(self, projector: Projector) -> None:
        match, unit = projector.running(), projector.spec.unit
        if self.figure != unit.lower():
            units = {spec.unit.lower(): spec.unit for spec in projector.catalog.games.values()}
            raise Illegal(f"This match has {unit}, not {units.get(self.figure, self.figure)}")
        match.overrule(lambda game: game.adjust(self.who, self._applied_to))

    def _applied_to(self, shown: int) -> int:
        if self.sign == "=":
            return self.amount
        return shown + (self.amount if self.sign == "+" else -self.amount)

    def spell(self, before: Snapshot) -> str:
        who = quoted(before.roster.name(self.who))
        return spelled(
            "adjust",
            who,
            self.figure,
            f"{self.sign}{self.amount}",
            spell_reason(self.reason, before),
        )

    def log(self, after: Snapshot, name: Names, told: list[LogLine]) -> list[LogLine]:
        return with_reason(told, self.reason)
