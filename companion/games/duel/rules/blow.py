"""The blow in hand: its parts, and the sum that turns it into damage."""

from companion.games.duel.rules.happenings import Bonus, ExtraGuard

WEAPON_DIE = 10
GUARD_DIE = 8
DICE = (4, 6, 8, 10, 12, 20)


class Blow:
    __slots__ = (
        "attacker",
        "d10",
        "dagger",
        "dagger_divisor",
        "defence_asked",
        "guards",
        "parts",
        "reroll_by",
    )

    def __init__(self, attacker: str) -> None:
        self.attacker = attacker
        self.d10 = 0
        self.parts: tuple[Bonus, ...] = ()
        self.guards: tuple[ExtraGuard, ...] = ()
        # The skill that bypasses the defence phase, and by how much it divides the damage.
        self.dagger = ""
        self.dagger_divisor = 1
        # The skill that lets the defender roll the d8 again.
        self.reroll_by = ""
        # Whether its defence phase has begun.
        self.defence_asked = False

    @property
    def bonus(self) -> int:
        total = 0
        for part in self.parts:
            total += part.amount
        return total

    def may_reroll(self, d8: int) -> bool:
        return bool(self.reroll_by) and d8 < GUARD_DIE

    def damage(self, weapon: int, guard: int, *, pooled: bool, ambush: bool) -> int:
        bonus = self.bonus
        for extra in self.guards:
            guard += extra.amount
        if self.dagger or ambush:
            return (weapon + bonus) // self.dagger_divisor
        if pooled:
            return max(0, weapon + bonus - guard)
        return max(0, weapon - guard) + bonus
