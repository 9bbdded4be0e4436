"""The published spells."""

from companion.games.duel.rules.content.ability import (
    ATTACK,
    DEFEND,
    PREPARE,
    Ability,
    Requirement,
    ability_of,
)
from companion.games.duel.rules.content.definitions import ROLL, AbilityDefinition, Amount
from companion.games.duel.rules.options import DuelOptions


def lost_to_dispel(options: DuelOptions) -> str:
    """What a dispelled character's race no longer gives."""
    return "race bonuses" if options.dispelled == "bare" else "race powers"


def doubled_by_charge(options: DuelOptions) -> str:
    """What Tension Raise doubles."""
    return "next bonus" if options.charge == "all" else "next spell's bonus"


def _who_loses(options: DuelOptions) -> str:
    return "both sides lose" if options.dispel == "both" else "the foe loses"


def _dispel_gist(options: DuelOptions, _phase: str) -> str:
    return f"{_who_loses(options)} {lost_to_dispel(options)} and skills this turn"


def _dispel_help(options: DuelOptions) -> str:
    race = "race's bonuses" if options.dispelled == "bare" else "race's powers (not its Atk or Def)"
    return (
        f"For the rest of the turn {_who_loses(options)} their {race}, and their skills do nothing."
    )


def _charge_gist(options: DuelOptions, _phase: str) -> str:
    return f"{doubled_by_charge(options)} ×2, then no spells for a turn"


def _charge_help(options: DuelOptions) -> str:
    sources = {
        "devour": "a spell, or a Necromancer's Soul Devour",
        "spells": "a spell",
        "all": "any ability",
    }
    doubles = f"Doubles your next bonus from {sources[options.charge]}"
    return f"{doubles}; your spells are then ready in 2 turns."


def _foe_of_the_hidden(options: DuelOptions) -> str:
    limit = "cannot defend" if options.ambush == "on" else "may use no spell or skill"
    return f"the foe {limit}"


def _shroud_gist(options: DuelOptions, phase: str) -> str:
    """Tells what hiding does to the next blow, which depends on when it is cast."""
    if phase == ATTACK:
        return f"hide, so {_foe_of_the_hidden(options)}"
    blow = "this blow" if phase == DEFEND else "the next blow on you"
    return f"hide, so {blow} {'does half damage' if options.shroud == 'half' else 'misses'}"


def _shroud_help(options: DuelOptions) -> str:
    blows = "are halved" if options.shroud == "half" else "miss"
    return (
        f"You hide for one turn of attack, when {_foe_of_the_hidden(options)}, "
        f"and one of defence, when blows {blows}."
    )


_FOE_NOT_DISPELLED = Requirement(
    "already in force",
    lambda turn, user: not any(foe.id in turn.dispelled for foe in turn.foes(user)),
)

SPELLS = (
    ability_of(AbilityDefinition(kind="spell", id="flameburst", when=(ATTACK,), die=4, bonus=ROLL)),
    ability_of(
        AbilityDefinition(
            kind="spell", id="sheerwind", when=(ATTACK,), die=4, needs=4, bonus=Amount(number=10)
        )
    ),
    Ability(
        id="dispel",
        name="Dispel",
        spell=True,
        phases=(ATTACK, DEFEND),
        throws=((4,),),
        needs=3,
        gist=_dispel_gist,
        help=_dispel_help,
        effect=lambda use: use.dispel(),
        requires=(_FOE_NOT_DISPELLED,),
    ),
    Ability(
        id="dark-shroud",
        name="Dark Shroud",
        spell=True,
        phases=(ATTACK, DEFEND, PREPARE),
        throws=((4,),),
        needs=3,
        gist=_shroud_gist,
        help=_shroud_help,
        effect=lambda use: use.conceal(),
        requires=(Requirement("already hidden", lambda _, user: not user.concealed),),
    ),
    Ability(
        id="tension-raise",
        name="Tension Raise",
        spell=True,
        phases=(ATTACK, PREPARE),
        throws=((4,),),
        needs=3,
        gist=_charge_gist,
        help=_charge_help,
        effect=lambda use: use.charge(),
        requires=(Requirement("already in force", lambda _, user: not user.charged),),
    ),
)
