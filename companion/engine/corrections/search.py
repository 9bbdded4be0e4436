"""Looks back through the latest match for the move that a correction means."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from companion.engine.corrections.trace import PlayedMove, part_way, trace
from companion.engine.entries.answers import Answers
from companion.engine.parsing import names
from companion.engine.parsing.words import Words
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.moves import StoredAnswer
from companion.errors import Refusal


class Spot(Struct, frozen=True):
    """A move, and where it is stored: its entry's number, and its place in that entry."""

    number: int
    place: int
    played: PlayedMove

    @property
    def answer(self) -> StoredAnswer | None:
        move = self.played.move
        return move if isinstance(move, StoredAnswer) else None

    def snapshot(self, history: Projection) -> Snapshot:
        """The session just before the move."""
        entry = history.entries[self.number - 1]
        assert isinstance(entry, Answers)
        return part_way(entry, history.at(self.number - 1), self.place)


def turns_back(history: Projection, turn: int | None = None) -> Iterator[list[Spot]]:
    """The moves of each turn of the latest match, the latest turn first, or of one `turn`.

    Within a turn they are in the order that they were made.
    """
    for _, backwards in groupby(_spots_back(history), lambda spot: spot.played.turn):
        spots = list(backwards)[::-1]
        if turn is None or spots[0].played.turn_number == turn:
            yield spots
        elif spots[0].played.turn_number < turn:
            return


def _spots_back(history: Projection) -> Iterator[Spot]:
    for number in range(len(history), history.start_of_match(len(history)), -1):
        entry = history.entries[number - 1]
        if isinstance(entry, Answers):
            moves = enumerate(trace(entry, history.at(number - 1)))
            yield from reversed([Spot(number, place, played) for place, played in moves])


def sources(turn: Sequence[Spot]) -> tuple[dict[int, list[Spot]], list[Spot]]:
    """Where a turn's held dice were typed.

    First, for each answer that the hand gave, by its index in `turn`; then those never played.
    """
    given, held = {}, list[Spot]()
    for index, spot in enumerate(turn):
        if spot.answer is None:
            held.append(spot)
        elif spot.played.taken:
            given[index] = [
                held.pop([source.played.move for source in held].index(die))
                for die in spot.played.taken
            ]
    return given, held


def read_player_of_match(words: Words, now: Snapshot, usage: str) -> str:
    """The id of the player whom the next words name, who has had a seat in the latest match."""
    if now.info is None:
        raise Refusal("There has been no match to correct: fix N LINE changes any entry")
    players = [*now.latest.game.players(), *(player for side in now.info.sides for player in side)]
    name = names.take(words, now.roster, usage).rstrip(":")
    return names.player(name, "in the latest match", players, now.roster, words.remarks)
