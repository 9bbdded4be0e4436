"""Tells whose ability is meant, when a line names one that the question does not offer."""

from collections.abc import Iterable
from itertools import chain

from msgspec import Struct

from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.question_wording import QuestionWording
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import Labels, ambiguous, find_phrase, shortens
from companion.engine.rules.match import Match
from companion.engine.rules.question import Faces
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.games.duel.input.routines import withheld
from companion.games.duel.prose.wording import printed_names, reason_text
from companion.games.duel.rules.content.ability import REACT, Cooldown, Unavailable
from companion.games.duel.rules.game import Duel
from companion.games.duel.rules.turn.eligibility import usable, why_not
from companion.games.duel.rules.turn.state import ALL_SPELLS
from companion.text import listed, name_key


class Call(Struct, frozen=True):
    """An ability that is named out of its place, and how many items of the line name it."""

    player: str
    ability: str
    length: int


def is_late(duel: Duel, player: str, ability: str) -> bool:
    """For a usable ability that is not on offer: whether its moment has passed, or is to come."""
    turn, fighter = duel.now, duel.fighters[player]
    if fighter.side is turn.side:
        return player in turn.swung
    attacks_are_over = turn.attack is None and bool(turn.swung)
    is_reaction = REACT in fighter.loadout.abilities[ability].phases
    return not is_reaction and (turn.blow.defence_asked or attacks_are_over)


def may_go_back(duel: Duel, player: str, ability: str) -> bool:
    """Whether it is late, and nothing that has been used since rules it out."""
    user = duel.fighters[player]
    why = why_not(duel.now, user, user.loadout.abilities[ability])
    spent = why in (Unavailable.USED, Unavailable.CAST, Unavailable.ONE_SKILL)
    return is_late(duel, player, ability) and not spent


def early_dice_for(duel: Duel, call: Call, who: str) -> Faces:
    """The dice that an early ability is held with, or a refusal that says why it cannot be."""
    user = duel.fighters[call.player]
    called = user.loadout.abilities[call.ability]
    if called.id in duel.now.tried_by(user.id):
        raise Refusal(f"{who} has already used {called.name} in this turn")
    if called.uses and user.tries.get(called.id, 0) >= called.uses:
        raise Refusal(f"{who}'s {called.name} is {Unavailable.USED_UP.value}")
    ready = max(user.waits.get(called.id, 0), user.waits.get(ALL_SPELLS, 0) * called.spell)
    if ready:
        raise Refusal(f"{called.name} is recharging: {reason_text(Cooldown(ready), user, called)}")
    if not called.throws:
        raise Refusal(f"{called.name} has no die to wait with: name it when it is on offer")
    return called.throws[0]


def labels_of(duel: Duel, abilities: Iterable[str]) -> Labels:
    ids = {id: id for id in abilities}
    return Labels(ids, {}, printed_names({id: duel.rulebook.abilities[id] for id in ids}))


def could_go_back(match: Match[Duel], speaker: str = "") -> list[str]:
    """The abilities that a line could begin with, and that would go back into this turn."""
    duel, asked = match.game, match.asked.player
    needs_speaker = () if speaker else duel.known(asked)
    found = (
        id
        for question in match.declined
        for id in question.offers
        if id in usable(duel.now, question.player)
        and speaker in ("", question.player)
        and (question.player == asked or id not in needs_speaker)
        and may_go_back(duel, question.player, id)
    )
    return list(dict.fromkeys(found))


def check_not_ambiguous(word: str, offer: str, speaker: str, wording: QuestionWording) -> None:
    """Refuse a `word` that is short both for `offer` and for an ability that could go back."""
    late = could_go_back(wording.match, speaker)
    whole = name_key(word) in map(name_key, chain(*wording.labels().groups))
    others = [id for id in late if id != offer and shortens(word, id)]
    if others and not whole:
        raise ambiguous(word, [offer, *others])


def find_call(items: ItemQueue, speaker: str, wording: QuestionWording) -> Call | None:
    """The call that the next items make, or None if they name nothing that this turn could use."""
    match, name = wording.match, wording.roster.name
    duel, asked = match.game, match.asked.player
    players = members_of(speaker) if speaker else duel.players()
    own = {player: usable(duel.now, player) for player in players}
    ability, length = items.find_offer(labels_of(duel, chain(*own.values())))
    if ability is None:
        return None
    users = [player for player in players if ability in own[player]]
    if not speaker and ability in duel.known(asked):
        # A word with no speaker is the asked player's, unless it is plainly early.
        others = [player for player in users if player != asked]
        if others or withheld(match, [ability]):
            raise _not_on_offer(items.phrase(), ability, others, wording)
    if len(users) > 1:
        lines = listed((f"{quoted(name(player))}: {ability} …" for player in users), "or")
        raise Refusal(f"Say whose {duel.rulebook.abilities[ability].name} it is, as in {lines}")
    return Call(users[0], ability, length)


def _not_on_offer(
    phrase: list[str], ability: str, others: list[str], wording: QuestionWording
) -> Refusal:
    """Why the asked player cannot use it, and how to say that it is one of the `others`'."""
    names = [wording.roster.name(player) for player in others]
    advice = (f". If it is {name}'s, say: {quoted(name)}: {ability} …" for name in names)
    return Refusal(why_not_offered(wording, phrase or [ability]) + "".join(advice))


def why_not_offered(wording: QuestionWording, phrase: list[str], speaker: str = "") -> str:
    """If `phrase` starts with a spell or skill, why the speaker or the one asked cannot use it."""
    duel, question, name = wording.match.game, wording.match.asked, wording.roster.name
    user, abilities = duel.fighters.get(speaker or question.player), duel.rulebook.abilities
    if user is None:
        return ""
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
        return f"{ability.name} cannot be used just now: {wording.wanted()}"
    if why is Unavailable.UNKNOWN:
        return f"{name(user.id)} does not know {ability.name}: {wording.wanted()}"
    state = "recharging" if isinstance(why, Cooldown) else f"not available to {name(user.id)}"
    ready = (
        ", and the last blow gave no chance"
        if why is Unavailable.PHASE and REACT in ability.phases
        else ""
    )
    return f"{ability.name} is {state}: {reason_text(why, user, ability)}{ready}"
