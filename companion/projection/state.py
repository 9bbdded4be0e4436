"""The figures of a frame, and the state that programs read as JSON."""

from typing import Any

from companion.projection.play import Frame
from companion.rules.duel.game import Duel
from companion.rules.match import Game
from companion.rules.well.game import Well

# The questions whose offers are players or teams, and so are ids.
PICKS = ("target", "defender")


def figures(game: Game) -> dict[str, int]:
    """HP by side as shown, or chips by player."""
    if isinstance(game, Well):
        return game.chips
    assert isinstance(game, Duel)
    return {side.id: side.shown_hp for side in game.sides.values()}


def state_of(frame: Frame, entries: int) -> dict[str, Any]:
    match, name = frame.resume(), frame.roster.name
    state: dict[str, Any] = {"entries": entries, "game": None, "over": False, "winners": []}
    if match is None or frame.setup is None:
        return state | {"prompt": None}
    game, question = match.game, match.question
    state |= {"game": frame.setup.game, "over": game.over, "winners": list(map(name, game.winners))}
    shown = {name(id): figure for id, figure in figures(game).items()}
    if isinstance(game, Well):
        state |= {"chips": shown, "pot": game.pot, "net": {name(p): n for p, n in game.net.items()}}
    else:
        state["hp"] = shown
    state["prompt"] = question and {
        "key": question.key,
        "player": name(question.player),
        "dice": list(question.dice),
        "offers": list(map(name, question.offers) if question.key in PICKS else question.offers),
    }
    return state
