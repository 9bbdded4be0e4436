"""What front ends are shown of a snapshot: its JSON state, its board and its log lines."""

from typing import Any, assert_never

from msgspec.structs import replace

from companion.engine.board import Board, Offer, Step
from companion.engine.game import PASS
from companion.engine.happenings import (
    Dropped,
    MatchEnded,
    OrderRuled,
    Swapped,
    TurnFilledIn,
    TurnGiven,
    TurnSkipped,
)
from companion.engine.log import Kind, Line, Names, dice_name, held_text, result_text
from companion.engine.recorder import remaining
from companion.engine.sides import members_of
from companion.engine.snapshot import Snapshot
from companion.text import listed, sentence


def prompt_of(snapshot: Snapshot) -> dict[str, Any] | None:
    """The question as JSON."""
    match, name = snapshot.match, snapshot.roster.name
    if match is None or match.question is None:
        return None
    question = match.question
    offers = [*question.offers, *map(name, question.picks)]
    return {
        "key": question.key,
        "player": name(question.player),
        "dice": list(question.dice),
        "offers": [*offers, PASS] if match.holds_back() else offers,
        "usual": next(iter(_remaining(snapshot)), None),
    }


def _remaining(snapshot: Snapshot) -> list[str]:
    info, match = snapshot.info, snapshot.match
    assert info and match and match.question
    return remaining(match, info.spec.routine(snapshot, match.question.player))


def dropped(snapshot: Snapshot, name: Names) -> list[str]:
    """Each die that the entry left unused at the end of a turn, in words."""
    hands = (happening.dice for happening in snapshot.happenings if isinstance(happening, Dropped))
    return [held_text(die, name) for hand in hands for die in hand]


def state_of(snapshot: Snapshot, entries: int) -> dict[str, Any]:
    """The state that programs read as JSON."""
    info, match, name = snapshot.info, snapshot.match, snapshot.roster.name
    state: dict[str, Any] = {"entries": entries, "game": None, "over": False, "winners": []}
    if info and match:
        game = match.game
        state |= {"game": info.spec.id, "over": game.over, "winners": list(map(name, game.winners))}
        state |= info.spec.state(game, name)
    state["prompt"] = prompt_of(snapshot)
    state["held"] = [
        {"die": held.die, "face": held.face, "player": name(held.player) if held.player else None}
        | ({"for": held.ability} if held.ability else {})
        for held in (match.hand if match else ())
    ]
    state["missing"] = None
    if unused := dropped(snapshot, name):
        state["unused"] = unused
    return state


def board_of(snapshot: Snapshot, name: Names) -> Board:
    info, match = snapshot.info, snapshot.match
    if info is None or match is None:
        return Board()
    board = replace(info.spec.board(match, name), title=info.spec.title, unit=info.spec.unit)
    if match.question:
        return _with_question(board, snapshot, name)
    winners, stopped = match.game.winners, match.game.stopped
    return replace(board, headline=str(result_text(winners, name, stopped=stopped)), over=True)


def _with_question(board: Board, snapshot: Snapshot, name: Names) -> Board:
    info, match = snapshot.info, snapshot.match
    assert info and match and match.question
    question, offers, places = match.question, board.offers, match.places()
    if match.holds_back():
        offers += (
            Offer(PASS, PASS, gist=f"use the held {held_text(match.hand[places[0]], name)}"),
        )
    names = {offer.id: offer.name for offer in offers}
    steps = [Step(names[id], match.game.first_dice(id), id) for id in _remaining(snapshot)]
    if question.dice:
        steps.append(Step(sentence(info.spec.answer_name(match)), question.dice))
    return replace(
        board,
        asked=members_of(question.player),
        dice=question.dice,
        offers=offers,
        optional=question.optional,
        held=tuple(held_text(die, name) for die in match.hand),
        dice_held=len(places) if len(question.dice) > 1 else 0,
        steps=tuple(steps),
    )


def lines_of(snapshot: Snapshot, name: Names) -> list[Line]:
    """The log's lines for the entry that led to `snapshot`."""
    told: list[Line] = []
    if snapshot.info and snapshot.happenings:
        told += filled_in_turns(snapshot, name) or [
            _order_line(h, name) for h in snapshot.happenings if isinstance(h, OrderRuled)
        ]
        told += snapshot.info.spec.narrate(snapshot, name)
        if unused := dropped(snapshot, name):
            # It belongs to the turn that has ended, so it goes before the next one's heading.
            place = next((i for i, n in enumerate(told) if n.kind is Kind.HEADING), len(told))
            told.insert(place, Line(f"Unused, and dropped: {listed(unused)}", Kind.WARNING))
        for happening in snapshot.happenings:
            if isinstance(happening, MatchEnded):
                result = result_text(happening.winners, name, stopped=happening.stopped)
                told.append(Line(result, Kind.MOMENT))
    return snapshot.entry.log(snapshot, name, told) if snapshot.entry else told


def filled_in_turns(snapshot: Snapshot, name: Names) -> list[Line]:
    """The line for a turn that a correction gave out of order, if the entry is one."""
    lines = []
    for turn in snapshot.happenings:
        if isinstance(turn, TurnFilledIn):
            text = f"{name(turn.who)} goes next, as it was played before a correction"
            if turn.missed:
                missed = f"{listed(map(name, turn.missed))} missed a turn"
                text = f"{missed}: play had gone on with {name(turn.who)} before a correction"
            lines.append(Line(text, Kind.WARNING if turn.missed else Kind.ASIDE))
    return lines


def _order_line(happening: OrderRuled, name: Names) -> Line:
    match happening:
        case TurnGiven(who):
            return Line(f"It is {name(who)}'s turn", Kind.RULING)
        case TurnSkipped(side):
            return Line(f"{name(side)}'s turn is skipped", Kind.RULING)
        case Swapped(side, other):
            return Line(f"{name(side)} and {name(other)} trade seats", Kind.RULING)
        case _:
            assert_never(happening)


def next_answer(snapshot: Snapshot) -> str:
    """What is asked next in a few words, such as "Bob's defence (d8)"."""
    info, match = snapshot.info, snapshot.match
    if info is None or match is None or match.question is None:
        return ""
    question = match.question
    die = f" ({dice_name(question.dice)})" if question.dice else ""
    return f"{snapshot.roster.name(question.player)}'s {info.spec.answer_name(match)}{die}"
