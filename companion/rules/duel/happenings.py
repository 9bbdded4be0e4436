"""What a duel reports, with its arithmetic. HP here is the true figure, which may be below 0."""

from typing import NamedTuple

from companion.rules.match import Faces


class InitiativeRolled(NamedTuple):
    player: str
    face: int


class InitiativeSettled(NamedTuple):
    """Several leaders roll again."""

    leaders: tuple[str, ...]


class TurnBegan(NamedTuple):
    number: int
    side: str
    own_number: int
    # Empty while the target is still to be picked.
    foe: str
    skipped: bool = False


class TurnEnded(NamedTuple):
    hp: dict[str, int]


class Picked(NamedTuple):
    side: str
    key: str
    choice: str


class SatOut(NamedTuple):
    player: str


class RaceRolled(NamedTuple):
    player: str
    race: str
    face: int
    worked: bool


class HpMoved(NamedTuple):
    side: str
    before: int
    after: int
    capped: bool = False


class Fed(NamedTuple):
    player: str
    gain: HpMoved


class Attempting(NamedTuple):
    """An ability is under way, and needs another answer."""

    player: str
    ability: str
    faces: Faces


class Bonus(NamedTuple):
    ability: str
    amount: int
    doubled: bool = False


class Became(NamedTuple):
    """A player, a side or (for a dagger) the blow has come under a condition."""

    who: str
    condition: str


class Waits(NamedTuple):
    side: str
    what: str
    ready: int


class Stripped(NamedTuple):
    abilities: tuple[str, ...]


class Used(NamedTuple):
    player: str
    ability: str
    faces: Faces
    # Earlier throws that did not stand.
    discarded: tuple[Faces, ...]
    worked: bool
    declined: bool
    effects: tuple[object, ...]


class Passed(NamedTuple):
    player: str
    key: str


class Swung(NamedTuple):
    player: str
    face: int
    atk: int


class Guarded(NamedTuple):
    """A d8 that the defender may yet roll again."""

    player: str
    face: int


class Missed(NamedTuple):
    attacker: str
    defender: str


class Landed(NamedTuple):
    attacker: str
    defender: str
    d10: int
    atk: int
    # Empty after a dagger; two faces after a re-roll.
    d8s: Faces
    defence: int
    parts: tuple[Bonus, ...]
    dagger: str
    pooled: bool
    unshrouded: int
    damage: int
    hp: HpMoved


class Expired(NamedTuple):
    player: str
    what: str


class KnockedOut(NamedTuple):
    side: str
    by_ruling: bool


class HpAdjusted(NamedTuple):
    hp: HpMoved


class Cleared(NamedTuple):
    who: str
    what: str


class Conceded(NamedTuple):
    hp: HpMoved
