"""Races, classes, spells and skills as data. Their fields are part of the file format."""

from typing import Literal

from events.frozen import Frozen

# The keys that take an amount, in the order that they happen.
EFFECTS = ("wait", "gain", "damage", "bonus", "guard", "regen", "poison")
# The keys that change a stat for a time, and their fields.
STAT_CHANGES = {"atk": "atk", "def": "defence", "foe-atk": "foe_atk", "foe-def": "foe_defence"}
STUN = "stun"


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
    # The size of its dice, and how many there are. They count as their sum.
    die: int = 0
    dice: int = 1
    needs: int = 0
    # How often a character may try it in a match, or 0 for no limit.
    uses: int = 0
    cost: int | None = None
    wait: Amount | None = None
    gain: Amount | None = None
    damage: Amount | None = None
    bonus: Amount | None = None
    guard: Amount | None = None
    # These last for `turns`, which is 1 if it is not given.
    regen: Amount | None = None
    poison: Amount | None = None
    atk: int | None = None
    defence: int | None = None
    foe_atk: int | None = None
    foe_defence: int | None = None
    stun: bool = False
    turns: int | None = None

    @property
    def rolls(self) -> range:
        """Each total on which it works. With no die, that is 0 alone."""
        return range(max(self.dice, self.needs), self.dice * self.die + 1) if self.die else range(1)

    def amounts(self) -> dict[str, Amount]:
        """The effects that it has, by key."""
        effects = {key: getattr(self, key) for key in EFFECTS}
        return {key: amount for key, amount in effects.items() if amount is not None}

    def stat_changes(self) -> dict[str, int]:
        """By key, such as `foe-atk`."""
        changes = {key: getattr(self, field) for key, field in STAT_CHANGES.items()}
        return {key: change for key, change in changes.items() if change is not None}

    def lasting(self, roll: int, taken: int = 0) -> dict[str, int]:
        """Its effects that last, by key, each with its amount after that roll."""
        hp = {"regen": self.regen, "poison": self.poison}
        found = {key: amount.of(roll, taken) for key, amount in hp.items() if amount is not None}
        return found | self.stat_changes() | ({STUN: 0} if self.stun else {})


class RaceDefinition(Frozen):
    kind: Literal["race"]
    id: str
    atk: int = 0
    defence: int = 0
    # It counts only for a new race.
    classless: bool = False
    skills: tuple[str, ...] = ()


class ClassDefinition(Frozen):
    kind: Literal["class"]
    id: str
    skills: tuple[str, ...] = ()
    all_spells: bool = False


Definition = RaceDefinition | ClassDefinition | AbilityDefinition


def printed_name(id: str) -> str:
    """Such as "Lich Lord" for `lich-lord`."""
    return id.replace("-", " ").title()
