"""Lets a player call an ability from their phone after its moment, in that turn or just after.

A late ability is entered whole, so the phone keeps the answers so far and sends them all each time.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from companion.engine.commands import Correct
from companion.engine.dialect import LateOffer, dialect_of
from companion.engine.display.board import Board, Offer
from companion.engine.replay.projection import Projection
from companion.engine.views.asks import Ask, AskedDice
from companion.engine.views.table import board_of
from companion.errors import Refusal


def _late_offers(history: Projection) -> list[LateOffer]:
    dialect = dialect_of(history.last)
    return [*dialect.late_offers(history.last), *dialect.just_missed(history)]


def late_asks(history: Projection, board: Board) -> list[Ask]:
    """For each player who has any, the abilities that could still go back into their turn."""
    offers: defaultdict[str, list[Offer]] = defaultdict(list)
    for late in _late_offers(history):
        on_offer = late.player in board.asked and any(o.id == late.id for o in board.offers)
        if not on_offer or late.turn is not None:
            name = history.last.offer_name(late.id)
            offers[late.player].append(Offer(late.id, late.id, name))
    return [
        Ask(("late", player), player, "Forgot an ability?", early=True, offers=tuple(own))
        for player, own in offers.items()
    ]


def call_late(ask: Ask, given: Sequence[int | str], history: Projection) -> Correct | Ask:
    """`given` is an ability and its answers. Returns its correction, or the next ask."""
    ability, *answers = given
    offer = next((offer for offer in ask.offers if offer.id == ability), None)
    if offer is None:
        raise Refusal("That is not on offer")
    late = next(o for o in _late_offers(history) if (o.player, o.id) == (ask.player, offer.id))
    used, following = 0, _following(ask, late, [], history)
    # Each answer is checked against its own question, so that none can begin another ability.
    while used < len(answers):
        if isinstance(following, Correct):
            raise Refusal("Those are not the dice that were asked for")
        used += _length_of_answer(following, answers[used:])
        following = _following(ask, late, answers[:used], history)
    return following


def _following(
    ask: Ask, late: LateOffer, answers: Sequence[int | str], history: Projection
) -> Correct | Ask:
    outcome = dialect_of(history.last).go_back(late, answers, history)
    if isinstance(outcome, Correct):
        return outcome
    board = board_of(outcome, history.last.roster.name)
    dice, name = board.dice, history.last.offer_name(late.id)
    rolls = (AskedDice(name, dice[0], len(dice), ability=late.id),) if dice else ()
    return replace(ask, headline=board.headline, rolls=rolls, offers=board.offers)


def _length_of_answer(ask: Ask, rest: Sequence[int | str]) -> int:
    """How many of `rest` answer `ask`. Raises if they do not."""
    if isinstance(rest[0], str):
        ask.input(0, (), rest[0])
        return 1
    count = ask.rolls[0].count if ask.rolls else 1
    ask.input(0, [face for face in rest[:count] if isinstance(face, int)], "")
    return count
