"""Simple, sensible players for the forecast. Their rolls are never stored."""

from collections.abc import Callable
from random import Random

from companion.rules.duel.ability import ATTACK, DEFEND
from companion.rules.duel.game import Duel
from companion.rules.duel.happenings import Attempting
from companion.rules.duel.state import Fighter, Turn
from companion.rules.duel.use import NO, YES
from companion.rules.match import PASS, Match, Question, Reply
from companion.rules.well.game import Well


def _foe_of(turn: Turn, user: Fighter) -> Fighter:
    return (
        turn.defender
        if turn.defender and turn.defender is not user
        else turn.fighters[turn.blow.attacker]
    )


def _worth_dispelling(turn: Turn, user: Fighter) -> bool:
    if user is not turn.defender:
        return not user.kit.role.skills
    attacker = _foe_of(turn, user)
    stripped = turn.stat(attacker, ATTACK) - attacker.kit.build.atk
    return bool(turn.blow.parts) or stripped >= turn.stat(user, DEFEND) - user.kit.build.defence


def _worth_charging(turn: Turn, user: Fighter) -> bool:
    known = user.kit.abilities
    return "soul-devour" in known or known.keys().isdisjoint(("flameburst", "sheerwind"))


# An ability that is not named here is used whenever it is on offer.
_WHEN: dict[str, Callable[[Turn, Fighter], bool]] = {
    "all-in": lambda turn, user: user.side.hp <= turn.foes(user)[0].hp,
    "heal": lambda _, user: user.side.hp <= 10,
    "dispel": _worth_dispelling,
    "tension-raise": _worth_charging,
    "hidden-dagger": lambda turn, user: turn.stat(_foe_of(turn, user), DEFEND) * 2 > user.kit.atk,
}


def choose(match: Match, dice: Random) -> Reply:
    """What a sensible player says to the match's question, rolling `dice` if need be."""
    question, game = match.question, match.game
    assert question
    word = ""
    if question.offers and isinstance(game, Well):
        # Paying brings a player nearer the pot, so the fuller stack is made to pay.
        word = max(question.offers, key=lambda side: game.chips[game.neighbour(side)])
    elif question.offers and isinstance(game, Duel):
        word = _pick(game, question)
    return word or tuple([int(dice.random() * sides) + 1 for sides in question.dice])


def _pick(duel: Duel, question: Question) -> str:
    turn = duel.now
    if question.key == "target":
        return min(question.offers, key=lambda side: duel.sides[side].hp)
    if question.key == "defender":
        return max(question.offers, key=lambda player: turn.stat(duel.fighters[player], DEFEND))
    user = duel.fighters[question.player]
    if question.key in ("confirm", "reroll"):
        last = duel.happenings[-1]
        roll = last.faces[0] if isinstance(last, Attempting) else 0
        if question.key == "confirm":
            return YES if user.side.hp <= 0 or roll >= 10 else NO
        return PASS if question.ability == "flameburst" and roll >= 3 else ""
    return next((id for id in question.offers if id not in _WHEN or _WHEN[id](turn, user)), "")
