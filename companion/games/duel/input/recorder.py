"""A recorder that can go back, for a die that turns out to have been thrown in vain."""

from typing import Any

from msgspec import Struct

from companion.engine.rules.hand import HeldDie
from companion.engine.rules.match import TurnCheckpoint
from companion.engine.rules.recorder import MoveRecorder


class Bookmark(Struct, frozen=True):
    """A point that a recorder can go back to, with how many moves and happenings it had then."""

    checkpoint: TurnCheckpoint[Any]
    moves: int
    happenings: int


class RewindingRecorder(MoveRecorder):
    def bookmark(self) -> Bookmark:
        return Bookmark(self.match.checkpoint, len(self.moves), len(self.match.game.happenings))

    def go_back(self, bookmark: Bookmark) -> None:
        """Forget the moves made since `bookmark`."""
        if len(self.moves) > bookmark.moves:
            happenings = self.match.game.happenings[: bookmark.happenings]
            self.match.rewind(bookmark.checkpoint)
            self.match.game.happenings[:] = happenings
            del self.moves[bookmark.moves :]
            self._fresh = 0

    def hold_earlier(self, bookmark: Bookmark, die: HeldDie) -> None:
        """Put a die in the hand as of `bookmark`, and make the moves since then again."""
        later = self.moves[bookmark.moves :]
        self.go_back(bookmark)
        for move in (die, *later):
            self._make(move)
