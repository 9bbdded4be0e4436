"""The eleven classes and their skills."""

from typing import TYPE_CHECKING

from companion.rules.duel.ability import (
    ATTACK,
    DEFEND,
    REACT,
    Ability,
    CharacterClass,
    Requirement,
)

if TYPE_CHECKING:
    from companion.rules.duel.use import Use

HURT = Requirement("no damage to answer", lambda turn, _: turn.taken > 0)


def _steal_supplies(use: "Use") -> None:
    use.instant(use.foe, 5)
    use.gain(5)


def _heal(use: "Use") -> None:
    use.gain(use.roll)
    use.rest(1)


def _ward(use: "Use") -> None:
    use.gain(use.taken // 2)
    use.wait(1)


def _soul_devour(use: "Use") -> None:
    use.spell_damage(10)
    use.wait(use.roll)


def _outdrawn(use: "Use") -> None:
    if use.roll != 4:
        use.instant(use.side, 10)


def _ultimate_evil(use: "Use") -> None:
    use.instant(use.side, 10)
    use.instant(use.foe, 25)


def _undead_army(use: "Use") -> None:
    use.bonus(15)
    use.allow_reroll()


_DECLARED = (
    CharacterClass("warrior", (
        Ability(
            "warrior-strike", "Warrior Strike", (ATTACK,), ((20,), (6, 6, 6, 6)),
            "+d20", "If the 4d6 total at least the d20, adds the d20 to the blow.",
            lambda use: use.bonus(use.roll),
            test=lambda faces: sum(faces[1:]) >= faces[0],
        ),
    )),
    CharacterClass("thief", (
        Ability(
            "steal-supplies", "Steal Supplies", (ATTACK, DEFEND), ((20,),),
            "takes 5", "At once the foe loses 5 HP and you gain 5.",
            _steal_supplies,
            needs=10,
        ),
        Ability(
            "turn-tables", "Turn Tables", (REACT,), ((20,),),
            "hits back", "The foe loses half of what you took; your own loss stands.",
            lambda use: use.strike_back(use.taken // 2),
            needs=15, requires=HURT,
        ),
    )),
    CharacterClass("priest", (
        Ability(
            "exorcism", "Exorcism", (ATTACK,), ((4,),),
            "+1 to 4", "Adds the roll to the blow.",
            lambda use: use.bonus(use.roll),
        ),
        Ability(
            "heal", "Divine Rejuvenation", (REACT,), ((20,),),
            "heals, rests", "See the roll, then choose: gain that much HP and rest for a turn.",
            _heal,
            confirm=True, saves=True,
            requires=Requirement(
                "the teammate is resting",
                lambda turn, user: not any(mate.resting for mate in turn.members(user.side)),
            ),
        ),
    )),
    CharacterClass("wizard", all_spells=True, skills=(
        Ability(
            "ward", "Wall Ward", (REACT,), ((20,),),
            "half back", "Regain half of what you took. After a success it waits 1 turn.",
            _ward,
            needs=10, requires=HURT, saves=True,
        ),
    )),
    CharacterClass("ranger", (
        Ability(
            "volley", "Volley of Arrows", (ATTACK,), ((20,),),
            "+0 to 10", "Adds half the roll to the blow.",
            lambda use: use.bonus(use.roll // 2),
        ),
        Ability(
            "shining-shot", "Shining Shot", (ATTACK,), ((4,),),
            "+2 to 8", "Adds twice the roll to the blow.",
            lambda use: use.bonus(2 * use.roll),
        ),
    )),
    CharacterClass("battle-mage", all_spells=True, skilled_mage=True),
    CharacterClass("assassin", (
        Ability(
            "hidden-dagger", "Hidden Dagger", (ATTACK,), ((20,),),
            "½, no d8", "There is no defence phase, and the blow deals half.",
            lambda use: use.dagger(divisor=2),
            needs=10,
            requires=Requirement(
                "the other dagger has struck",
                lambda turn, user: not (turn.blow.dagger and turn.blow.attacker == user.id),
            ),
        ),
        Ability(
            "poisoned-dagger", "Poisoned Dagger", (ATTACK,), ((20,),),
            "no d8", "There is no defence phase, and the blow deals its all.",
            lambda use: use.dagger(divisor=1),
            needs=20,
        ),
    )),
    CharacterClass("necromancer", (
        Ability(
            "summon-undead", "Summon Undead", (ATTACK,), ((4,),),
            "+2 to 5", "Adds the roll and 1 to the blow.",
            lambda use: use.bonus(use.roll + 1),
        ),
        Ability(
            "soul-devour", "Soul Devour", (ATTACK,), ((4,),),
            "+10, waits", "Adds 10 to the blow, then waits as many turns as the roll.",
            _soul_devour,
        ),
    )),
    CharacterClass("paladin", (
        Ability(
            "divine-light", "Divine Light", (REACT,), ((4,),),
            "half back", "Regain half of what you took.",
            lambda use: use.gain(use.taken // 2),
            needs=4, requires=HURT, saves=True,
        ),
        Ability(
            "divine-judgment", "Divine Judgment", (REACT,), ((4,),),
            "hits back", "The foe loses half of what you took.",
            lambda use: use.strike_back(use.taken // 2),
            needs=3, requires=HURT,
        ),
    )),
    CharacterClass("mystic", (
        Ability(
            "all-in", "All In", (ATTACK, DEFEND), ((4,),),
            "win or die", "Against 30 HP or less: the foe drops to 0, but if it fails you do.",
            lambda use: use.instant(use.foe, max(0, use.foe.hp)),
            needs=3,
            on_failure=lambda use: use.instant(use.side, max(0, use.side.hp)),
            requires=Requirement(
                "the foe has over 30 HP",
                lambda turn, user: any(foe.hp <= 30 for foe in turn.foes(user)),
            ),
        ),
        Ability(
            "quick-draw", "Quick Draw", (ATTACK,), ((4, 4),),
            "+10 or −10",
            "Your die, then the foe's, until a 4 shows. Yours alone adds 10 to the blow; "
            "theirs alone costs you 10 HP.",
            lambda use: use.bonus(10),
            test=lambda faces: faces[0] == 4 != faces[1],
            until=lambda faces: 4 in faces,
            on_failure=_outdrawn, opposed=True,
        ),
    )),
    CharacterClass("lich-lord", (
        Ability(
            "ultimate-evil", "Ultimate Evil", (ATTACK, DEFEND), (),
            "pay 10, deal 25", "With over 10 HP: at once you lose 10 HP and the foe 25.",
            _ultimate_evil,
            requires=Requirement("needs over 10 HP", lambda _, user: user.side.hp > 10),
        ),
        Ability(
            "undead-army", "Undead Army", (ATTACK,), (),
            "+15", "Adds 15 to the blow; the defender may re-roll the d8 and keep the higher.",
            _undead_army,
        ),
    )),
)  # fmt: skip

CLASSES = {declared.id: declared for declared in _DECLARED}
SKILLS = {skill.id: skill for declared in _DECLARED for skill in declared.skills}
