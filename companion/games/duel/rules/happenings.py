"""What a duel reports, with its arithmetic. HP here is the true figure, which may be below 0."""

from msgspec import Struct

from companion.engine.rules.question import Faces
from companion.games.duel.rules.build import Build


class InitiativeRolled(Struct, frozen=True):
    player: str
    face: int


class InitiativeSettled(Struct, frozen=True):
    """Several leaders roll again."""

    leaders: tuple[str, ...]


class TurnBegan(Struct, frozen=True):
    number: int
    side: str
    # Empty while the target is still to be picked.
    foe: str
    skipped: bool = False
    # The ability that keeps the side from attacking, if one does.
    stunned_by: str = ""


class TurnEnded(Struct, frozen=True):
    hp: dict[str, int]


class Picked(Struct, frozen=True):
    side: str
    key: str
    choice: str


class SatOut(Struct, frozen=True):
    player: str


class RaceRolled(Struct, frozen=True):
    player: str
    race: str
    # 0 if it was not rolled.
    face: int
    worked: bool


class HpMoved(Struct, frozen=True):
    side: str
    before: int
    after: int
    capped: bool = False


class Fed(Struct, frozen=True):
    player: str
    gain: HpMoved


class Attempting(Struct, frozen=True):
    """An ability is under way, and needs another answer."""

    player: str
    ability: str
    faces: Faces


class Bonus(Struct, frozen=True):
    ability: str
    amount: int
    doubled: bool = False


class ExtraGuard(Struct, frozen=True):
    ability: str
    amount: int


class Became(Struct, frozen=True):
    """A player, a side or (for a dagger) the blow has come under a condition."""

    who: str
    condition: str


class Waits(Struct, frozen=True):
    what: str
    # In how many of its side's turns it is ready.
    turns: int


class Stripped(Struct, frozen=True):
    abilities: tuple[str, ...]


class Lasting(Struct, frozen=True):
    """An effect that an ability has laid on a side, under the `key` that defines it."""

    ability: str
    key: str
    amount: int
    by: str
    side: str
    # The one character that it is on, or nothing if it is on the whole side.
    who: str
    # The first and last of the side's own turns that it counts for. A stat changes at once.
    first: int
    last: int


class Laid(Struct, frozen=True):
    effect: Lasting
    turns: int
    # The same effect, if it was still there from an earlier use.
    replaces: Lasting | None


Effect = Bonus | ExtraGuard | HpMoved | Became | Waits | Stripped | Laid


class Used(Struct, frozen=True):
    player: str
    ability: str
    faces: Faces
    # Earlier throws that did not stand.
    discarded: tuple[Faces, ...]
    worked: bool
    declined: bool
    effects: tuple[Effect, ...]


class Passed(Struct, frozen=True):
    player: str
    key: str
    # Whether they had already used an ability in that phase.
    used_any: bool


class Swung(Struct, frozen=True):
    player: str
    face: int
    atk: int


class Guarded(Struct, frozen=True):
    """A d8 that the defender may yet roll again."""

    player: str
    face: int


class Missed(Struct, frozen=True):
    attacker: str
    defender: str


class Landed(Struct, frozen=True):
    attacker: str
    defender: str
    d10: int
    atk: int
    # Empty after a dagger or in an ambush; two faces after a re-roll.
    d8s: Faces
    defence: int
    parts: tuple[Bonus, ...]
    guards: tuple[ExtraGuard, ...]
    dagger: str
    pooled: bool
    unshrouded: int
    damage: int
    hp: HpMoved
    # Whether the defender has reactions, but none to this blow, as its attacker is concealed.
    unseen: bool


class Ticked(Struct, frozen=True):
    """A lasting effect has moved HP, as a turn ends."""

    effect: Lasting
    hp: HpMoved


class WoreOff(Struct, frozen=True):
    side: str
    ability: str


class Expired(Struct, frozen=True):
    player: str
    what: str


class KnockedOut(Struct, frozen=True):
    side: str
    by_ruling: bool


class HpAdjusted(Struct, frozen=True):
    hp: HpMoved


class Cleared(Struct, frozen=True):
    who: str
    what: str
    # Whether it is an ability that had laid something on the side, and not just a wait.
    was_laid: bool


class Conceded(Struct, frozen=True):
    hp: HpMoved


class GaveBack(Struct, frozen=True):
    """A Vampyre's gain, from a turn that was taken back or skipped."""

    hp: HpMoved


class WillJoin(Struct, frozen=True):
    """A latecomer has come in the middle of a turn."""

    player: str


class Joined(Struct, frozen=True):
    player: str
    after: str
    build: Build


Action = RaceRolled | Fed | Attempting | Used | Passed | Swung | Guarded | Missed | Landed | Ticked
Progress = (
    InitiativeRolled
    | InitiativeSettled
    | TurnBegan
    | TurnEnded
    | Picked
    | SatOut
    | Expired
    | WoreOff
    | KnockedOut
)
Overruled = HpAdjusted | Cleared | Conceded | GaveBack | WillJoin | Joined
DuelHappening = Action | Progress | Overruled
