"""The board of a snapshot, and what it asks next."""

from msgspec.structs import replace

from companion.engine.display.board import Board, NextStep, Offer
from companion.engine.display.log import Names, dice_name, held_text, result_text
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.question import PASS
from companion.engine.rules.sides import members_of
from companion.text import sentence


def board_of(snapshot: Snapshot, name: Names) -> Board:
    info, match = snapshot.info, snapshot.match
    if info is None or match is None:
        return Board()
    board = replace(
        info.spec.board(match, name), title=info.spec.title_of(info.setup), unit=info.spec.unit
    )
    if match.question:
        return _with_question(board, snapshot, name)
    winners, stopped = match.game.winners, match.game.stopped
    return replace(board, headline=str(result_text(winners, name, stopped=stopped)), over=True)


def _with_question(board: Board, snapshot: Snapshot, name: Names) -> Board:
    spec, match = snapshot.spec, snapshot.latest.match
    question, offers, places = match.asked, board.offers, match.places()
    if match.holds_back():
        offers += (Offer(PASS, PASS, gist=f"go on with {held_text(match.hand[places[0]], name)}"),)
    steps = spec.routine(match, snapshot)
    if question.dice:
        steps.append(NextStep(sentence(spec.answer_name(match)), question.dice))
    return replace(
        board,
        asked=members_of(question.player),
        dice=question.dice,
        offers=offers,
        optional=question.optional,
        takes_figure=bool(question.open_to),
        held=tuple(held_text(die, name, snapshot.offer_name(die.ability)) for die in match.hand),
        dice_held=len(places) if len(question.dice) > 1 else 0,
        steps=tuple(steps),
    )


def next_answer(snapshot: Snapshot) -> str:
    """What is asked next in a few words, such as "Bob's defence (d8)"."""
    info, match = snapshot.info, snapshot.match
    if info is None or match is None or match.question is None:
        return ""
    question = match.question
    die = f" ({dice_name(question.dice)})" if question.dice else ""
    return f"{snapshot.roster.name(question.player)}'s {info.spec.answer_name(match)}{die}"
