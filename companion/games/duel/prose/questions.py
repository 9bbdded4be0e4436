"""The duel's questions in words, and the words that answer them."""

from companion.engine.display.log import Names, dice_name
from companion.engine.parsing.word_lookup import Labels, find_phrase
from companion.engine.rules.question import Question
from companion.engine.rules.sides import members_of, side_id
from companion.errors import Refusal
from companion.games.duel.prose import reactions
from companion.games.duel.prose.wording import needs_text, printed_names, reason_text
from companion.games.duel.rules.content.ability import ATTACK, DEFEND, Unavailable, Waiting
from companion.games.duel.rules.content.races import RACE_NEEDS
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.turn.eligibility import why_not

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
        case "initiative":
            return f"{who} rolls the d6 for initiative: the highest starts"
        case "target":
            return f"{who}: which team do you attack?"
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
    """A team is also picked by either member's name, or by both the other way round."""
    members = {name(player): offer for offer in question.picks for player in members_of(offer)}
    turned = {name(side_id(members_of(offer)[::-1])): offer for offer in question.picks}
    return Labels({name(offer): offer for offer in question.picks}, members | turned)


def attack_only(duel: Duel, question: Question) -> dict[str, str]:
    """At the attack, the attacker's abilities that nobody could mean for the defence."""
    if question.key != ATTACK:
        return {}
    known = duel.fighters[question.player].loadout.by_phase[ATTACK]
    return printed_names({ability.id: ability for ability in known if DEFEND not in ability.phases})


def why_not_offered(
    duel: Duel, question: Question, phrase: list[str], name: Names, wanted: str
) -> str:
    """If `phrase` starts with a spell or skill, why the player being asked cannot use it."""
    if question.player not in duel.fighters:
        return ""
    user, abilities = duel.fighters[question.player], duel.rulebook.abilities
    try:
        own, every = ({id: id for id in ids} for ids in (user.loadout.abilities, abilities))
        id, _ = find_phrase(phrase, own, every, printed=printed_names(abilities))
    except Refusal:
        return ""
    if id is None:
        return ""
    ability = abilities[id]
    phase = question.key if question.key in user.loadout.by_phase else ""
    why = why_not(duel.now, user, ability, phase)
    if why is None:
        return f"{ability.name} cannot be used just now: {wanted}"
    if why is Unavailable.UNKNOWN:
        return f"{name(user.id)} does not know {ability.name}: {wanted}"
    state = "recharging" if isinstance(why, Waiting) else f"not available to {name(user.id)}"
    return f"{ability.name} is {state}: {reason_text(why, user, ability)}"
