"""A score sheet as it stands, for the front ends to draw."""

from msgspec.structs import replace

from companion.engine.display.board import Board, Member, Offer, Seat
from companion.engine.display.log import Names
from companion.engine.replay.entry import spelled
from companion.engine.rules.question import Question
from companion.engine.rules.sides import members_of, side_id, verb_for
from companion.games.tally.rules.game import ScoreSheet
from companion.text import listed

# No screen has room for more.
_MOST_ROUNDS = 60


def points_text(points: int) -> str:
    return f"{points:,}".replace("-", "−")


def round_rows(sheet: ScoreSheet, first: int = 0) -> list[tuple[str, ...]]:
    """Each round's number and scores, after that many rounds. A finished sheet has no empty row."""
    return [
        (
            str(number),
            *(points_text(scores[side]) if side in scores else "" for side in sheet.totals),
        )
        for number, scores in enumerate(sheet.rounds[first:], first + 1)
        if scores or not sheet.over
    ]


def board(sheet: ScoreSheet, question: Question | None, name: Names) -> Board:
    rounds = sheet.options.rounds
    shown = Board(
        progress=f"round {sheet.turn}" + (f" of {rounds}" if rounds else ""),
        seats=tuple(_seat(sheet, side, question, name) for side in sheet.totals),
        gauge="sheet",
        rows=tuple(round_rows(sheet, max(0, len(sheet.rounds) - _MOST_ROUNDS))),
        remarks=(_race(sheet, name),) if question else (),
    )
    if question is None:
        return shown
    return replace(
        shown,
        headline=f"Round {sheet.turn}: what did {name(question.player)} score?",
        doing=f"Round {sheet.turn}: waiting for {listed(map(name, question.open_to))}",
        offers=tuple(Offer(word, word, gist="the rest score 0") for word in question.offers),
    )


def _has_leader(sheet: ScoreSheet) -> bool:
    return len(sheet.leaders()) < len(sheet.playing())


def _seat(sheet: ScoreSheet, side: str, question: Question | None, name: Names) -> Seat:
    goal, total = sheet.options.goal, sheet.totals[side]
    roles = {
        "winner": side in sheet.winners,
        "out": side in sheet.withdrawn,
        "leading": _has_leader(sheet) and side in sheet.leaders(),
    }
    return Seat(
        id=side,
        name=name(side),
        members=tuple(Member(player, name(player)) for player in members_of(side)),
        amount=total,
        full=goal or 0,
        role=next((role for role, holds in roles.items() if holds), ""),
        asked=question is not None and question.player == side,
        details=(("to go", points_text(max(0, goal - total))),) if goal else (),
    )


def _race(sheet: ScoreSheet, name: Names) -> str:
    leaders, options = sheet.leaders(), sheet.options
    lead = "All level."
    if _has_leader(sheet):
        best = sheet.totals[leaders[0]]
        gap = min(abs(best - sheet.totals[side]) for side in sheet.playing() if side not in leaders)
        verb = verb_for(side_id(leaders), "lead")
        lead = f"{listed(map(name, leaders))} {verb} by {points_text(gap)}."
    if options.goal and max(sheet.totals.values()) >= options.goal:
        return f"{lead} {points_text(options.goal)} is reached: this is the last round."
    ends = f"It ends at {points_text(options.goal)}." if options.goal else ""
    ends = ends or ("" if options.rounds else "It ends when the GM says end.")
    return spelled(lead, "The lowest wins." if options.wins == "low" else "", ends)
