"""Races, classes, spells and skills as data. Their fields are part of the file format."""

from typing import Literal

from events.frozen import Frozen

# The keys that take an amount, in the order that they happen.
EFFECTS = ("wait", "gain", "damage", "bonus", "guard")


class Amount(Frozen):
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
HALF_OF_TAKEN = Amount(number=2, base="taken", operator="/")


class AbilityDefinition(Frozen):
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


class RaceDefinition(Frozen):
    kind: Literal["race"]
    id: str
    atk: int = 0
    defence: int = 0
    # It counts only for a new race.
    classless: bool = False


class ClassDefinition(Frozen):
    kind: Literal["class"]
    id: str
    skills: tuple[str, ...] = ()
    all_spells: bool = False


Definition = RaceDefinition | ClassDefinition | AbilityDefinition


def printed_name(id: str) -> str:
    """Such as "Lich Lord" for `lich-lord`."""
    return id.replace("-", " ").title()
