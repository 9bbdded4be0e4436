"""Looks back through the latest match for the move that a correction means."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from companion.engine.corrections.trace import PlayedMove, part_way, trace
from companion.engine.entries.answers import Answers
from companion.engine.replay.projection import Projection
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.moves import StoredAnswer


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


def declined_offer(turn: Sequence[Spot], player: str, ability: str) -> Spot | None:
    """The last die or pass of a turn that closed a question which offered `player` the ability."""
    for spot in reversed(turn):
        question, answer = spot.played.question, spot.answer
        if question.offers_to(player, ability) and answer and question.is_declined_by(answer.reply):
            return spot
    return None


def missed_offer(
    history: Projection, turn: Sequence[Spot], player: str, ability: str
) -> Spot | None:
    """Like `declined_offer`, but the answer may also be one that withdrew the offer."""
    answers = [spot for spot in turn if spot.answer]
    offered = [spot for spot in answers if spot.played.question.offers_to(player, ability)]
    if not offered:
        return None
    # Any question that offered it again is either among them, or was never answered.
    match = history.at(turn[-1].number).match
    left_open = match.question if match and match.checkpoint.serial == turn[0].played.turn else None
    later = answers[answers.index(offered[-1]) + 1 :]
    undecided = left_open and left_open.ability and all(s.played.question.ability for s in later)
    if undecided or (left_open and left_open.offers_to(player, ability)):
        return declined_offer(turn, player, ability)
    return offered[-1]


def last_use(turn: Sequence[Spot], player: str, ability: str) -> int | None:
    """The index in `turn` of the answer with which `player` last chose the ability."""
    for index in reversed(range(len(turn))):
        answer, question = turn[index].answer, turn[index].played.question
        if answer and (answer.player, answer.word) == (player, ability) and not question.picks:
            return index
    return None
