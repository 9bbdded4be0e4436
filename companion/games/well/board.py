"""The Well as it stands, for the front ends to draw."""

from msgspec.structs import replace

from companion.engine.display.board import Board, Member, Offer, Seat
from companion.engine.display.log import Names
from companion.engine.rules.question import Question
from companion.games.well.narration import face_range
from companion.games.well.rules.game import Well, faces_of
from companion.text import signed


def board(well: Well, question: Question | None, name: Names) -> Board:
    # Someone who has left may still have the best net.
    shown_players = dict.fromkeys((*well.seats, *well.winners))
    shown = Board(
        progress=f"game {well.number} of {well.options.games}",
        seats=tuple(_seat(well, player, question, name) for player in shown_players),
        unit_of_one="chip",
        gauge="stacks",
        pot=well.pot,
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
        offers=tuple(
            Offer(side, side, gist=f"{name(well.neighbour(side))} pays") for side in question.offers
        ),
    )


def _seat(well: Well, id: str, question: Question | None, name: Names) -> Seat:
    asked, faces = question is not None and question.player == id, faces_of(id, well.owners)
    details = [("faces" if len(faces) > 1 else "face", face_range(faces) or "–")]
    if well.options.match == "games":
        details.append(("won", str(well.won.get(id, 0))))
    return Seat(
        id=id,
        name=name(id),
        members=(Member(id, name(id)),),
        amount=well.chips.get(id, 0),
        full=well.options.chips,
        role="winner" if id in well.winners else "throwing" if asked else "",
        asked=asked,
        details=(*details, ("net", signed(well.net[id]))),
    )
