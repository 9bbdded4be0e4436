"""Reads the answers of a game whose questions take a number, which any side may give."""

import re

from companion.engine.input.interpreter import Interpreter
from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.items import Number, Speaker, TypedWord
from companion.engine.parsing.faces import BRACKETS
from companion.engine.parsing.word_lookup import ambiguous, shortens
from companion.engine.parsing.words import ascii_digits
from companion.engine.rules.game import Illegal
from companion.engine.rules.question import FIGURES, Figure
from companion.engine.rules.sides import is_team, members_of, side_id
from companion.errors import Refusal
from companion.text import clip, fold

_SUM = re.compile(r"[-+]?\d{1,9}(?:[-+]\d{1,9})*")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_LONGEST_SUM = 200


def _plain(text: str) -> str:
    return re.sub("[−–—]", "-", ascii_digits(text)).strip(BRACKETS)


def _is_figure(text: str) -> bool:
    return bool(re.fullmatch(r"[-+.,\d]+", _plain(text)))


def take_figure(items: ItemQueue, *, named: bool) -> int:
    """Take one number, which may be a sum. Only one that is `named` may have thousands commas."""
    text = _plain(items.text())
    items.drop()
    while isinstance(following := items.head, Number | TypedWord) and len(text) < _LONGEST_SUM:
        more = _plain(items.text())
        if following.after_bare_comma and re.match(r"\d{3}(?!\d)", more):
            text += f",{more}"
        elif more == "+" or text.endswith("+"):
            text += more
        else:
            break
        items.drop()
    whole = _THOUSANDS.sub("", text)
    if "." in text:
        raise Refusal(f"{clip(text)} has a decimal point: a score is a whole number")
    if text == "-":
        raise Refusal(
            "A lone - could be a minus: put it against its number, as in -50, or leave it out"
        )
    if not _SUM.fullmatch(whole) or len(text) >= _LONGEST_SUM:
        raise Refusal(
            f"“{clip(text)}” is not a score: give a whole number, or a sum such as 300+50"
        )
    if whole != text and not named:
        raise Refusal(
            f"{text} could be one score or several: write {whole}, or {text.replace(',', ' ')}"
        )
    amount = sum(map(int, re.findall(r"[-+]?\d+", whole)))
    if amount not in FIGURES:
        raise Refusal(f"{amount:,} is too much: a score is from {FIGURES[0]:,} to {FIGURES[-1]:,}")
    return amount


class FigureInterpreter(Interpreter):
    """A bare number is the asked side's, and one after a name is that player's side's."""

    def _next(self) -> None:
        question, word = self.question, self.items.text()
        if _is_figure(word) and not self.roster.lookup(word):
            self._give(question.player, take_figure(self.items, named=False))
        elif side := self._named_side():
            if not _is_figure(self.items.text()) or not self.items:
                raise Refusal(f"The score is missing after {self.roster.name(side)}")
            self._give(side, take_figure(self.items, named=True))
        elif (offer := self.items.find_offer(self.wording.labels())[0]) is not None:
            self._offer(offer, 1)
        else:
            self._refuse()

    def _named_side(self) -> str:
        """Take a player's or a team's name, if that comes next, and return their side."""
        game, word = self.match.game, self.items.text()
        if isinstance(self.items.head, TypedWord):
            if offers := [offer for offer in self.question.offers if shortens(word, offer)]:
                alike = [
                    name for name in map(self.roster.name, game.players()) if shortens(word, name)
                ]
                if fold(word) in offers or not alike:
                    return ""
                if not self.roster.lookup(word):
                    raise ambiguous(word, [*offers, *alike])
            team = side_id(self.roster.lookup(one) or "" for one in members_of(word.rstrip(":")))
            if is_team(team) and team in game.sides_in_play():
                self.items.drop()
                return team
            if not self._reread():
                return ""
        if not isinstance(speaker := self.items.head, Speaker):
            return ""
        self.items.drop()
        side = next((s for s in game.sides_in_play() if speaker.player in members_of(s)), "")
        if not side:
            raise Illegal("{} is not in this match", speaker.player)
        return str(side)

    def _give(self, side: str, amount: int) -> None:
        self.recorder.give(Figure(side, amount))
