"""Spots a quick key that may be meant for a different roll from the one being asked for.

Quick keys have no read-back, so such a roll is shown with where it would land, and waits for Enter.
"""

from companion.engine.display.board import Board, NextRoll
from companion.engine.display.log import dice_name
from companion.engine.entries.answers import Answers
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie


def doubt_about(step: NextRoll, board: Board, now: Snapshot) -> str:
    """Why the roll being keyed may be meant for another question, or nothing."""
    return _may_pass(board, now) or _withheld_before(step, board, now) or _held_die_played(now)


def _may_pass(board: Board, now: Snapshot) -> str:
    """The question is a reaction or a re-roll, which players often pass without saying so."""
    assert now.match and now.match.question
    if not any(offer.is_pass for offer in board.offers) or now.match.holds_back():
        return ""
    return f"{now.roster.name(now.match.question.player)} may have passed"


def _withheld_before(step: NextRoll, board: Board, now: Snapshot) -> str:
    """The routine has an ability that is unusable now, whose die may be keyed out of habit."""
    assert now.info and now.match and now.match.question
    spec, match, game = now.info.spec, now.match, now.match.game
    if spec.abilities is None or game.phases is None:
        return ""
    routine = now.routine(now.match.question.player)
    used = game.phases.used_in_phase()
    start = max((place for place, id in enumerate(routine, 1) if id in used), default=0)
    stop = routine.index(step.offer) if step.offer else len(routine)
    # Only one of a group, such as the spells, is ever used in a turn: nobody rolls for a second.
    skills = [skill for seat in board.seats for sheet in seat.sheets for skill in sheet.skills]
    spent = {skill.group for skill in skills if skill.group and skill.id in used}
    never_rolled = {skill.id for skill in skills if skill.group in spent}
    for id in spec.abilities.withheld(match, routine[start:stop]):
        if match.first_die(id) and id not in never_rolled:
            return f"{spec.abilities.name(game, id)} cannot be used now"
    return ""


def _held_die_played(now: Snapshot) -> str:
    """A held die has just been played, and may be keyed a second time out of habit."""
    entry = now.entry
    if not isinstance(entry, Answers) or any(isinstance(m, HeldDie) for m in entry.answers):
        return ""
    for answer in entry.given:
        if answer.via == "hand":
            return f"{now.roster.name(answer.player)}'s {dice_name(answer.dice)} is already in"
    return ""
