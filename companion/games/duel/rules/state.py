"""Sides, the characters on them, and what is known of the turn under way."""

from companion.engine.rules.happenings import CommonHappening
from companion.engine.rules.phases import Stage
from companion.games.duel.rules.ability import ATTACK, DEFEND
from companion.games.duel.rules.blow import Blow
from companion.games.duel.rules.build import Loadout
from companion.games.duel.rules.happenings import DuelHappening, HpMoved
from companion.games.duel.rules.options import DuelOptions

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
    """A character or a pair, and the HP that it holds."""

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
    """A character in play. Its fields hold values that are only ever replaced whole."""

    __slots__ = ("charged", "concealed", "id", "loadout", "next_loadout", "side", "waits")

    id: str
    side: Side
    charged: bool

    def __init__(self, id: str, loadout: Loadout, side: Side) -> None:
        self.id, self.side = id, side
        self.loadout = self.next_loadout = loadout
        # What is unavailable now, and the side's turn on which it is ready.
        self.waits: dict[str, int] = {}
        self.charged = False
        # The halves of Dark Shroud that are left, named for their phases.
        self.concealed: tuple[str, ...] = ()

    def copy(self, side: Side) -> "Fighter":
        twin = object.__new__(Fighter)
        twin.id, twin.side, twin.loadout, twin.next_loadout = (
            self.id,
            side,
            self.loadout,
            self.next_loadout,
        )
        twin.waits, twin.charged, twin.concealed = self.waits, self.charged, self.concealed
        return twin

    @property
    def resting(self) -> bool:
        return RESTING in self.waits

    def wait(self, what: str, turns: int) -> int:
        """Make `what` wait, and return the side's turn on which it is ready."""
        ready = self.side.turns + turns + 1
        if self.waits.get(what, 0) > ready:
            return self.waits[what]
        self.waits = {**self.waits, what: ready}
        return ready

    def end_wait(self, what: str) -> None:
        self.waits = self.waits.copy()
        self.waits.pop(what, None)


class Turn:
    """One side's turn. Between turns, and during initiative, an idle one has no `side`."""

    __slots__ = (
        "attack", "blow", "defender", "dispelled", "ended", "expired", "fed", "fighters", "foe",
        "happenings", "lead", "open", "options", "phase_uses", "race_rolls", "side", "sides",
        "swung", "taken", "to_confirm", "to_roll", "used",
    )  # fmt: skip

    blow: Blow
    taken: int

    def __init__(
        self,
        options: DuelOptions,
        sides: dict[str, Side],
        fighters: dict[str, Fighter],
        happenings: list[DuelHappening | CommonHappening],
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
        # The abilities tried in the phase under way.
        self.phase_uses: tuple[str, ...] = ()
        self.dispelled: tuple[str, ...] = ()
        # Whether any defence phase was open, and the damage of those that were.
        self.open = False
        self.taken = 0
        # Who attacks first, and the attack under way: its attacker, and which of theirs it is.
        self.lead = ""
        self.attack: Stage = None
        # The attackers who have rolled a d10.
        self.swung: tuple[str, ...] = ()
        # What beginning the turn did, in case it is taken back: waits ended, and HP gained.
        self.expired: tuple[tuple[Fighter, str, int], ...] = ()
        self.fed = 0
        # During initiative: who has still to roll in this round.
        self.to_roll: tuple[str, ...] = ()
        # The roll that its player is being asked to take or to turn down.
        self.to_confirm = 0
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
        loadout = fighter.loadout
        dispelled = fighter.side.id in self.dispelled
        if dispelled and self.options.dispelled == "bare":
            return loadout.build.atk if phase == ATTACK else loadout.build.defence
        stat = loadout.atk if phase == ATTACK else loadout.defence
        if dispelled:
            return stat
        if boosted is None:
            boosted = fighter.id in self.race_rolls and self.race_rolls[fighter.id]
        return loadout.race.boost(stat) if boosted and loadout.race.rolls == phase else stat

    def owes_race_roll(self, fighter: Fighter, phase: str) -> bool:
        return (
            fighter.loadout.race.rolls == phase
            and fighter.id not in self.race_rolls
            and fighter.side.id not in self.dispelled
        )

    def is_ambush(self) -> bool:
        """Whether the blow in hand has no defence phase because its attacker is concealed."""
        return self.options.ambush == "on" and ATTACK in self.fighters[self.blow.attacker].concealed

    def damage(self, defender: Fighter, weapon: int, guard: int) -> tuple[int, int]:
        """What the blow in hand deals, before and after the defender's Dark Shroud."""
        pooled = self.options.bonus == "pooled"
        whole = self.blow.damage(weapon, guard, pooled=pooled, ambush=self.is_ambush())
        return whole, whole // 2 if DEFEND in defender.concealed else whole

    def allowed_gain(self, side: Side, hp: int) -> int:
        """As much of `hp` as the cap allows. A side that the GM has put above it loses none."""
        room = self.options.hp - side.hp
        if self.options.cap == "off" or 0 <= hp <= room:
            return hp
        return max(0, min(hp, room))

    def gain(self, side: Side, hp: int) -> HpMoved:
        allowed = self.allowed_gain(side, hp)
        return side.move_hp(side.hp + allowed, capped=allowed < hp)
