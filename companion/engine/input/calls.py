"""Tells whose ability is meant, when a line names one that the question does not offer."""

from itertools import chain

from msgspec import Struct

from companion.engine.input.item_queue import ItemQueue
from companion.engine.input.items import Item
from companion.engine.input.question_wording import QuestionWording
from companion.engine.parsing.quoting import quoted
from companion.engine.parsing.word_lookup import Labels, ambiguous, shortens
from companion.engine.replay.features import Timing
from companion.engine.rules.sides import members_of
from companion.errors import Refusal
from companion.text import listed, name_key


class Call(Struct, frozen=True):
    """An ability that is named out of its place, and how many items of the line name it."""

    player: str
    ability: str
    timing: Timing
    length: int


class LateCall(Refusal):
    """A line begins with an ability whose moment has passed. A correction can put it back."""

    def __init__(self, message: str, call: Call, rest: tuple[Item, ...]) -> None:
        super().__init__(message)
        # The items after the ability's name.
        self.call, self.rest = call, rest


def could_go_back(wording: QuestionWording, speaker: str = "") -> Labels:
    """The abilities that a line could begin with, and that would go back into this turn."""
    abilities, match = wording.spec.abilities, wording.match
    if abilities is None or match.question is None:
        return Labels({})
    asked = match.question.player
    needs_speaker = () if speaker else abilities.known(match.game, asked)
    ids = {
        id: id
        for question in match.declined
        for id in question.offers
        if id in abilities.usable(match.game, question.player)
        and speaker in ("", question.player)
        and (question.player == asked or id not in needs_speaker)
        and abilities.may_go_back(match, question.player, id)
    }
    return Labels(ids, {}, abilities.printed(match.game)).only(ids)


def check_not_ambiguous(word: str, offer: str, speaker: str, wording: QuestionWording) -> None:
    """Refuse a `word` that is short both for `offer` and for an ability that could go back."""
    late = could_go_back(wording, speaker).offers
    whole = name_key(word) in map(name_key, chain(*wording.labels().groups))
    others = [id for id in late if id != offer and shortens(word, id)]
    if others and not whole:
        raise ambiguous(word, [offer, *others])


def find_call(items: ItemQueue, speaker: str, wording: QuestionWording) -> Call | None:
    """The call that the next items make, or None if they name nothing that this turn could use."""
    abilities, match, name = wording.spec.abilities, wording.match, wording.roster.name
    if abilities is None or match.question is None:
        return None
    game = match.game
    players = [player for side in game.sides_in_play() for player in members_of(side)]
    usable = {player: abilities.usable(game, player) for player in members_of(speaker) if speaker}
    usable = usable or {player: abilities.usable(game, player) for player in players}
    ids = {id: id for own in usable.values() for id in own}
    ability, length = items.find_offer(Labels(ids, {}, abilities.printed(game)).only(ids))
    if ability is None:
        return None
    users = [player for player, own in usable.items() if ability in own]
    asked = match.question.player
    if not speaker and ability in abilities.known(game, asked):
        # A word with no speaker is the asked player's, unless it is plainly early.
        others = [player for player in users if player != asked]
        if others or abilities.withheld(match, [ability]):
            raise _not_on_offer(items.phrase(), ability, others, wording)
    if len(users) > 1:
        lines = listed((f"{quoted(name(player))}: {ability} …" for player in users), "or")
        raise Refusal(f"Say whose {abilities.name(game, ability)} it is, as in {lines}")
    return Call(users[0], ability, abilities.timing(match, users[0], ability), length)


def _not_on_offer(
    phrase: list[str], ability: str, others: list[str], wording: QuestionWording
) -> Refusal:
    """Why the asked player cannot use it, and how to say that it is one of the `others`'."""
    names = [wording.roster.name(player) for player in others]
    advice = (f". If it is {name}'s, say: {quoted(name)}: {ability} …" for name in names)
    return Refusal(wording.why_not_offered(phrase or [ability]) + "".join(advice))
