"""The rest of a match that a correction has set aside, sorted into the turns that it was."""

from collections import Counter, defaultdict

from msgspec import Struct

from companion.engine.corrections.rewrite import Rewrite
from companion.engine.corrections.trace import PlayedMove
from companion.engine.entries.answers import Answers
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.happenings import Dropped
from companion.engine.rules.match import Match
from companion.engine.rules.moves import StoredAnswer


class WaitingItem(Struct, frozen=True):
    """One move of the old entry `number` or, with none, that whole entry, such as a ruling."""

    number: int
    played: PlayedMove | None = None
    # False for a note and the like, which keeps its place but holds nothing up.
    of_match: bool = True

    @property
    def answer(self) -> StoredAnswer | None:
        move = self.played.move if self.played else None
        return move if isinstance(move, StoredAnswer) else None


class WaitingTurn:
    def __init__(self) -> None:
        self.items: list[WaitingItem] = []

    @property
    def moves(self) -> list[PlayedMove]:
        return [item.played for item in self.items if item.played]


class RestOfMatch(Struct, frozen=True):
    turns: list[WaitingTurn]
    # The number of the first entry after it, and the held dice that it never used.
    stop: int
    dropped: Counter[HeldDie]


def rest_of_match(rewrite: Rewrite, first: int) -> RestOfMatch:
    """The old entries from `first` to the end of its match, sorted into turns."""
    old, number = rewrite.old, first
    turns: defaultdict[int, WaitingTurn] = defaultdict(WaitingTurn)
    match = None
    dropped: Counter[HeldDie] = Counter()
    while number <= len(old) and (entry := old.entries[number - 1]).type != "new":
        before = old.at(number - 1)
        assert before.checkpoint
        if isinstance(entry, Answers):
            match = match or Match(before.checkpoint)
            for played in rewrite.played_moves(number, match):
                turns[played.turn].items.append(WaitingItem(number, played))
        else:
            match = None
            item = WaitingItem(number, of_match=entry.belongs_to_match(before))
            turns[before.checkpoint.serial].items.append(item)
        for happening in old.at(number).happenings:
            if isinstance(happening, Dropped):
                dropped.update(happening.dice)
        number += 1
    return RestOfMatch(list(turns.values()), number, dropped)
