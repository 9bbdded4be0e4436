"""Reads the GM's rulings."""

import re
from typing import Literal, cast

from companion.entries import Adjust, Clear, Concede, Join, Leave, Rename
from companion.errors import Refusal
from companion.language import names
from companion.language.commands import COMMANDS
from companion.language.words import Words, choose, find
from companion.projection.play import Frame, Play
from companion.rules.duel.game import Duel
from companion.rules.duel.rulings import clearable
from companion.rules.duel.state import BROUGHT_BY
from companion.rules.match import Game
from companion.rules.well.game import Well
from companion.text import clip, fold

_AMOUNT = re.compile(r"([-+=])(\d{1,6})")


def _game(frame: Frame) -> Game:
    with frame.roster.explaining():
        return Play(frame).running().game


def _who(words: Words, frame: Frame, game: Game, command: str) -> str:
    """The id of a player or team in the match."""
    word, roster = words.need("the name", COMMANDS[command].form), frame.roster
    if isinstance(game, Duel):
        ids = list(game.sides if "+" in word else game.fighters)
    else:
        assert isinstance(game, Well)
        ids = [*game.seats, *game.next_seats]
    return names.player(word, "in this match", ids, roster)


def adjust(words: Words, frame: Frame) -> Adjust | Clear:
    usage, game = COMMANDS["adjust"].form, _game(frame)
    who = _who(words, frame, game, "adjust")
    accepted = ["hp", "clear"] if isinstance(game, Duel) else ["chips"]
    word = words.need("what to adjust", usage)
    figure = fold(word)
    if figure not in ("hp", "chips", "clear"):
        figure = choose(word, "something to adjust", accepted)
    if figure == "clear":
        what = _to_clear(words, frame, game, who)
        reason = words.remark()
        return Clear(who=who, what=what, reason=reason)
    typed = re.sub("[−–]", "-", fold(words.need("the amount", usage)))
    if typed in tuple("+-="):
        typed += words.need("the amount", usage)
    amount = _AMOUNT.fullmatch(typed)
    if amount is None:
        raise Refusal(f"“{clip(typed)}” is not an amount: write +5, -5 or =5, up to six digits")
    reason = words.remark()
    return Adjust(
        who=who,
        figure=cast(Literal["hp", "chips"], figure),
        sign=cast(Literal["+", "-", "="], amount[1]),
        amount=int(amount[2]),
        reason=reason,
    )


def _to_clear(words: Words, frame: Frame, game: Game, who: str) -> str:
    if not isinstance(game, Duel):
        raise Refusal("The Well has no waits or conditions")
    with frame.roster.explaining():
        under = clearable(game, who)
    if not under:
        raise Refusal(f"{frame.roster.name(who)} has no wait or condition to clear")
    word = words.need("what to clear", f"one of {', '.join(under)}")
    # People also name a condition by the ability that brought it.
    causes = {cause: what for what, cause in BROUGHT_BY.items() if what in under}
    found = find(word, {what: what for what in under}, causes)
    return found or choose(word, f"a wait or condition of {frame.roster.name(who)}", under)


def concede(words: Words, frame: Frame) -> Concede:
    who = _who(words, frame, _game(frame), "concede")
    words.finish(COMMANDS["concede"].form)
    return Concede(who=who)


def leave(words: Words, frame: Frame) -> Leave:
    who = _who(words, frame, _game(frame), "leave")
    words.finish(COMMANDS["leave"].form)
    return Leave(who=who)


def join(words: Words, frame: Frame) -> Join:
    usage = COMMANDS["join"].form
    name = names.spelled(words.need("the name", usage), frame.roster)
    words.finish(usage)
    return Join(name=name)


def rename(words: Words, frame: Frame) -> Rename:
    usage, roster = COMMANDS["rename"].form, frame.roster
    who = names.player(words.need("the old name", usage), "anyone's name", roster.names, roster)
    was, name = roster.name(who), names.checked(words.need("the new name", usage))
    words.finish(usage)
    return Rename(who=who, was=was, name=name)
