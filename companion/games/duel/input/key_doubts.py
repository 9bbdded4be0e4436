"""Spots a quick key that may be meant for a different roll from the one being asked for.

Quick keys have no read-back, so such a roll is shown with where it would land, and waits for Enter.
"""

from companion.engine.display.board import NextStep
from companion.engine.display.log import dice_name
from companion.engine.entries.answers import Answers
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.match import Match
from companion.engine.rules.question import PASS
from companion.games.duel.input.routines import usual_of, withheld
from companion.games.duel.rules.game import Duel


def doubt_about(step: NextStep, face: int, now: Snapshot) -> str:
    question = now.latest.question
    if PASS in question.offers:  # Players often pass a reaction or a re-roll without saying so.
        return f"{now.roster.name(question.player)} may have passed"
    return _withheld_before(step, face, now) or _held_die_played(now)


def _withheld_before(step: NextStep, face: int, now: Snapshot) -> str:
    """The routine has an ability that is unusable now, whose die may be keyed out of habit."""
    match: Match[Duel] = now.latest.match
    routine, used = usual_of(now, match.asked.player), match.game.now.phase_uses
    start = max((place for place, id in enumerate(routine, 1) if id in used), default=0)
    stop = routine.index(step.offer) if step.offer else len(routine)
    abilities = match.game.rulebook.abilities
    has_cast = any(abilities[id].spell for id in used)
    for id in withheld(match, routine[start:stop]):
        # Nobody rolls for a second spell.
        if face <= match.game.first_die(id) and not (has_cast and abilities[id].spell):
            return f"{abilities[id].name} cannot be used now"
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
