"""Using an ability: its dice, and the effects that a declaration may call on."""

from companion.rules.duel.ability import ATTACK, DEFEND, Ability
from companion.rules.duel.happenings import Attempting, Became, Bonus, Stripped, Used, Waits
from companion.rules.duel.spells import SPELLS
from companion.rules.duel.state import (
    ALL_SPELLS,
    CHARGED,
    CONCEALED,
    DISPELLED,
    RESTING,
    Fighter,
    Side,
    Turn,
)
from companion.rules.match import PASS, Faces, Question

YES, NO = "yes", "no"
UNGUARDED = "unguarded"


def is_skilled_mage(turn: Turn, user: Fighter, ability: Ability) -> bool:
    return ability.spell and user.kit.role.skilled_mage and user.side.id not in turn.dispelled


async def attempt(turn: Turn, user: Fighter, ability: Ability) -> None:
    """Roll for `ability` and carry it out. It counts as used whatever comes of it."""
    turn.used[user.id] = (*turn.used.get(user.id, ()), ability.id)
    if ability.spell and turn.options.spells == "round":
        user.wait(ALL_SPELLS, 0)

    def ask(key: str, dice: Faces, offers: tuple[str, ...] = ()) -> Question:
        turn.happenings.append(Attempting(user.id, ability.id, faces))
        return Question(key, user.id, dice, offers, ability.id)

    faces: Faces = ()
    discarded: tuple[Faces, ...] = ()
    for dice in ability.throws:
        faces += await ask("roll", dice)
    while ability.until and not ability.until(faces):
        discarded += (faces,)
        faces = await ask("roll", ability.throws[0])
    if is_skilled_mage(turn, user, ability) and ability.could_be_better(faces):
        again = await ask("reroll", ability.throws[0], (PASS,))
        if again != PASS:
            discarded, faces = (faces,), again
    worked = ability.works(faces)
    declined = worked and ability.confirm and await ask("confirm", (), (YES, NO)) == NO

    use = Use(turn, user, ability, faces)
    if worked and not declined:
        ability.effect(use)
    elif not worked and ability.on_failure:
        ability.on_failure(use)
    turn.happenings.append(
        Used(user.id, ability.id, faces, discarded, worked, declined, tuple(use.effects))
    )


class Use:
    """One use of an ability, as its effect sees it."""

    __slots__ = ("ability", "effects", "roll", "side", "taken", "turn", "user")

    roll: int
    side: Side
    taken: int

    def __init__(self, turn: Turn, user: Fighter, ability: Ability, faces: Faces) -> None:
        self.turn, self.user, self.ability = turn, user, ability
        self.side, self.taken = user.side, turn.taken
        self.roll = faces[0] if faces else 0
        self.effects: list[object] = []

    @property
    def foe(self) -> Side:
        return self.turn.foes(self.user)[0]

    def bonus(self, amount: int, *, doubled: bool = False) -> None:
        part = Bonus(self.ability.id, amount, doubled)
        self.turn.blow.parts += (part,)
        self.effects.append(part)

    def spell_damage(self, amount: int) -> None:
        """A bonus that a charge doubles."""
        if not self.user.charged:
            self.bonus(amount)
            return
        self.user.charged = False
        self.bonus(2 * amount, doubled=True)
        self.wait(1, ALL_SPELLS)

    def dagger(self, *, divisor: int) -> None:
        self.turn.blow.dagger, self.turn.blow.dagger_divisor = self.ability.id, divisor
        self.effects.append(Became(self.foe.id, UNGUARDED))

    def allow_reroll(self) -> None:
        self.turn.blow.reroll_by = self.ability.id

    def gain(self, hp: int) -> None:
        self.effects.append(self.turn.gain(self.side, hp))

    def instant(self, side: Side, hp: int) -> None:
        self.effects.append(side.move_hp(side.hp - hp))
        if side.hp <= 0:
            self.turn.ended = True

    def strike_back(self, hp: int) -> None:
        self.effects.append(self.foe.move_hp(self.foe.hp - hp))

    def wait(self, turns: int, what: str = "") -> None:
        what = what or self.ability.id
        self.effects.append(Waits(self.side.id, what, self.user.wait(what, turns)))

    def rest(self, turns: int) -> None:
        self.wait(turns, RESTING)

    def charge(self) -> None:
        self.user.charged = True
        self.effects.append(Became(self.user.id, CHARGED))

    def conceal(self) -> None:
        self.user.concealed = (ATTACK, DEFEND)
        self.effects.append(Became(self.user.id, CONCEALED))

    def dispel(self) -> None:
        turn, blow = self.turn, self.turn.blow
        for side in (self.foe,) if turn.options.dispel == "foe" else (self.side, self.foe):
            if side.id not in turn.dispelled:
                turn.dispelled += (side.id,)
                self.effects.append(Became(side.id, DISPELLED))
        if turn.side and turn.side.id in turn.dispelled:
            lost = [part.ability for part in blow.parts if part.ability not in SPELLS]
            lost += [blow.dagger] if blow.dagger else []
            blow.parts = tuple(part for part in blow.parts if part.ability in SPELLS)
            blow.dagger = blow.reroll_by = ""
            if lost:
                self.effects.append(Stripped(tuple(lost)))
