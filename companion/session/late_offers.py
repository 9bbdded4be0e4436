"""The abilities that could still go back into this turn, for a front end to offer."""

from collections.abc import Sequence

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

    def input(self, given: Sequence[int | str]) -> Input:
        """The line that calls it, with the faces and words that answer its questions."""
        return Input.of(Speaker(self.player), self.ability, *given)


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


def with_late_ability(
    late: LateOffer, given: Sequence[int | str], history: Projection
) -> Snapshot | None:
    """The turn with the ability put back and `given` its answers, if it then asks for more."""
    spot = declined_offer(next(turns_back(history), []), late.player, late.ability)
    if spot is None:
        return None
    after = spot.snapshot(history).after(
        AbilityInput(late.ability, Input.of(*given).items, whole=False)
    )
    question = after.match.question if after.match else None
    return after if question and question.ability else None


def next_roll(late: LateOffer, faces: Faces, history: Projection) -> NextRoll | None:
    """The roll that the ability needs after `faces`, if it needs another."""
    after = with_late_ability(late, faces, history)
    question = after.match.question if after and after.match else None
    return NextRoll(late.offer.title, question.dice) if question and question.dice else None
