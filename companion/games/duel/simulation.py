"""Simple, sensible players for the forecast. Their rolls are never stored."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.match import TurnCheckpoint
from companion.engine.rules.question import PASS, Question
from companion.engine.rules.sides import side_id
from companion.engine.rules.simulation import Handicap, Simulation
from companion.games.duel.party import Party
from companion.games.duel.rules.build import BOSS_POINTS, HANDICAPS, Build
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, REACT
from companion.games.duel.rules.content.definitions import (
    STAT_CHANGES,
    AbilityDefinition,
    Definition,
)
from companion.games.duel.rules.content.rulebook import Rulebook
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.happenings import Attempting, Lasting
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.rules.turn import lasting
from companion.games.duel.rules.turn.effects import NO, YES
from companion.games.duel.rules.turn.lasting import ON_THE_FOE
from companion.games.duel.rules.turn.state import Fighter, Turn

# Own turns for each 100 HP after which a play is given up. Typical builds need under ten.
_STALEMATE = 60
# A guess at how long a table takes over one attack, with its defence.
_ATTACK_SECONDS = 20


def _foe_of(turn: Turn, user: Fighter) -> Fighter:
    return (
        turn.defender
        if turn.defender and turn.defender is not user
        else turn.fighters[turn.blow.attacker]
    )


def _worth_dispelling(turn: Turn, user: Fighter) -> bool:
    if user is not turn.defender:
        return not user.loadout.role.skills
    attacker = _foe_of(turn, user)
    stripped = turn.stat(attacker, ATTACK) - attacker.loadout.build.atk
    return bool(turn.blow.parts) or stripped >= turn.stat(user, DEFEND) - user.loadout.build.defence


def _worth_charging(turn: Turn, user: Fighter) -> bool:
    known = user.loadout.abilities
    return "soul-devour" in known or known.keys().isdisjoint(("flameburst", "sheerwind"))


# An ability that is not named here is used whenever it is on offer.
_WHEN: dict[str, Callable[[Turn, Fighter], bool]] = {
    "all-in": lambda turn, user: user.side.hp <= turn.foes(user)[0].hp,
    "heal": lambda _, user: user.side.hp <= 10,
    "dispel": _worth_dispelling,
    "tension-raise": _worth_charging,
    "hidden-dagger": lambda turn, user: (
        turn.stat(_foe_of(turn, user), DEFEND) * 2 > user.loadout.atk
    ),
}


def _worth_using(turn: Turn, user: Fighter, definition: AbilityDefinition, phase: str) -> bool:
    """A definition is, unless all that it does is to lay effects that would add nothing."""
    effects = definition.lasting(definition.dice)
    if not effects or definition.amounts().keys() & {"gain", "damage", "bonus", "guard"}:
        return True
    turns, in_time = definition.turns or 1, phase != REACT
    for key, amount in effects.items():
        effect = lasting.planned(turn, user, definition.id, key, amount, turns, in_time=in_time)
        held = lasting.still_holding(turn, effect)
        if _helps(effect, phase) and (held is None or held.last < effect.first):
            return True
    return False


def _helps(effect: Lasting, phase: str) -> bool:
    """Whether it is for the better, and lasts until it can count."""
    if effect.key not in STAT_CHANGES:
        return True
    # The side's own turn comes before it next defends.
    too_short = effect.key == "def" and phase == REACT and effect.last == effect.first
    return not too_short and (effect.amount < 0 if effect.key in ON_THE_FOE else effect.amount > 0)


class DuelTerms(Struct, frozen=True):
    """All that settles a match, in a form that can be sent to another process."""

    sides: tuple[tuple[str, ...], ...]
    builds: tuple[Build, ...]
    options: DuelOptions
    rules: int
    definitions: tuple[Definition, ...]
    teams: bool = False

    @classmethod
    def of(cls, snapshot: Snapshot) -> "DuelTerms":
        """Those of the latest match."""
        info, duel = snapshot.latest.info, snapshot.latest.checkpoint.start
        setup, definitions = info.setup, duel.rulebook.definitions
        return cls(info.sides, setup.builds, setup.options, setup.rules, definitions, duel.teams)

    def rulebook(self) -> Rulebook:
        return Party(definitions=self.definitions).rulebook(self.rules)


class DuelSimulation(Simulation):
    """Plays a line-up from the start."""

    def __init__(
        self, terms: DuelTerms, rulebook: Rulebook | None = None, *, live: bool = False
    ) -> None:
        """The `rulebook` is that of the terms. Giving it saves looking it up."""
        self._terms = terms
        rulebook = rulebook or terms.rulebook()
        duel = Duel(terms.sides, terms.builds, terms.options, rulebook, teams=terms.teams)
        hp = max(duel.figures().values())
        super().__init__(
            TurnCheckpoint(duel),
            whole_match=True,
            live=live,
            most_turns=round(_STALEMATE * len(terms.sides) * max(1, hp / 100)),
        )
        self.turn_seconds = _ATTACK_SECONDS * len(terms.builds) / len(terms.sides)

    def __reduce__(self) -> tuple[Any, ...]:
        """A rulebook holds functions, which cannot be pickled."""
        return DuelSimulation, (self._terms,)

    def handicap(self, changes: Mapping[str, int]) -> Handicap | None:
        seats = [(player, side_id(side)) for side in self._terms.sides for player in side]
        builds, words = [], {}
        for (player, side), build in zip(seats, self._terms.builds, strict=True):
            if change := changes.get(side):
                points = build.points + change
                if points not in HANDICAPS or build.points < BOSS_POINTS <= points:
                    return None
                # The split stays as near as it can to what the player chose.
                atk = round(build.atk * points / build.points)
                build = build.model_copy(update={"points": points, "atk": atk})
                words[player] = f"points={build.points} atk={build.atk}"
            builds.append(build)
        return Handicap(words, DuelSimulation(replace(self._terms, builds=tuple(builds))))

    def choose(self, game: Duel, question: Question) -> str:
        if question.picks:
            return _pick(game, question)
        turn = game.now
        user = game.fighters[question.player]
        if question.ability:
            return _after_roll(game, question, user)
        for id in question.offers:
            # What the table has defined in place of a published ability is another one.
            ability = user.loadout.abilities.get(id)
            if ability and ability.definition:
                if not ability.lasts or _worth_using(turn, user, ability.definition, question.key):
                    return id
            elif id not in _WHEN or _WHEN[id](turn, user):
                return id
        return ""


def _pick(duel: Duel, question: Question) -> str:
    """The weakest side as the target, and the toughest of a team as its defender."""
    if question.key == "target":
        return min(question.picks, key=lambda side: duel.sides[side].hp)
    return max(question.picks, key=lambda player: duel.now.stat(duel.fighters[player], DEFEND))


def _after_roll(duel: Duel, question: Question, user: Fighter) -> str:
    """Whether to keep a heal, or to roll a die again."""
    last = duel.happenings[-1]
    roll = sum(last.faces) if isinstance(last, Attempting) else 0
    if question.key == "confirm":
        return YES if user.side.hp <= 0 or roll >= 10 else NO
    always_works = roll and not duel.rulebook.abilities[question.ability].needs
    return PASS if always_works and 2 * roll >= sum(question.dice) + len(question.dice) else ""
