"""The duel's questions in words, and the words that answer them."""

from companion.engine.display.log import Names, dice_name
from companion.engine.parsing.word_lookup import Labels
from companion.engine.rules.question import Question
from companion.engine.rules.sides import is_team, members_of, side_id
from companion.games.duel.prose import reactions
from companion.games.duel.prose.wording import needs_text, printed_names
from companion.games.duel.rules.content.ability import ATTACK, DEFEND
from companion.games.duel.rules.content.races import RACE_NEEDS
from companion.games.duel.rules.game import Duel

_TIE = "A tie: roll again"
PICKS = frozenset({"target", "defender"})
_ANSWER_NAMES = {
    "defend": "defence",
    "race": "race roll",
    "reroll": "re-roll",
    "react": "reaction",
    "prepare": "spell",
}


def answer_name(duel: Duel, question: Question) -> str:
    if question.key in ("roll", "confirm"):
        return duel.rulebook.abilities[question.ability].name
    return _ANSWER_NAMES.get(question.key, question.key)


def headline(duel: Duel, question: Question, name: Names) -> str:
    """The question as a sentence that gives the player, the die and the reason."""
    who, turn = name(question.player), duel.now
    foe = name(turn.defender.id) if turn.defender else ""
    first = ", or first use one of these" if question.offers else ""
    match question.key:
        case "initiative" if turn.tied:
            return f"{_TIE}. {who} rolls the d6 for initiative"
        case "initiative" if duel.teams:
            return f"{who} rolls the d6 for initiative: all roll, and the best total starts"
        case "initiative":
            return f"{who} rolls the d6 for initiative: the highest starts"
        case "target":
            return f"{who}: {'which team' if duel.teams else 'whom'} do you attack?"
        case "defender":
            return f"{who}: who defends against {name(duel.up)}?"
        case "race":
            race = duel.fighters[question.player].loadout.race
            boon = f"'s {race.boon}" if race.boon[0].isupper() else f" {race.boon}"
            return f"{who} rolls the d12: on {RACE_NEEDS}+ the {race.name}{boon}"
        case "attack":
            return f"{who} attacks {foe}: roll the d10{first}"
        case "defend":
            attacker = turn.fighters[turn.blow.attacker]
            weapon, bonus = turn.blow.d10 * turn.stat(attacker, ATTACK), turn.blow.bonus
            blow = f"{weapon} + {bonus}" if bonus else weapon
            return f"{who} defends against {name(attacker.id)}'s {blow}: roll the d8{first}"
        case "prepare":
            return f"{who} cannot find {foe}: cast a spell, or pass"
        case "react":
            return reactions.headline(turn, question, name)
    return _ability_headline(duel, question, who)


def doing(duel: Duel, question: Question, name: Names) -> str:
    """What the player who is asked is about, for the others to read."""
    who, turn = name(question.player), duel.now
    are = "are" if is_team(question.player) else "is"
    match question.key:
        case "initiative":
            return f"{_TIE + '. ' if turn.tied else ''}{who} is rolling for initiative"
        case "target":
            return f"{who} {are} choosing whom to attack"
        case "defender":
            return f"{who} are choosing who defends"
        case "attack" | "prepare" if turn.defender:
            return f"{who} is attacking {name(turn.defender.id)}"
        case "defend":
            return f"{who} is defending against {name(turn.blow.attacker)}"
        case "react":
            return f"{who} may react"
        case "race":
            return f"{who} is rolling the {duel.fighters[question.player].loadout.race.name}'s d12"
    ability = duel.rulebook.abilities[question.ability].name
    return f"{who} is {'rolling for' if question.key == 'roll' else 'deciding on'} {ability}"


def _ability_headline(duel: Duel, question: Question, who: str) -> str:
    ability = duel.rulebook.abilities[question.ability]
    if question.key == "confirm":
        hp = duel.now.allowed_gain(duel.fighters[question.player].side, duel.now.to_confirm)
        return f"{who}: take the {ability.name}, gain {hp} HP and rest for a turn?"
    dice = dice_name(question.dice)
    if question.key == "reroll":
        cause = f"Skilled Mage, for {ability.name}" if ability.spell else ability.name
        return f"{who} may roll the {dice} again ({cause}), or pass"
    detail = f": needs {needs_text(ability)}" if ability.needs else ""
    if ability.opposed:
        detail = ": their own die first, then the foe's"
    return f"{who} rolls {dice if question.dice[1:] else f'the {dice}'} for {ability.name}{detail}"


def pick_labels(question: Question, name: Names) -> Labels:
    """A team is also picked by any member's name, or by all of them the other way round."""
    members = {name(player): offer for offer in question.picks for player in members_of(offer)}
    turned = {name(side_id(members_of(offer)[::-1])): offer for offer in question.picks}
    return Labels({name(offer): offer for offer in question.picks}, members | turned)


def attack_only(duel: Duel, question: Question) -> dict[str, str]:
    """At the attack, the attacker's abilities that nobody could mean for the defence."""
    if question.key != ATTACK:
        return {}
    known = duel.fighters[question.player].loadout.by_phase[ATTACK]
    return printed_names({ability.id: ability for ability in known if DEFEND not in ability.phases})
