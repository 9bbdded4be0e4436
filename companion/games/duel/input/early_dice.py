"""The dice that a player who is not being asked can roll already."""

from collections.abc import Iterator

from companion.engine.rules.hand import Stage
from companion.engine.rules.question import Question
from companion.engine.views.asks import EarlyDie
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, PREPARE, REACT, Requirement
from companion.games.duel.rules.content.races import RACE_DIE
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE
from companion.games.duel.rules.turn.eligibility import why_not
from companion.games.duel.rules.turn.state import Fighter, Turn


def early_dice(turn: Turn, question: Question) -> list[EarlyDie]:
    if question.key == "initiative":
        to_roll = (player for player in turn.to_roll if not turn.fighters[player].side.out)
        return [
            EarlyDie(player, question.dice[0], "Initiative", question.key) for player in to_roll
        ]
    if turn.side is None or turn.defender is None or turn.attack is None:
        return []
    found: list[EarlyDie] = []
    if question.player != turn.defender.id and _will_be_defended(turn, question):
        found += _for_phase(turn, turn.defender, DEFEND, turn.attack)
    for fighter in turn.members(turn.side):
        if fighter.id not in (turn.lead, turn.attack[0], *turn.swung) and not fighter.resting:
            found += _for_phase(turn, fighter, ATTACK, (fighter.id, 1))
    return [*found, *_reactions(turn, turn.defender)]


def _reactions(turn: Turn, user: Fighter) -> Iterator[EarlyDie]:
    """Whether a reaction's own requirement is met is known only after the blow."""
    for ability in user.loadout.by_phase[REACT]:
        why = why_not(turn, user, ability)
        if ability.throws and (why is None or isinstance(why, Requirement)):
            dice = ability.throws[0]
            yield EarlyDie(user.id, dice[0], ability.name, REACT, None, ability.id, len(dice))


def _will_be_defended(turn: Turn, question: Question) -> bool:
    """Whether the attack in hand has a defence phase, as far as is known yet."""
    return not (question.key == PREPARE or turn.blow.dagger or turn.is_ambush())


def _for_phase(turn: Turn, user: Fighter, phase: str, stage: Stage) -> Iterator[EarlyDie]:
    if turn.owes_race_roll(user, phase):
        yield EarlyDie(user.id, RACE_DIE, user.loadout.race.name, "race")
    die, purpose = (WEAPON_DIE, "Attack") if phase == ATTACK else (GUARD_DIE, "Defence")
    yield EarlyDie(user.id, die, purpose, phase, stage, closes=True)
    for ability in user.loadout.by_phase[phase]:
        if ability.throws and not ability.opposed and why_not(turn, user, ability) is None:
            dice = ability.throws[0]
            yield EarlyDie(user.id, dice[0], ability.name, phase, stage, ability.id, len(dice))
