"""Using an ability: its dice, and the effects that a declaration may call on."""

from msgspec import Struct

from companion.engine.rules.question import PASS, Faces, Question
from companion.games.duel.rules import happenings as h
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, Ability, Unavailable
from companion.games.duel.rules.turn import lasting
from companion.games.duel.rules.turn.state import (
    ALL_SPELLS,
    CHARGED,
    CONCEALED,
    DISPELLED,
    RESTING,
    Fighter,
    Side,
    Turn,
)

YES, NO = "yes", "no"
UNGUARDED = "unguarded"


def is_skilled_mage(turn: Turn, user: Fighter, ability: Ability) -> bool:
    return ability.spell and user.loadout.role.skilled_mage and user.side.id not in turn.dispelled


async def attempt(turn: Turn, user: Fighter, ability: Ability) -> None:
    """Roll for `ability` and carry it out. It counts as used whatever comes of it."""
    _count_as_tried(turn, user, ability)
    use = EffectContext(turn, user, ability, user.side)
    if ability.cost:
        use.instant(user.side, ability.cost)

    faces: Faces = ()
    discarded: tuple[Faces, ...] = ()
    for dice in ability.throws:
        faces += await use.ask("roll", faces, dice)
    while ability.until and not ability.until(faces):
        discarded += (faces,)
        faces = await use.ask("roll", faces, ability.throws[0])
    if is_skilled_mage(turn, user, ability) and ability.could_be_better(faces):
        again = await use.ask("reroll", faces, ability.throws[0], (PASS,))
        if again != PASS:
            discarded, faces = (faces,), again
    worked = ability.works(faces)
    use.roll = turn.to_confirm = ability.roll_of(faces)
    declined = worked and ability.confirm and await use.ask("confirm", faces, (), (YES, NO)) == NO

    if worked and not declined:
        ability.effect(use)
    elif not worked and ability.on_failure:
        ability.on_failure(use)
    effects = tuple(use.effects)
    turn.happenings.append(h.Used(user.id, ability.id, faces, discarded, worked, declined, effects))


def _count_as_tried(turn: Turn, user: Fighter, ability: Ability) -> None:
    spent = user.loadout.rules_out[ability.id]
    limit = turn.options.spells if ability.spell else turn.options.skills
    if limit == "one":
        skills = (id for id, other in user.loadout.abilities.items() if not other.spell)
        spent = dict.fromkeys(skills, Unavailable.ONE_SKILL) | spent
    elif limit == "round":
        user.wait(ALL_SPELLS if ability.spell else ability.id, 0)
    turn.spent[user.id] = turn.spent[user.id] | spent if user.id in turn.spent else spent
    turn.phase_uses += (ability.id,)
    if ability.uses:
        user.tries = {**user.tries, ability.id: user.tries.get(ability.id, 0) + 1}


class EffectContext(Struct):
    """What an ability's effect may read and do, for one use of it."""

    turn: Turn
    user: Fighter
    ability: Ability
    side: Side
    roll: int = 0
    effects: list[h.Effect] = []

    def ask(self, key: str, so_far: Faces, dice: Faces, offers: tuple[str, ...] = ()) -> Question:
        turn, player, ability = self.turn, self.user.id, self.ability
        turn.happenings.append(h.Attempting(player, ability.id, so_far))
        if ability.opposed and turn.defender:
            rollers = (player, turn.defender.id)
            return Question(key, player, dice, offers, ability.id, opposed=rollers)
        return Question(key, player, dice, offers, ability.id)

    @property
    def foe(self) -> Side:
        return self.turn.foes(self.user)[0]

    def bonus(self, amount: int) -> None:
        """Add to the blow. A charge doubles spell damage, and is spent by it."""
        doubled = self.user.charged and amount > 0 and self._is_doubled_by_charge()
        part = h.Bonus(self.ability.id, 2 * amount if doubled else amount, doubled)
        self.turn.blow.parts += (part,)
        self.effects.append(part)
        if doubled:
            self.user.charged = False
            self.wait(1, ALL_SPELLS)

    def _is_doubled_by_charge(self) -> bool:
        charge = self.turn.options.charge
        devours = charge == "devour" and self.ability.counts_as_spell_damage
        return self.ability.spell or devours or charge == "all"

    def guard(self, amount: int) -> None:
        extra = h.ExtraGuard(self.ability.id, amount)
        self.turn.blow.guards += (extra,)
        self.effects.append(extra)

    def dagger(self, *, divisor: int) -> None:
        self.turn.blow.dagger, self.turn.blow.dagger_divisor = self.ability.id, divisor
        self.effects.append(h.Became(self.foe.id, UNGUARDED))

    def allow_reroll(self) -> None:
        self.turn.blow.reroll_by = self.ability.id

    def gain(self, hp: int) -> None:
        self.effects.append(self.turn.gain(self.side, hp))

    def instant(self, side: Side, hp: int) -> None:
        """Take HP past any guard. If that downs the side, the turn ends."""
        self.effects.append(side.move_hp(side.hp - hp))
        if side.hp <= 0:
            self.turn.ended = True

    def strike_back(self, hp: int) -> None:
        self.effects.append(self.foe.move_hp(self.foe.hp - hp))
        if self.ability.redirects and self.turn.options.tables == "redirect":
            self.gain(hp)

    def wait(self, turns: int, what: str = "") -> None:
        what = what or self.ability.id
        self.effects.append(h.Waits(what, self.user.wait(what, turns) - self.side.turns))

    def lay(self, key: str, amount: int, turns: int, *, in_time: bool) -> None:
        effect = lasting.planned(
            self.turn, self.user, self.ability.id, key, amount, turns, in_time=in_time
        )
        self.effects.append(h.Laid(effect, turns, lasting.still_holding(self.turn, effect)))
        lasting.lay(self.turn, effect)

    def rest(self, turns: int) -> None:
        self.wait(turns, RESTING)

    def charge(self) -> None:
        self.user.charged = True
        self.effects.append(h.Became(self.user.id, CHARGED))

    def conceal(self) -> None:
        self.user.concealed = (ATTACK, DEFEND)
        self.effects.append(h.Became(self.user.id, CONCEALED))

    def dispel(self) -> None:
        turn, blow = self.turn, self.turn.blow
        for side in (self.foe,) if turn.options.dispel == "foe" else (self.side, self.foe):
            if side.id not in turn.dispelled:
                turn.dispelled += (side.id,)
                self.effects.append(h.Became(side.id, DISPELLED))
        lost = []
        if turn.defender and turn.defender.side.id in turn.dispelled:
            known = turn.defender.loadout.abilities
            lost += [extra.ability for extra in blow.guards if not known[extra.ability].spell]
            blow.guards = tuple(extra for extra in blow.guards if known[extra.ability].spell)
        if turn.side and turn.side.id in turn.dispelled:
            known = turn.fighters[blow.attacker].loadout.abilities
            lost += [part.ability for part in blow.parts if not known[part.ability].spell]
            lost += [blow.dagger] if blow.dagger else []
            blow.parts = tuple(part for part in blow.parts if known[part.ability].spell)
            blow.dagger = blow.reroll_by = ""
        if lost:
            self.effects.append(h.Stripped(tuple(lost)))
