"""The Well's forecast, and whom its dice have favoured."""

from collections.abc import Iterator
from typing import Any

from companion.engine.display.results import Luck
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.game import Game
from companion.engine.rules.match import TurnCheckpoint
from companion.engine.rules.question import Question
from companion.engine.rules.simulation import Simulation
from companion.games.well.rules.game import Well
from companion.games.well.rules.happenings import GameWon, Thrown


class WellSimulation(Simulation):
    """Plays the rest of the game in hand or, once the match is over, its first game afresh."""

    def __init__(self, snapshot: Snapshot, *, poisoned: bool) -> None:
        info, checkpoint = snapshot.latest.info, snapshot.latest.checkpoint
        if not snapshot.running:
            players = tuple(side[0] for side in info.sides)
            checkpoint = TurnCheckpoint(Well(players, info.setup.options, poisoned=poisoned))
        super().__init__(checkpoint, whole_match=False, live=snapshot.running)

    def choose(self, game: Well, question: Question) -> str:
        # Paying brings a player nearer the pot, so the fuller stack is made to pay.
        return max(question.offers, key=lambda side: game.chips[game.neighbour(side)])

    def winners(self, game: Game[Any]) -> tuple[str, ...] | None:
        return next((tuple(h.shares) for h in game.happenings if type(h) is GameWon), None)


def luck(after: Snapshot, *, poisoned: bool) -> Iterator[Luck]:
    """The first out of chips wins, so in the Well it is lucky to have to pay."""
    for throw in after.happenings:
        if isinstance(throw, Thrown):
            payers, dice = [throw.owners[face - 1] for face in throw.faces], len(throw.faces)
            for owner in set(throw.owners) - {"", throw.thrower if poisoned else ""}:
                share = throw.owners.count(owner) / len(throw.owners)
                yield Luck(owner, payers.count(owner) - dice * share, share * (1 - share), dice)
