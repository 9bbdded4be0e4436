"""The blow in hand: its parts, and the sum that turns it into damage."""

from msgspec import Struct

from companion.games.duel.rules.happenings import Bonus, ExtraGuard

WEAPON_DIE = 10
GUARD_DIE = 8
DICE = (4, 6, 8, 10, 12, 20)


class Blow(Struct):
    attacker: str = ""
    d10: int = 0
    parts: tuple[Bonus, ...] = ()
    guards: tuple[ExtraGuard, ...] = ()
    # The skill that bypasses the defence phase, and by how much it divides the damage.
    dagger: str = ""
    dagger_divisor: int = 1
    # The skill that lets the defender roll the d8 again.
    reroll_by: str = ""
    # Whether its defence phase has begun.
    defence_asked: bool = False

    @property
    def bonus(self) -> int:
        return sum([part.amount for part in self.parts])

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
