"""A snapshot as the JSON state that programs read."""

from typing import Any

from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.question import PASS
from companion.engine.views.log_lines import dropped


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
        "usual": next((step.offer for step in snapshot.spec.routine(match, snapshot)), None),
    }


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
    if unused := [text for _, text in dropped(snapshot, name)]:
        state["unused"] = unused
    return state
