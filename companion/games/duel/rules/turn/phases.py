"""The phases of a duel's turn as the engine sees them, and the dice that can be rolled early."""

from collections.abc import Iterator

from companion.engine.rules.phases import EarlyDie, Phases, Stage
from companion.engine.rules.question import Faces, Question
from companion.games.duel.rules.content.ability import (
    ATTACK,
    DEFEND,
    PREPARE,
    REACT,
    Requirement,
    Unavailable,
)
from companion.games.duel.rules.content.races import RACE_DIE
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.turn.blow import GUARD_DIE, WEAPON_DIE
from companion.games.duel.rules.turn.eligibility import why_not
from companion.games.duel.rules.turn.state import Fighter, Turn


class DuelPhases(Phases):
    def __init__(self, turn: Turn, rulebook: Rulebook) -> None:
        self._turn, self._rulebook = turn, rulebook

    def lead(self) -> str:
        return self._turn.lead

    def picks(self) -> tuple[tuple[str, str], ...]:
        defender = self._turn.defender
        return (("target", defender.side.id), ("defender", defender.id)) if defender else ()

    def attack(self) -> Stage:
        return self._turn.attack

    def stage(self, question: Question) -> Stage:
        return None if question.key == "race" else self._turn.attack

    def rolls_along(self, question: Question, player: str) -> bool:
        if question.key == "initiative":
            return player in self._turn.fighters and not self._turn.fighters[player].side.out
        return player in question.rollers

    def early_dice(self, question: Question) -> list[EarlyDie]:
        return _early_dice(self._turn, question)

    def usable(self, player: str) -> tuple[str, ...]:
        turn, fighter = self._turn, self._turn.fighters.get(player)
        if fighter is None or turn.side is None or fighter.side.out:
            return ()
        if fighter.side is turn.side:
            phases = [ATTACK]
        elif turn.foe in (None, fighter.side) and turn.defender in (None, fighter):
            phases = [DEFEND, REACT]
        else:
            return ()
        return tuple(ability.id for phase in phases for ability in fighter.loadout.by_phase[phase])

    def first_dice(self, offer: str) -> Faces:
        ability = self._rulebook.abilities.get(offer)
        return ability.throws[0] if ability and ability.throws else ()

    def used_in_phase(self) -> tuple[str, ...]:
        return self._turn.phase_uses

    def why_unused(self, player: str, ability: str) -> str:
        turn, user = self._turn, self._turn.fighters[player]
        called = user.loadout.abilities.get(ability)
        if called is None or turn.side is None or turn.ended:
            return "the turn ended first"
        if user.side is not turn.side and user is not turn.defender:
            return "they did not defend"
        defends = DEFEND if DEFEND in called.phases else REACT
        phase = ATTACK if user.side is turn.side else defends
        why = why_not(turn, user, called, phase)
        if isinstance(why, Unavailable):
            return why.value
        if phase != ATTACK and not turn.open:
            return "there was no defence phase"
        return why.unmet if isinstance(why, Requirement) else "its moment did not come"


def _early_dice(turn: Turn, question: Question) -> list[EarlyDie]:
    if question.key == "initiative":
        waiting = (player for player in turn.to_roll if not turn.fighters[player].side.out)
        return [
            EarlyDie(player, question.dice[0], "Initiative", question.key) for player in waiting
        ]
    if turn.side is None or turn.defender is None or turn.attack is None:
        return []
    found: list[EarlyDie] = []
    if question.player != turn.defender.id and _will_be_defended(turn, question):
        found += _for_phase(turn, turn.defender, DEFEND, turn.attack)
    for fighter in turn.members(turn.side):
        if fighter.id not in (turn.lead, turn.attack[0]) and not fighter.resting:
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
