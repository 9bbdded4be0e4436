"""Spells and skills as data: a die, a face that works, and a few effects."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Literal

from companion.games.duel.rules.ability import REACT, Ability, Requirement, printed_name

if TYPE_CHECKING:
    from companion.games.duel.rules.effects import EffectContext

# The keys that take an amount, in the order that they happen.
EFFECTS = ("wait", "gain", "damage", "bonus", "guard")
HURT = Requirement("no damage to answer", lambda turn, _: turn.taken > 0)


@dataclass(frozen=True, slots=True)
class Amount:
    """A `number` alone, or the roll or the damage taken with the number worked into it."""

    number: int = 0
    base: Literal["", "roll", "taken"] = ""
    operator: Literal["+", "*", "/"] = "+"

    def __str__(self) -> str:
        """As it is typed."""
        if not self.base:
            return str(self.number)
        return self.base if self == ROLL else f"{self.base}{self.operator}{self.number}"

    def of(self, roll: int, taken: int = 0) -> int:
        if not self.base:
            return self.number
        value = roll if self.base == "roll" else taken
        if self.operator == "+":
            return value + self.number
        return value * self.number if self.operator == "*" else value // self.number


ROLL = Amount(base="roll")
HALF_OF_TAKEN = Amount(2, "taken", "/")


@dataclass(frozen=True, slots=True)
class AbilityDefinition:
    """Its effects happen in the order of their fields. All but `cost` need the roll to work."""

    kind: Literal["spell", "skill"]
    id: str
    when: tuple[str, ...]
    die: int = 0
    needs: int = 0
    cost: int | None = None
    wait: Amount | None = None
    gain: Amount | None = None
    damage: Amount | None = None
    bonus: Amount | None = None
    guard: Amount | None = None

    def amounts(self) -> dict[str, Amount]:
        """The effects that it has, by key."""
        effects = {key: getattr(self, key) for key in EFFECTS}
        return {key: amount for key, amount in effects.items() if amount is not None}

    def ability(self, name: str = "") -> Ability:
        requires = []
        if any(amount.base == "taken" for amount in self.amounts().values()):
            requires.append(HURT)
        if (cost := self.cost) is not None:
            requires.append(
                Requirement(f"needs over {cost} HP", lambda _, user: user.side.hp > cost)
            )
        return Ability(
            id=self.id,
            name=name or printed_name(self.id),
            phases=self.when,
            effect=partial(_carry_out, self),
            throws=((self.die,),) if self.die else (),
            definition=self,
            cost=self.cost or 0,
            needs=self.needs,
            requires=tuple(requires),
            saves=REACT in self.when and self.gain is not None,
            spell=self.kind == "spell",
        )


def _carry_out(definition: AbilityDefinition, use: "EffectContext") -> None:
    roll, taken = use.roll, use.taken
    if definition.wait:
        use.wait(definition.wait.of(roll, taken))
    if definition.gain:
        use.gain(definition.gain.of(roll, taken))
    if definition.damage:
        damage = definition.damage.of(roll, taken)
        if REACT in definition.when:
            use.strike_back(damage)
        elif damage:
            use.instant(use.foe, damage)
    if definition.bonus and not use.turn.ended:
        use.bonus(definition.bonus.of(roll))
    if definition.guard and not use.turn.ended:
        use.guard(definition.guard.of(roll))
