"""How a spell or a skill is declared."""

from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.engine.rules.question import Faces
from companion.games.duel.rules.content.definitions import AbilityDefinition, printed_name
from companion.games.duel.rules.options import DuelOptions

if TYPE_CHECKING:
    from companion.games.duel.rules.turn.effects import EffectContext
    from companion.games.duel.rules.turn.state import Fighter, Turn

# The phases, named for the questions that offer their abilities.
ATTACK, DEFEND, REACT, PREPARE = "attack", "defend", "react", "prepare"


class Unavailable(Enum):
    """The general reasons for an ability not being available."""

    UNKNOWN = "not in this character's build"
    PHASE = "not at this moment"
    RESTING = "resting"
    DISPELLED = "cancelled by Dispel"
    SHROUDED = "the attacker is hidden"
    USED = "used this turn"
    USED_UP = "used up for this match"
    CAST = "one spell a turn"
    ONE_SKILL = "one skill a turn"
    DYING = "the dying may use only Wall Ward"


class Cooldown(Struct, frozen=True):
    """It is ready as its side's turn of this number begins."""

    ready: int


class Requirement(Struct, frozen=True):
    """An ability's own condition; `unmet` is the reason shown while it does not hold."""

    unmet: str
    holds: Callable[["Turn", "Fighter"], bool]


Reason = Unavailable | Cooldown | Requirement


class Ability(Struct, frozen=True):
    """A spell or a skill."""

    id: str
    name: str
    phases: tuple[str, ...]
    effect: Callable[["EffectContext"], None]
    # One tuple of dice for each question that it asks.
    throws: tuple[Faces, ...] = ()
    # The data that it was made from. Without that it needs words of its own: a few for an offer
    # in a given phase, and a line for the help.
    definition: AbilityDefinition | None = None
    gist: str | Callable[[DuelOptions, str], str] = ""
    help: str | Callable[[DuelOptions], str] = ""
    # HP that its side pays as soon as it is chosen.
    cost: int = 0
    # How often a character may try it in a match, or 0 for no limit.
    uses: int = 0
    # The least roll on which it works, or a test of all its faces.
    needs: int = 0
    test: Callable[[Faces], bool] | None = None
    # The dice are thrown again until this holds.
    until: Callable[[Faces], bool] | None = None
    on_failure: Callable[["EffectContext"], None] | None = None
    requires: tuple[Requirement, ...] = ()
    # Whether the user may turn it down after seeing the roll.
    confirm: bool = False
    # Whether it is a reaction that could bring its side back from 0 HP.
    saves: bool = False
    # Whether its last die is the foe's.
    opposed: bool = False
    # Whether it lays any effect that lasts.
    lasts: bool = False
    spell: bool = False
    # Whether a charge doubles its bonus although it is a skill.
    counts_as_spell_damage: bool = False
    # Whether, under `tables=redirect`, its side gains what the foe loses.
    redirects: bool = False

    def can_save(self, options: DuelOptions) -> bool:
        return self.saves or (self.redirects and options.tables == "redirect")

    def roll_of(self, faces: Faces) -> int:
        """A definition's dice count as their sum. Any other ability goes by its first."""
        return sum(faces if self.definition else faces[:1])

    def works(self, faces: Faces) -> bool:
        if self.test:
            return self.test(faces)
        return not self.needs or self.roll_of(faces) >= self.needs

    def could_be_better(self, faces: Faces) -> bool:
        """Whether a Skilled Mage is offered a second roll."""
        if not self.throws:
            return False
        return not self.works(faces) if self.needs else sum(faces) < sum(self.throws[0])


def ability_of(definition: AbilityDefinition, name: str = "") -> Ability:
    """The ability that a definition describes. It is named for its id, unless given a `name`."""
    requires = []
    if any(amount.base == "taken" for amount in definition.amounts().values()):
        requires.append(Requirement("no damage to answer", lambda turn, _: turn.taken > 0))
    if (cost := definition.cost) is not None:
        requires.append(Requirement(f"needs over {cost} HP", lambda _, user: user.side.hp > cost))
    return Ability(
        id=definition.id,
        name=name or printed_name(definition.id),
        phases=definition.when,
        effect=_effect_of(definition),
        lasts=bool(definition.lasting(definition.dice)),
        throws=((definition.die,) * definition.dice,) if definition.die else (),
        definition=definition,
        cost=definition.cost or 0,
        uses=definition.uses,
        needs=definition.needs,
        requires=tuple(requires),
        saves=REACT in definition.when and definition.gain is not None,
        spell=definition.kind == "spell",
    )


def _effect_of(definition: AbilityDefinition) -> Callable[["EffectContext"], None]:
    wait, gain, damage = definition.wait, definition.gain, definition.damage
    bonus, guard, reacts = definition.bonus, definition.guard, REACT in definition.when

    def carry_out(use: "EffectContext") -> None:
        roll, taken = use.roll, use.turn.taken
        if wait:
            use.wait(wait.of(roll, taken))
        if gain:
            use.gain(gain.of(roll, taken))
        if damage and reacts:
            use.strike_back(damage.of(roll, taken))
        elif damage and (hp := damage.of(roll, taken)):
            use.instant(use.foe, hp)
        if use.turn.ended:
            return
        if bonus:
            use.bonus(bonus.of(roll))
        if guard:
            use.guard(guard.of(roll))
        if use.ability.lasts:
            for key, amount in definition.lasting(roll, taken).items():
                use.lay(key, amount, definition.turns or 1, in_time=not reacts)

    return carry_out
