"""The published class skills: as definitions where that form can express them."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from companion.games.duel.rules.content.ability import (
    ATTACK,
    DEFEND,
    REACT,
    Ability,
    Requirement,
    ability_of,
)
from companion.games.duel.rules.content.definitions import (
    HALF_OF_TAKEN,
    ROLL,
    AbilityDefinition,
    Amount,
)
from companion.games.duel.rules.turn.effects import EffectContext


def _heal(use: EffectContext) -> None:
    use.gain(use.roll)
    use.rest(1)


def _outdrawn(use: EffectContext) -> None:
    if use.roll != 4:
        use.instant(use.side, 10)


def _undead_army(use: EffectContext) -> None:
    use.bonus(15)
    use.allow_reroll()


_TEAMMATE_AWAKE = Requirement(
    "the teammate is resting",
    lambda turn, user: not any(mate.resting for mate in turn.members(user.side)),
)
_NO_DAGGER_YET = Requirement(
    "the other dagger has struck",
    lambda turn, user: not (turn.blow.dagger and turn.blow.attacker == user.id),
)
_FOE_WEAK = Requirement(
    "the foe has over 30 HP", lambda turn, user: any(foe.hp <= 30 for foe in turn.foes(user))
)


def _skill(when: tuple[str, ...], id: str, name: str = "", **fields: Any) -> Ability:
    return ability_of(AbilityDefinition(kind="skill", id=id, when=when, **fields), name)


_attack = partial(_skill, (ATTACK,))
_either = partial(_skill, (ATTACK, DEFEND))
_reaction = partial(_skill, (REACT,))

SKILLS = (
    _either("steal-supplies", die=20, needs=10, gain=Amount(number=5), damage=Amount(number=5)),
    replace(_reaction("turn-tables", die=20, needs=15, damage=HALF_OF_TAKEN), redirects=True),
    _attack("exorcism", die=4, bonus=ROLL),
    _reaction("ward", "Wall Ward", die=20, needs=10, wait=Amount(number=1), gain=HALF_OF_TAKEN),
    _attack(
        "volley", "Volley of Arrows", die=20, bonus=Amount(base="roll", operator="/", number=2)
    ),
    _attack("shining-shot", die=4, bonus=Amount(base="roll", operator="*", number=2)),
    _attack("summon-undead", die=4, bonus=Amount(base="roll", operator="+", number=1)),
    replace(
        _attack("soul-devour", die=4, wait=ROLL, bonus=Amount(number=10)),
        counts_as_spell_damage=True,
    ),
    _reaction("divine-light", die=4, needs=4, gain=HALF_OF_TAKEN),
    _reaction("divine-judgment", die=4, needs=3, damage=HALF_OF_TAKEN),
    _either("ultimate-evil", cost=10, damage=Amount(number=25)),
    Ability(
        id="warrior-strike",
        name="Warrior Strike",
        phases=(ATTACK,),
        throws=((20,), (6, 6, 6, 6)),
        test=lambda faces: sum(faces[1:]) >= faces[0],
        gist="adds the d20 to the damage, if the 4d6 reach it",
        help="If the 4d6 total at least the d20, adds the d20 to the damage.",
        effect=lambda use: use.bonus(use.roll),
    ),
    Ability(
        id="heal",
        name="Divine Rejuvenation",
        phases=(REACT,),
        throws=((20,),),
        gist="heal, but miss a turn",
        help="See the roll, then choose: gain that much HP and rest for a turn.",
        effect=_heal,
        confirm=True,
        saves=True,
        requires=(_TEAMMATE_AWAKE,),
    ),
    Ability(
        id="hidden-dagger",
        name="Hidden Dagger",
        phases=(ATTACK,),
        throws=((20,),),
        needs=10,
        gist="the foe cannot defend, but takes half",
        help="The foe cannot defend, but takes only half the damage.",
        effect=lambda use: use.dagger(divisor=2),
        requires=(_NO_DAGGER_YET,),
    ),
    Ability(
        id="poisoned-dagger",
        name="Poisoned Dagger",
        phases=(ATTACK,),
        throws=((20,),),
        needs=20,
        gist="the foe cannot defend",
        help="The foe cannot defend, and takes all the damage.",
        effect=lambda use: use.dagger(divisor=1),
    ),
    Ability(
        id="all-in",
        name="All In",
        phases=(ATTACK, DEFEND),
        throws=((4,),),
        needs=3,
        gist="win or die",
        help="Against 30 HP or less: the foe drops to 0, but if it fails you do.",
        effect=lambda use: use.instant(use.foe, max(0, use.foe.hp)),
        on_failure=lambda use: use.instant(use.side, max(0, use.side.hp)),
        requires=(_FOE_WEAK,),
    ),
    Ability(
        id="quick-draw",
        name="Quick Draw",
        phases=(ATTACK,),
        throws=((4, 4),),
        until=lambda faces: 4 in faces,
        test=lambda faces: faces[0] == 4 != faces[1],
        opposed=True,
        gist="+10 damage, or lose 10",
        help="Your die, then the foe's, until a 4 shows. Yours alone adds 10 to the damage; "
        "theirs alone costs you 10 HP.",
        effect=lambda use: use.bonus(10),
        on_failure=_outdrawn,
    ),
    Ability(
        id="undead-army",
        name="Undead Army",
        phases=(ATTACK,),
        gist="+15 damage",
        help="Adds 15 to the damage; the defender may re-roll the d8 and keep the higher.",
        effect=_undead_army,
    ),
)
