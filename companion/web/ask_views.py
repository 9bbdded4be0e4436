"""Puts what a phone is asked into words, so that the page has only to draw it."""

from collections.abc import Mapping

from companion.engine.display.direction import isolate_words
from companion.engine.display.log import Names, dice_name
from companion.engine.views.asks import Ask, AskedDice
from companion.text import listed
from companion.web.model import AskView, RollView

_NO_KEYS: Mapping[tuple[str, str], str] = {}


def ask_view(
    ask: Ask,
    token: str,
    name: Names,
    *,
    armed: bool = False,
    early_keys: Mapping[tuple[str, str], str] = _NO_KEYS,
) -> AskView:
    """`early_keys` gives, by player and ability, the key that a roll had while it was early."""
    rolls = []
    for place, roll in enumerate(ask.rolls):
        own = token if ask.early else early_keys.get((ask.player, roll.ability))
        dice = dice_name((roll.sides,) * roll.count)
        rolls.append(
            RollView(
                key=own or f"{token} {place}",
                title=f"{roll.label}, {dice}{_against(ask, name)}",
                name=f"{roll.label} {dice}",
                hint=_hint(ask, roll, place),
                sides=roll.sides,
                count=roll.count,
                ability=roll.ability,
            )
        )
    return AskView(
        token=token,
        player=ask.player,
        headline=isolate_words(ask.headline),
        early=ask.early,
        armed=armed,
        title=_decision(ask),
        hint="It goes in where it belonged." if ask.early and not ask.rolls else "",
        optional=ask.optional,
        in_hand=ask.in_hand,
        takes_figure=ask.takes_figure,
        rolls=tuple(rolls),
        offers=ask.offers,
    )


def _against(ask: Ask, name: Names) -> str:
    if ask.against is None:
        return ""
    attacker, number = ask.against
    return f", against {name(attacker)}{' again' if number > 1 else ''}"


def _hint(ask: Ask, roll: AskedDice, place: int) -> str:
    if ask.closes:
        return f"You may roll now. Using an ability? Give its die before the d{roll.sides}."
    if ask.early and roll.held and roll.ability:
        return f"This uses {roll.label} as soon as it is on offer."
    if ask.early and roll.held:
        return "You may roll now: it waits until it is needed."
    passed = listed(earlier.label for earlier in ask.rolls[:place])
    return f"This passes over {passed}." if passed else ""


def _decision(ask: Ask) -> str:
    if ask.takes_figure:
        return ask.headline
    if not ask.in_hand:
        return "choose"
    abilities = listed((offer.title for offer in ask.offers if not offer.is_pass), "or")
    return f"use {abilities}, or go on with your {ask.in_hand}"
