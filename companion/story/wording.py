"""The phrases shared by the prompt, the sheets, the log and the refusals."""

from collections.abc import Callable

from companion.entries import New
from companion.rules.duel.ability import ATTACK, DEFEND, REACT, Ability, Bar, Reason, Waiting
from companion.rules.duel.build import ABILITIES, Build, kit_of
from companion.rules.duel.game import Duel
from companion.rules.duel.races import RACE_NEEDS
from companion.rules.duel.state import Fighter
from companion.rules.games import GAMES, options_for
from companion.rules.match import Faces, Game, Question
from companion.rules.well.game import Well
from companion.rules.well.options import LEAST_STAKE, WellOptions
from companion.text import count, listed

Names = Callable[[str], str]

POINTLESS = "With two players every die costs the other one, so the dice decide nothing."
_MOMENTS = {ATTACK: "when attacking", DEFEND: "when defending", REACT: "as a reaction"}
_BARS = {
    Bar.UNKNOWN: "not in this character's build",
    Bar.DISPELLED: "dispelled this turn",
    Bar.SHROUDED: "the attacker is concealed",
    Bar.USED: "used this turn",
    Bar.CAST: "one spell a turn",
    Bar.ONE_SKILL: "one skill a turn",
}


def dice_name(dice: Faces) -> str:
    return f"{len(dice) if len(dice) > 1 else ''}d{dice[0]}"


def faces_text(faces: Faces) -> str:
    return " ".join(map(str, faces))


def face_range(faces: Faces) -> str:
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else faces_text(faces)


def throws_name(ability: Ability) -> str:
    return ", ".join(map(dice_name, ability.throws))


def needs_text(ability: Ability) -> str:
    if not ability.needs:
        return ""
    return str(ability.needs) + "+" * (ability.needs < ability.throws[0][0])


def moments(ability: Ability) -> str:
    return listed([_MOMENTS[phase] for phase in ability.phases if phase in _MOMENTS], "or")


def ready_text(side: str, turn: int, name: Names) -> str:
    return f"ready on {name(side)}'s turn {turn}"


def reason_text(reason: Reason, user: Fighter, ability: Ability, name: Names) -> str:
    if isinstance(reason, Waiting):
        return ready_text(user.side.id, reason.ready, name)
    if reason is Bar.RESTING:
        return "resting"
    if reason is Bar.PHASE:
        return f"only {moments(ability)}"
    return _BARS[reason] if isinstance(reason, Bar) else reason.unmet


def build_name(build: Build) -> str:
    kit = kit_of(build)
    return f"{kit.race.name} {kit.role.name}".strip()


def spells_text(build: Build) -> str:
    if kit_of(build).role.all_spells:
        return "all five spells"
    return listed(ABILITIES[spell].name for spell in build.spells) or "no spells"


def build_text(build: Build) -> str:
    kit = kit_of(build)
    return f"{build_name(build)}, Atk {kit.atk}, Def {kit.defence}, {spells_text(build)}"


def house_rules(setup: New) -> list[str]:
    """Each option that departs from the usual game, in words."""
    usual, found = options_for(setup.game, [""], {}), []
    if isinstance(setup.options, WellOptions) and setup.options.chips < LEAST_STAKE:
        found.append(f"a stake of under {LEAST_STAKE} chips")
    for option in GAMES[setup.game].options:
        value = getattr(setup.options, option.key)
        if option.meanings and value != getattr(usual, option.key):
            found.append(option.meaning(value))
    return found


def terms(setup: New) -> str:
    options = setup.options
    if isinstance(options, WellOptions):
        return (
            f"{count(options.games, 'game')}, {count(options.chips, 'chip')} each, d{options.die}"
        )
    return f"{options.hp} HP"


def roll_name(question: Question, name: Names) -> str:
    """Whose answer is wanted, and for what: "Bob's defence"."""
    what = {"defend": "defence", "race": "race roll", "reroll": "re-roll", "react": "reaction"}
    if question.key in ("roll", "confirm"):
        return f"{name(question.player)}'s {ABILITIES[question.ability].name}"
    picks = {"neighbour": "pick", "prepare": "spell"}
    return f"{name(question.player)}'s {(what | picks).get(question.key, question.key)}"


def ask(question: Question, game: Game, name: Names) -> str:
    """The question as a sentence that gives the player, the die and the reason."""
    who = name(question.player)
    if isinstance(game, Well):
        if question.key == "throw":
            return f"{who} throws three d{question.dice[0]}"
        return f"{who} threw their own {game.poison}: which neighbour pays?"
    assert isinstance(game, Duel)
    turn = game.now
    foe = name(turn.defender.id) if turn.defender else ""
    die = dice_name(question.dice) if question.dice else ""
    first = ", or first use" if question.offers else ""
    ability = ABILITIES.get(question.ability)
    match question.key:
        case "initiative":
            return f"{who} rolls the d6 for initiative"
        case "target":
            return f"{who}: which team do you attack?"
        case "defender":
            return f"{who}: who defends against {name(game.up)}?"
        case "race":
            race = game.fighters[question.player].kit.race
            return f"{who} rolls the d12: on {RACE_NEEDS}+ the {race.name}{_boon(race.boon)}"
        case "attack":
            return f"{who} attacks {foe}: roll the d10{first}"
        case "defend":
            attacker = turn.fighters[turn.blow.attacker]
            weapon = turn.blow.d10 * turn.stat(attacker, ATTACK)
            bonus = turn.blow.bonus
            blow = f"{weapon} + {bonus}" if bonus else weapon
            return f"{who} defends against {name(attacker.id)}'s {blow}: roll the d8{first}"
        case "prepare":
            return f"{who} cannot find {foe}: cast a spell, or pass"
        case "react":
            return f"{who} took {turn.taken}: react, or pass"
    assert ability
    if question.key == "confirm":
        return f"{who}: take the {ability.name}, and rest for a turn?"
    if question.key == "reroll":
        cause = f"Skilled Mage, for {ability.name}" if ability.spell else ability.name
        return f"{who} may roll the {die} again ({cause}), or pass"
    detail = f": needs {needs_text(ability)}" if ability.needs else ""
    if ability.opposed:
        detail = ": their own die first, then the foe's"
    return f"{who} rolls {'the ' * (len(question.dice) == 1)}{die} for {ability.name}{detail}"


def _boon(boon: str) -> str:
    return f"'s {boon}" if boon[0].isupper() else f" {boon}"
