"""The dice that players can roll before they are asked for them."""

from collections.abc import Iterator

from companion.engine.game import EarlyDie, Question
from companion.games.duel.rules.ability import ATTACK, DEFEND
from companion.games.duel.rules.blow import GUARD_DIE, WEAPON_DIE
from companion.games.duel.rules.eligibility import why_not
from companion.games.duel.rules.races import RACE_DIE
from companion.games.duel.rules.state import Fighter, Turn
from companion.text import listed


def early_dice(turn: Turn, question: Question) -> list[EarlyDie]:
    if question.key == "initiative":
        waiting = (player for player in turn.to_roll if not turn.fighters[player].side.out)
        return [EarlyDie(player, question.dice[0], "Initiative") for player in waiting]
    if turn.side is None or turn.defender is None or turn.attack is None:
        return []
    found: list[EarlyDie] = []
    if question.player != turn.defender.id:
        found += _for_phase(turn, turn.defender, DEFEND, GUARD_DIE, "Defence")
    for fighter in turn.members(turn.side):
        if fighter.id not in (turn.lead, turn.attack[0]) and not fighter.resting:
            found += _for_phase(turn, fighter, ATTACK, WEAPON_DIE, "Attack")
    return found


def _for_phase(turn: Turn, user: Fighter, phase: str, die: int, purpose: str) -> Iterator[EarlyDie]:
    if turn.owes_race_roll(user, phase):
        yield EarlyDie(user.id, RACE_DIE, user.loadout.race.name)
    yield EarlyDie(user.id, die, purpose, closes=True)
    names: dict[int, list[str]] = {}
    for ability in user.loadout.by_phase[phase]:
        if ability.throws and why_not(turn, user, ability) is None:
            names.setdefault(ability.throws[0][0], []).append(ability.name)
    for sides, abilities in names.items():
        if sides != die:
            yield EarlyDie(user.id, sides, listed(abilities, "or"), most=len(abilities))
