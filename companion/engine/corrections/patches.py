"""Corrections that change or take out single moves of the latest match, such as a pick."""

from collections.abc import Iterable

from companion.engine.commands import Correct
from companion.engine.corrections.search import Spot
from companion.engine.entries.answers import Answers
from companion.engine.replay.entry import Entry
from companion.engine.rules.moves import Move
from events.corrections import Patch, Said


def patching(changes: Iterable[tuple[Spot, Move | None]], said: Said) -> Correct:
    """The correction that puts each move in its spot or, for None, takes out what is there."""
    moves = {(spot.number, spot.place): move for spot, move in changes}
    patches: tuple[Patch[Entry], ...] = tuple(
        Patch(number=number, place=place, count=1, parts=Answers(answers=(move,)) if move else None)
        for (number, place), move in sorted(moves.items(), key=lambda item: item[0])
    )
    return Correct("fix", patches[0].number, patches=patches, said=said)


def picking(spot: Spot, word: str) -> tuple[Spot, Move]:
    """The change that has the answer at `spot` pick `word`."""
    return spot, spot.played.move.model_copy(update={"word": word})
