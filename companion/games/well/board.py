"""The Well as it stands, for the front ends to draw."""

from msgspec.structs import replace

from companion.engine.display.board import Board, Member, Offer, Seat
from companion.engine.display.debts import debts
from companion.engine.display.log import Names
from companion.engine.rules.question import Question
from companion.games.well.narration import face_range
from companion.games.well.rules.game import DICE, Well, faces_of
from companion.text import count, listed, signed


def board(well: Well, question: Question | None, name: Names) -> Board:
    # Someone who has left may still be the most chips up.
    shown_players = dict.fromkeys((*well.seats, *well.winners))
    shown = Board(
        progress=f"game {well.number} of {well.options.games}",
        seats=tuple(_seat(well, player, question, name) for player in shown_players),
        unit_of_one="chip",
        gauge="stacks",
        pot=well.pot,
        remarks=tuple(filter(None, (_race(well, name), _owed(well, name)))),
    )
    if question is None:
        return shown
    who = name(question.player)
    if question.key == "throw":
        return replace(shown, headline=f"{who} throws three d{question.dice[0]}")
    pick, picks = well.poisons
    which = f" (pick {pick} of {picks})" if picks > 1 else ""
    return replace(
        shown,
        headline=f"{who} threw their own {well.poison}{which}: which neighbour pays?",
        doing=f"{who} threw their own {well.poison}, and is picking a neighbour to pay",
        offers=tuple(
            Offer(side, side, gist=f"{name(well.neighbour(side))} pays") for side in question.offers
        ),
    )


def _seat(well: Well, id: str, question: Question | None, name: Names) -> Seat:
    asked, faces = question is not None and question.player == id, faces_of(id, well.owners)
    details = [("pays on", face_range(faces) or "–")]
    if well.options.match == "games":
        details.append(("games", str(well.won.get(id, 0))))
    if well.number > 1 or well.over:
        details.append(("winnings", signed(well.settled[id])))
    paid = sum(payment.paid for payment in well.payments if payment.payer == id)
    return Seat(
        id=id,
        name=name(id),
        members=(Member(id, name(id)),),
        amount=well.chips.get(id, 0),
        full=well.options.chips,
        role="winner" if id in well.winners else "throwing" if asked else "",
        asked=asked,
        details=tuple(details),
        change=f"just paid {paid}" if paid and not well.over else "",
    )


def _race(well: Well, name: Names) -> str:
    """Who is nearest to running out, which wins the pot."""
    fewest = min(well.chips.values())
    leaders = [name(id) for id, chips in well.chips.items() if chips == fewest]
    if well.stopped:
        return ""
    if well.over:
        by = "games won" if well.options.match == "games" else "winnings"
        return f"The match goes by {by}, and not by the chips in hand."
    if len(leaders) == len(well.chips):
        return "All level in this game. The first to run out of chips takes the pot."
    who = listed(leaders) if len(leaders) <= 3 else count(len(leaders), "player")
    closest = f"Closest to the pot: {who}, with {count(fewest, 'chip')} to go."
    if fewest <= DICE:
        return f"{closest} One throw could do it!"
    return closest


def _owed(well: Well, name: Names) -> str:
    owed = [f"{name(a)} owes {name(b)} {chips}" for a, b, chips in debts(well.settled)]
    return f"In this match: {', '.join(owed)}." if owed else ""
