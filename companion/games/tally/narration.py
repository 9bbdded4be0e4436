"""A score sheet's happenings, as lines of the log."""

from typing import assert_never

from companion.engine.display.log import LineKind, LogLine, Names
from companion.engine.display.styled import MoveName, Styled, TextSpan
from companion.engine.rules.sides import side_id, verb_for
from companion.games.tally.board import points_text
from companion.games.tally.rules import happenings as h
from companion.text import listed


def line_of(happening: h.TallyHappening, name: Names) -> LogLine | None:
    match happening:
        case h.RoundBegan(number):
            return LogLine(f"Round {number}", LineKind.HEADING)
        case h.Scored(side, points, total):
            score = Styled((TextSpan(points_text(points), "strong", MoveName(side)),))
            text = f"{name(side)} {verb_for(side, 'score')} " + score
            return LogLine(text, figure=f"{name(side)} {points_text(total)}")
        case h.Blanked(sides):
            return LogLine(
                f"{listed(map(name, sides))} {verb_for(side_id(sides), 'score')} nothing"
            )
        case h.RoundEnded():
            return None
        case h.TotalAdjusted(side, before, after):
            change = f"{name(side)} {points_text(before)} → {points_text(after)}"
            return LogLine(
                f"{name(side)}'s total is set to {points_text(after)}", LineKind.RULING, change
            )
        case h.Withdrew(side, alone):
            rest = f". That leaves only {name(alone)}: end finishes it" if alone else ""
            return LogLine(
                f"{name(side)} {verb_for(side, 'leave')} the match{rest}", LineKind.RULING
            )
        case h.Admitted(player, round):
            return LogLine(f"{name(player)} joins from round {round}, on 0", LineKind.RULING)
        case _:
            assert_never(happening)
