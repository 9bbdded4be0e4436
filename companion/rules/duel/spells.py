"""The five spells."""

from companion.rules.duel.ability import ATTACK, DEFEND, PREPARE, Ability, Requirement
from companion.rules.duel.options import DuelOptions


def _dispel_help(options: DuelOptions) -> str:
    who = "both sides fight" if options.dispel == "both" else "the foe fights"
    return f"For the rest of the turn {who} on allocated points alone: no race, no class skills."


def _shroud_help(options: DuelOptions) -> str:
    blows = "are halved" if options.shroud == "half" else "miss"
    return f"For one attack the foe may use no ability, and for one defence blows on you {blows}."


_DECLARED = (
    Ability(
        "flameburst", "Flameburst", (ATTACK,), ((4,),),
        "+1 to 4", "Adds the roll to the blow.",
        lambda use: use.spell_damage(use.roll),
    ),
    Ability(
        "sheerwind", "Sheerwind", (ATTACK,), ((4,),),
        "+10", "Adds 10 to the blow.",
        lambda use: use.spell_damage(10),
        needs=4,
    ),
    Ability(
        "dispel", "Dispel", (ATTACK, DEFEND), ((4,),),
        "strips", _dispel_help,
        lambda use: use.dispel(),
        needs=3,
        requires=Requirement(
            "the foe is already dispelled",
            lambda turn, user: not any(foe.id in turn.dispelled for foe in turn.foes(user)),
        ),
    ),
    Ability(
        "dark-shroud", "Dark Shroud", (ATTACK, DEFEND, PREPARE), ((4,),),
        "conceals", _shroud_help,
        lambda use: use.conceal(),
        needs=3,
        requires=Requirement("already concealed", lambda _, user: not user.concealed),
    ),
    Ability(
        "tension-raise", "Tension Raise", (ATTACK, PREPARE), ((4,),),
        "charges",
        "Doubles your next Flameburst, Sheerwind or Soul Devour; your spells then wait 1 turn.",
        lambda use: use.charge(),
        needs=3,
        requires=Requirement("already charged", lambda _, user: not user.charged),
    ),
)  # fmt: skip

SPELLS = {spell.id: spell._replace(spell=True) for spell in _DECLARED}
