"""The blow in hand: a ledger of parts, and the sum that turns it into damage."""

from companion.rules.duel.happenings import Bonus

WEAPON_DIE = 10
GUARD_DIE = 8


class Blow:
    __slots__ = ("attacker", "d10", "dagger", "dagger_divisor", "parts", "reroll_by")

    def __init__(self, attacker: str) -> None:
        self.attacker = attacker
        self.d10 = 0
        self.parts: tuple[Bonus, ...] = ()
        # The skill that bypasses the defence phase, and by how much it divides the damage.
        self.dagger = ""
        self.dagger_divisor = 1
        # The skill that lets the defender roll the d8 again.
        self.reroll_by = ""

    @property
    def bonus(self) -> int:
        return sum([part.amount for part in self.parts]) if self.parts else 0

    def may_reroll(self, d8: int) -> bool:
        return bool(self.reroll_by) and d8 < GUARD_DIE

    def damage(self, weapon: int, guard: int, *, pooled: bool) -> int:
        bonus = self.bonus
        if self.dagger:
            return (weapon + bonus) // self.dagger_divisor
        if pooled:
            return max(0, weapon + bonus - guard)
        return max(0, weapon - guard) + bonus
