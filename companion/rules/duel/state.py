"""Sides, the characters on them, and what is known of the turn under way."""

from companion.rules.duel.ability import ATTACK, DEFEND
from companion.rules.duel.blow import Blow
from companion.rules.duel.build import Kit
from companion.rules.duel.happenings import HpMoved
from companion.rules.duel.options import DuelOptions

# Besides single skills, these can wait.
ALL_SPELLS, RESTING = "spells", "resting"
CONCEALED, CHARGED, DISPELLED = "concealed", "charged", "dispelled"
BROUGHT_BY = {
    CHARGED: "tension-raise",
    CONCEALED: "dark-shroud",
    DISPELLED: "dispel",
    RESTING: "heal",
}
_NO_BLOW = Blow("")


class Side:
    __slots__ = ("hp", "id", "members", "out", "turns")

    id: str
    hp: int

    def __init__(self, id: str, members: tuple[str, ...], hp: int) -> None:
        self.id, self.members, self.hp = id, members, hp
        self.turns = 0
        self.out = False

    def copy(self) -> "Side":
        twin = Side(self.id, self.members, self.hp)
        twin.turns, twin.out = self.turns, self.out
        return twin

    @property
    def shown_hp(self) -> int:
        return max(0, self.hp)

    def move_hp(self, to: int, *, capped: bool = False) -> HpMoved:
        before, self.hp = self.hp, to
        return HpMoved(self.id, before, to, capped)


class Fighter:
    """Its fields hold immutable values, or are replaced whole, so a shallow copy is enough."""

    __slots__ = ("charged", "concealed", "id", "kit", "next_kit", "side", "waits")

    id: str
    side: Side
    charged: bool

    def __init__(self, id: str, kit: Kit, side: Side) -> None:
        self.id, self.side = id, side
        self.kit = self.next_kit = kit
        # What is unavailable now, and the side's turn on which it is ready.
        self.waits: dict[str, int] = {}
        self.charged = False
        # The halves of Dark Shroud that are left, named for their phases.
        self.concealed: tuple[str, ...] = ()

    def copy(self, side: Side) -> "Fighter":
        twin = object.__new__(Fighter)
        twin.id, twin.side, twin.kit, twin.next_kit = self.id, side, self.kit, self.next_kit
        twin.waits, twin.charged, twin.concealed = self.waits, self.charged, self.concealed
        return twin

    @property
    def resting(self) -> bool:
        return RESTING in self.waits

    def wait(self, what: str, turns: int) -> int:
        ready = max(self.side.turns + turns + 1, self.waits.get(what, 0))
        self.waits = self.waits | {what: ready}
        return ready

    def end_wait(self, what: str) -> None:
        self.waits = {other: ready for other, ready in self.waits.items() if other != what}


class Turn:
    """One side's turn. Between turns, and during initiative, an idle one has no `side`."""

    __slots__ = (
        "blow", "defender", "dispelled", "ended", "fighters", "foe", "happenings", "open",
        "options", "race_rolls", "side", "sides", "taken", "used",
    )  # fmt: skip

    blow: Blow
    taken: int

    def __init__(
        self,
        options: DuelOptions,
        sides: dict[str, Side],
        fighters: dict[str, Fighter],
        happenings: list[object],
        side: Side | None = None,
    ) -> None:
        self.options, self.sides, self.fighters = options, sides, fighters
        self.happenings, self.side = happenings, side
        self.foe: Side | None = None
        self.defender: Fighter | None = None
        self.blow = _NO_BLOW
        # By character: the abilities tried, and whether the race's d12 worked.
        self.used: dict[str, tuple[str, ...]] = {}
        self.race_rolls: dict[str, bool] = {}
        self.dispelled: tuple[str, ...] = ()
        # Whether any defence phase was open, and the damage of those that were.
        self.open = False
        self.taken = 0
        # Set by a lethal instant.
        self.ended = False

    def members(self, side: Side) -> list[Fighter]:
        return [self.fighters[player] for player in side.members]

    def foes(self, fighter: Fighter) -> list[Side]:
        """The other side in this turn or, for an onlooker, every side that it could meet."""
        if self.side and self.foe and fighter.side in (self.side, self.foe):
            return [self.foe if fighter.side is self.side else self.side]
        return [side for side in self.sides.values() if side is not fighter.side and not side.out]

    def stat(self, fighter: Fighter, phase: str, *, boosted: bool | None = None) -> int:
        """Atk or Def as it is now, or as it would be if the race's d12 were `boosted` or not."""
        kit = fighter.kit
        if fighter.side.id in self.dispelled:
            return kit.build.atk if phase == ATTACK else kit.build.defence
        stat = kit.atk if phase == ATTACK else kit.defence
        if boosted is None:
            boosted = fighter.id in self.race_rolls and self.race_rolls[fighter.id]
        return kit.race.boost(stat) if boosted and kit.race.rolls == phase else stat

    def owes_race_roll(self, fighter: Fighter, phase: str) -> bool:
        return (
            fighter.kit.race.rolls == phase
            and fighter.id not in self.race_rolls
            and fighter.side.id not in self.dispelled
        )

    def damage(self, defender: Fighter, weapon: int, guard: int) -> tuple[int, int]:
        """What the blow in hand deals, before and after the defender's Dark Shroud."""
        whole = self.blow.damage(weapon, guard, pooled=self.options.bonus == "pooled")
        return whole, whole // 2 if DEFEND in defender.concealed else whole

    def gain(self, side: Side, hp: int) -> HpMoved:
        wanted = side.hp + hp
        # A side that the GM has put above the cap is not pulled down by a gain.
        allowed = (
            wanted if self.options.cap == "off" else max(side.hp, min(wanted, self.options.hp))
        )
        return side.move_hp(allowed, capped=allowed < wanted)
