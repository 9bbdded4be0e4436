"""Which abilities of a routine a bare number would still go to."""

from collections.abc import Sequence

from companion.engine.replay.snapshot import SessionState
from companion.engine.rules.hand import places_for
from companion.engine.rules.match import Match
from companion.games.duel.party import Party
from companion.games.duel.rules.game import Duel


def usual_of(state: SessionState, player: str) -> tuple[str, ...]:
    return state.extra(Party).routines.get(player, ())


def remaining(match: Match[Duel], state: SessionState, passed: Sequence[str] = ()) -> list[str]:
    """Those on offer that come after every one that was used or `passed` in this phase."""
    question = match.question
    if question is None or not (routine := usual_of(state, question.player)):
        return []
    # An ability that was called early passes over nothing.
    early = {die.ability for die in match.checkpoint.redeemed if die.player == question.player}
    done = {*match.game.now.phase_uses, *passed} - early
    start = max((place for place, id in enumerate(routine, 1) if id in done), default=0)
    return [id for id in routine[start:] if id in question.offers]


def called_for(match: Match[Duel], abilities: list[str]) -> str | None:
    """The first of a routine's remaining abilities that the held dice call for, if any."""
    dice = {id: match.game.first_die(id) for id in abilities}
    held = {id for id, sides in dice.items() if places_for(match.hand, sides, [match.asked.player])}
    if not held and not match.places():
        return None
    return next((id for id in abilities if id in held or not dice[id]), None)


def withheld(match: Match[Duel], abilities: Sequence[str]) -> list[str]:
    """Those that are for the phase being asked, but are neither offered nor used."""
    question, known = match.asked, match.game.rulebook.abilities
    accounted_for = (*question.offers, *match.game.now.tried_by(question.player))
    return [
        id
        for id in abilities
        if id in known and question.key in known[id].phases and id not in accounted_for
    ]
