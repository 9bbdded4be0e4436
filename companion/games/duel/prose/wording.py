"""The phrases shared by the duel's prompt, sheets, log, help and refusals."""

from collections.abc import Mapping

from companion.engine.display.log import dice_name
from companion.games.duel.rules.build import POINTS
from companion.games.duel.rules.content.ability import (
    ATTACK,
    DEFEND,
    REACT,
    Ability,
    Cooldown,
    Reason,
    Unavailable,
)
from companion.games.duel.rules.content.classes import CharacterClass
from companion.games.duel.rules.content.definitions import (
    STUN,
    AbilityDefinition,
    Amount,
    printed_name,
)
from companion.games.duel.rules.content.races import RACE_NEEDS, Race
from companion.games.duel.rules.content.spells import doubled_by_charge, lost_to_dispel
from companion.games.duel.rules.happenings import Lasting
from companion.games.duel.rules.options import STARTING_HP, DuelOptions
from companion.games.duel.rules.turn.state import CHARGED, CONCEALED, DISPELLED, Fighter, Loadout
from companion.text import count, listed, sentence, signed

# Where the published rules have another name than the screen.
_PUBLISHED_AS = {"Impassable Wall Ward": "ward", "Orge": "ogre"}
USUAL_OPTIONS = DuelOptions(hp=STARTING_HP["duel"])
SKILLED_MAGE = (
    "May roll a spell's die again if it failed, or if it cannot fail and was under its best."
)
_MOMENTS = {ATTACK: "when attacking", DEFEND: "when defending", REACT: "after being attacked"}

_LASTING_GISTS = {
    "regen": "heal {}",
    "poison": "poison {}",
    "atk": "Atk {}",
    "def": "Def {}",
    "foe-atk": "foe's Atk {}",
    "foe-def": "foe's Def {}",
    "stun": "stuns",
}


def throws_name(ability: Ability) -> str:
    """Its dice, such as "d20, 4d6"."""
    return ", ".join(map(dice_name, ability.throws))


def needs_text(ability: Ability) -> str:
    """The faces on which it works, such as "10+" or "4"."""
    if not ability.needs:
        return ""
    return f"{ability.needs}+" if ability.needs < sum(ability.throws[0]) else str(ability.needs)


def when_text(ability: Ability) -> str:
    return listed([_MOMENTS[phase] for phase in ability.phases if phase in _MOMENTS], "or")


def ready_text(turns: int) -> str:
    """The `turns` are those of the side that waits."""
    return "ready next turn" if turns <= 1 else f"ready in {turns} turns"


def reason_text(reason: Reason, user: Fighter, ability: Ability) -> str:
    if isinstance(reason, Cooldown):
        return ready_text(reason.ready - user.side.turns)
    if reason is Unavailable.PHASE:
        return f"only {when_text(ability)}"
    return reason.value if isinstance(reason, Unavailable) else reason.unmet


def loadout_name(loadout: Loadout) -> str:
    """Such as "Elf Ranger"."""
    return f"{loadout.race.name} {loadout.role.name}".strip()


def spells_text(loadout: Loadout) -> str:
    if loadout.role.all_spells:
        return "every spell"
    return listed(a.name for a in loadout.abilities.values() if a.spell) or "no spells"


def loadout_text(loadout: Loadout) -> str:
    stats = f"Atk {loadout.atk}, Def {loadout.defence}"
    if loadout.build.points != POINTS:
        stats += f" on {count(loadout.build.points, 'point')}"
    return f"{loadout_name(loadout)}, {stats}, {spells_text(loadout)}"


def gist_of(ability: Ability, options: DuelOptions = USUAL_OPTIONS, phase: str = ATTACK) -> str:
    """What it gives, in a few words for an offer."""
    definition = ability.definition
    if definition is None:
        return ability.gist if isinstance(ability.gist, str) else ability.gist(options, phase)
    forms = {
        "gain": "gain {}",
        "damage": "the foe loses {}",
        "bonus": "+{} damage",
        "guard": "+{} defence",
    }
    parts = [f"pay {definition.cost}"] if definition.cost else []
    amounts = definition.amounts()
    parts += [
        form.format(_range(amounts[k], definition)) for k, form in forms.items() if k in amounts
    ]
    return ", ".join(filter(None, (*parts, lasting_gist(ability), _wait_gist(definition))))


def _wait_gist(definition: AbilityDefinition) -> str:
    if not (wait := definition.wait):
        return ""
    if wait.base == "taken":
        return "then not ready for a while"
    least, most = (wait.of(roll) + 1 for roll in (definition.rolls[0], definition.rolls[-1]))
    return f"ready again in {range_text(least, most)} {'turn' if most == 1 else 'turns'}"


def lasting_gist(ability: Ability) -> str:
    """Such as "poison 1 to 4 for 3 turns", or nothing if none of it lasts."""
    definition, parts = ability.definition, []
    if definition is None:
        return ""
    amounts, turns = definition.amounts(), definition.turns or 1
    for key, change in definition.lasting(definition.dice).items():
        amount = _range(amounts[key], definition) if key in amounts else signed(change)
        parts.append(_LASTING_GISTS[key].format(amount))
    return ", ".join(parts) + (f" for {turns} turns" if turns > 1 else "")


def effect_text(ability: Ability, options: DuelOptions) -> str:
    """What it does, in a sentence or two."""
    definition = ability.definition
    if definition is None:
        return ability.help if isinstance(ability.help, str) else ability.help(options)
    at_once = "" if REACT in definition.when else " at once"
    effects = []
    if definition.gain:
        effects.append(f"you gain {_in_words(definition.gain, ' HP')}")
    if definition.damage:
        effects.append(f"the foe loses {_in_words(definition.damage, ' HP')}{at_once}")
    if definition.bonus:
        effects.append(f"adds {_in_words(definition.bonus)} to the damage")
    if definition.guard:
        effects.append(f"adds {_in_words(definition.guard)} to your defence")
    if ability.redirects and options.tables == "redirect":
        effects.append("you gain as much")
    cost = f"With over {definition.cost} HP, pay {definition.cost}" if definition.cost else ""
    uses = {0: "", 1: "once a match", 2: "twice a match"}
    limit = uses.get(definition.uses, f"{definition.uses} times a match")
    parts = (cost, listed(effects), _lasting_text(definition), _wait_text(definition), limit)
    return " ".join(f"{sentence(part)}." for part in parts if part)


def _wait_text(definition: AbilityDefinition) -> str:
    if not (wait := definition.wait):
        return ""
    if wait.base:
        return f"ready again in as many turns as {_in_words(wait)}, plus 1"
    return f"ready again in {count(wait.number + 1, 'turn')}"


def _lasting_text(definition: AbilityDefinition) -> str:
    effects = []
    if definition.regen:
        effects.append(f"you gain {_in_words(definition.regen, ' HP')} as your turn ends")
    if definition.poison:
        effects.append(f"the foe loses {_in_words(definition.poison, ' HP')} as their turn ends")
    for key, change in definition.stat_changes().items():
        whose = "the foe has" if key.startswith("foe-") else "you have"
        effects.append(f"{whose} {key[-3:].title()} {signed(change)}")
    if definition.stun:
        effects.append("the foe cannot attack")
    return f"for {count(definition.turns or 1, 'turn')}, {listed(effects)}" if effects else ""


def condition_text(condition: str, options: DuelOptions) -> str:
    """What it means for whoever is under it."""
    return {
        CHARGED: f"{doubled_by_charge(options)} ×2",
        CONCEALED: "hidden",
        DISPELLED: f"no {lost_to_dispel(options)} or skills",
    }[condition]


def lasting_text(effect: Lasting) -> str:
    """What it does to the one who bears it, such as "−3 HP" or "Atk +2"."""
    if effect.key in ("regen", "poison"):
        return f"{signed(effect.amount if effect.key == 'regen' else -effect.amount)} HP"
    return (
        "no attack" if effect.key == STUN else f"{effect.key[-3:].title()} {signed(effect.amount)}"
    )


def _range(amount: Amount, definition: AbilityDefinition) -> str:
    if amount.base == "taken":
        return {1: "all", 2: "half"}.get(amount.number, f"1/{amount.number}")
    return range_text(amount.of(definition.rolls[0]), amount.of(definition.rolls[-1]))


def range_text(least: int, most: int) -> str:
    """Such as "1 to 4", or "10"."""
    return str(least) if least == most else f"{least} to {most}"


def _in_words(amount: Amount, unit: str = "") -> str:
    if not amount.base:
        return f"{amount.number}{unit}"
    if unit:
        return f"{unit.strip()} equal to {_in_words(amount)}"
    base, number = "that roll" if amount.base == "roll" else "the damage you took", amount.number
    if amount.operator == "+":
        return f"{base} + {number}" if number else base
    if amount.operator == "*":
        return f"twice {base}" if number == 2 else f"{number} times {base}"
    share = f"half of {base}" if number == 2 else f"{base} ÷ {number}"
    return base if number == 1 else f"{share} (rounded down)"


def printed_names(things: Mapping[str, Ability | CharacterClass | Race]) -> dict[str, str]:
    """Ids by each name that they are printed under."""
    names = {thing.name: id for id, thing in things.items()}
    names |= {other: id for other, id in _PUBLISHED_AS.items() if id in things}
    return {id: id for id in things} | names


def race_help(race: Race) -> str:
    stats = (("Atk", race.atk), ("Def", race.defence))
    parts = [f"{stat} {signed(change)}" for stat, change in stats if change]
    if race.feeds:
        parts.append(f"gains {race.feeds} HP per attack")
    if race.rolls:
        when = "attacking" if race.rolls == ATTACK else "defending"
        parts.append(f"{when}, with {RACE_NEEDS}+ on d12: {race.boon} that turn")
    if race.skills:
        parts.append(f"knows {listed(map(printed_name, race.skills))}")
    if race.classless:
        parts.append("no class")
    return ", ".join(parts) or "no changes"


def ability_help(ability: Ability, options: DuelOptions = USUAL_OPTIONS) -> str:
    dice = throws_name(ability) or "no dice"
    needs = f", works on {needs_text(ability)}" if ability.needs else ""
    return f"{dice}{needs}, {when_text(ability)}. {effect_text(ability, options)}"
