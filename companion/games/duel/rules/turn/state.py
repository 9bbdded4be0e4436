"""Sides, the characters on them, and what is known of the turn under way."""

from msgspec import Struct, field

from companion.engine.rules.hand import Stage
from companion.engine.rules.happenings import CommonHappening
from companion.games.duel.rules.build import Build
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, Ability, Unavailable
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.races import Race
from companion.games.duel.rules.happenings import DuelHappening, HpMoved, Lasting
from companion.games.duel.rules.options import DuelOptions
from companion.games.duel.rules.turn.blow import Blow

# Besides single skills, these can wait.
ALL_SPELLS, RESTING = "spells", "resting"
CONCEALED, CHARGED, DISPELLED = "concealed", "charged", "dispelled"
BROUGHT_BY = {
    CHARGED: "tension-raise",
    CONCEALED: "dark-shroud",
    DISPELLED: "dispel",
    RESTING: "heal",
}


class Loadout(Struct, frozen=True):
    """A legal build, worked out once."""

    build: Build
    race: Race
    role: CharacterClass
    atk: int
    defence: int
    abilities: dict[str, Ability]
    by_phase: dict[str, tuple[Ability, ...]]
    # For each ability, what trying it rules out for the rest of the turn, and why.
    rules_out: dict[str, dict[str, Unavailable]]


class Side(Struct, eq=False):
    """A character or a team, and the HP that it holds."""

    id: str
    members: tuple[str, ...]
    hp: int
    # What it started on.
    full: int
    turns: int = 0
    out: bool = False
    lasting: tuple[Lasting, ...] = ()

    def in_force(self, key: str) -> list[Lasting]:
        """The effects of one kind that count for the side's turn under way."""
        return [one for one in self.lasting if one.key == key and one.first <= self.turns]

    @property
    def shown_hp(self) -> int:
        return max(0, self.hp)

    def move_hp(self, to: int, *, capped: bool = False) -> HpMoved:
        before, self.hp = self.hp, to
        return HpMoved(self.id, before, to, capped)


class Fighter(Struct, eq=False):
    """A character in play. Its fields hold values that are only ever replaced whole."""

    id: str
    side: Side
    loadout: Loadout
    # After a respec: what it plays with from the next turn.
    next_loadout: Loadout | None = None
    # What is unavailable now, and the side's turn on which it is ready.
    waits: dict[str, int] = {}
    charged: bool = False
    # The halves of Dark Shroud that are left, named for their phases.
    concealed: tuple[str, ...] = ()
    # How often it has tried each ability that has a limit for the match.
    tries: dict[str, int] = {}

    @property
    def resting(self) -> bool:
        return RESTING in self.waits

    def wait(self, what: str, turns: int) -> int:
        """Make `what` wait, and return the side's turn on which it is ready."""
        ready = max(self.side.turns + turns + 1, self.waits.get(what, 0))
        self.waits = {**self.waits, what: ready}
        return ready

    def end_wait(self, what: str) -> None:
        self.waits = {other: ready for other, ready in self.waits.items() if other != what}


class Turn(Struct, eq=False):
    """One side's turn. Between turns, and during initiative, an idle one has no `side`."""

    options: DuelOptions
    sides: dict[str, Side]
    fighters: dict[str, Fighter]
    happenings: list[DuelHappening | CommonHappening]
    side: Side | None = None
    foe: Side | None = None
    defender: Fighter | None = None
    blow: Blow = field(default_factory=Blow)
    # By character: the abilities tried, and those that a try has ruled out, each with its reason.
    spent: dict[str, dict[str, Unavailable]] = {}
    # By character: whether the race's d12 worked.
    race_rolls: dict[str, bool] = {}
    # The abilities tried in the phase under way.
    phase_uses: tuple[str, ...] = ()
    dispelled: tuple[str, ...] = ()
    # Whether any defence phase was open, and the damage of those that were.
    open: bool = False
    taken: int = 0
    # Who attacks first, and the attack under way: its attacker, and which of theirs it is.
    lead: str = ""
    attack: Stage = None
    # The attackers who have rolled a d10.
    swung: tuple[str, ...] = ()
    # What beginning the turn did, in case it is taken back: waits ended, and HP gained.
    expired: tuple[tuple[Fighter, str, int], ...] = ()
    fed: int = 0
    # During initiative: who has still to roll in this round, and whether an earlier one was tied.
    to_roll: tuple[str, ...] = ()
    tied: bool = False
    # The roll that its player is being asked to take or to turn down.
    to_confirm: int = 0
    # Whether nobody attacks in it.
    stunned: bool = False
    # Set by a lethal instant.
    ended: bool = False

    def members(self, side: Side) -> list[Fighter]:
        return [self.fighters[player] for player in side.members]

    def tried_by(self, player: str) -> list[str]:
        """The abilities that the player has tried in this turn."""
        return [id for id, why in self.spent.get(player, {}).items() if why is Unavailable.USED]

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
        if loadout.race.rolls == phase and (
            self.race_rolls.get(fighter.id, False) if boosted is None else boosted
        ):
            stat = loadout.race.boost(stat)
        if not fighter.side.lasting:
            return stat
        keys = ("atk", "foe-atk") if phase == ATTACK else ("def", "foe-def")
        changes = (one for one in fighter.side.lasting if one.key in keys)
        return max(0, stat + sum(one.amount for one in changes if one.who in ("", fighter.id)))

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
        room = side.full - side.hp
        if self.options.cap == "off" or 0 <= hp <= room:
            return hp
        return max(0, min(hp, room))

    def gain(self, side: Side, hp: int) -> HpMoved:
        allowed = self.allowed_gain(side, hp)
        return side.move_hp(side.hp + allowed, capped=allowed < hp)
