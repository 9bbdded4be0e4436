"""The abilities that could still go back into this turn, for a front end to offer."""

from msgspec import Struct

from companion.engine.corrections.search import declined_offer, turns_back
from companion.engine.display.board import NextRoll, Offer
from companion.engine.input.ability_input import AbilityInput
from companion.engine.input.calls import could_go_back
from companion.engine.input.command import Input
from companion.engine.input.items import Speaker
from companion.engine.input.question_wording import QuestionWording
from companion.engine.parsing.quoting import quoted
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.question import Faces


class LateOffer(Struct, frozen=True):
    """The offer's id is the ability's, unless a line would have to say whose it is."""

    player: str
    ability: str
    offer: Offer

    def input(self, faces: Faces) -> Input:
        return Input.of(Speaker(self.player), self.ability, *faces)


def late_offers(now: Snapshot) -> list[LateOffer]:
    """In the order that they were offered."""
    if now.info is None or now.match is None or not now.match.declined:
        return []
    wording, found = QuestionWording(now.info.spec, now.match, now.roster), []
    unspoken = could_go_back(wording).offers
    players = dict.fromkeys(question.player for question in now.match.declined)
    own = [(player, id) for player in players for id in could_go_back(wording, player).offers]
    for player, id in own:
        offer = Offer(id, id, now.ability_name(id))
        if id not in unspoken or sum(other == id for _, other in own) > 1:
            who = now.roster.name(player)
            offer = Offer(f"{player}: {id}", f"{quoted(who)}: {id}", f"{who}: {offer.name}")
        found.append(LateOffer(player, id, offer))
    return found


def next_roll(late: LateOffer, faces: Faces, history: Projection) -> NextRoll | None:
    """The roll that the ability needs after `faces`, if it needs another."""
    spot = declined_offer(next(turns_back(history), []), late.player, late.ability)
    if spot is None:
        return None
    given = AbilityInput(late.ability, Input.of(*faces).items, whole=False)
    match = spot.snapshot(history).after(given).match
    question = match.question if match else None
    if question and question.ability and question.dice:
        return NextRoll(late.offer.title, question.dice)
    return None
