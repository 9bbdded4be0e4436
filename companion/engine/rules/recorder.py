"""Makes moves in a match and keeps them, playing the hand as the table's rules have it."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from companion.engine.rules.hand import HeldDie, places_for
from companion.engine.rules.match import Match, TurnCheckpoint
from companion.engine.rules.moves import Move, StoredAnswer, Via, make_move
from companion.engine.rules.question import PASS, Reply


def remaining(match: Match[Any], routine: Sequence[str], passed: Sequence[str] = ()) -> list[str]:
    """The abilities of a routine that bare numbers would still go to, in order.

    They are those on offer that come after every one that was used or `passed` in this phase.
    """
    if not routine or match.question is None:
        return []
    phases = match.game.phases
    # An ability that was called early passes over nothing.
    waited = {die.ability for die in match.checkpoint.waited if die.player == match.question.player}
    done = {*(phases.used_in_phase() if phases else ()), *passed} - waited
    start = max((place for place, id in enumerate(routine, 1) if id in done), default=0)
    return [id for id in routine[start:] if id in match.question.offers]


class Bookmark(Struct, frozen=True):
    """A point that a recorder can go back to, with how many moves and happenings it had then."""

    checkpoint: TurnCheckpoint[Any]
    moves: int
    happenings: int


class MoveRecorder:
    """Plays moves on a match, and lists them in `moves` for an entry to store."""

    def __init__(self, match: Match[Any]) -> None:
        self.match = match
        self.moves: list[Move] = []
        # The number of the turn in which the last move was made.
        self.turn = match.game.turn
        # How many dice have been held since the question was asked.
        self._fresh = 0
        # The dice that the hand has given to questions.
        self.taken: list[HeldDie] = []

    def give(self, reply: Reply, via: Via = "") -> None:
        assert self.match.question
        self._make(StoredAnswer.to(self.match.question, reply, via))
        self._fresh = 0

    def hold(self, die: HeldDie) -> None:
        self._make(die)
        self._fresh += 1

    def _make(self, move: Move) -> None:
        self.turn = self.match.game.turn
        make_move(self.match, move)
        self.moves.append(move)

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

    def take(self, via: Via = "hand") -> bool:
        """Answer from the hand, if it has all of the question's dice. Returns whether it had."""
        question, hand = self.match.question, self.match.hand
        if question is None or not question.dice or not hand:
            return False
        # A roll that may be declined takes only a die that was given for it.
        start = len(hand) - self._fresh if PASS in question.offers else 0
        places = self.match.places(start=start)
        if len(places) < len(question.dice):
            return False
        self.taken += [hand[place] for place in places]
        self.give(tuple(hand[place].face for place in places), via)
        return True

    def use_waiting(self) -> bool:
        """Use an ability that was called early, if one is now on offer. Returns whether one was."""
        ability = self.match.waiting_offer()
        if ability:
            self.give(ability, "called")
            self.take()
        return bool(ability)

    def step(self) -> bool:
        """Let the hand answer one question, unless it holds back. Returns whether it did."""
        return self.use_waiting() or (not self.match.holds_back() and self.take())

    def play(
        self, routine: Callable[[], list[str]] = list, wait_for: Callable[[], str | None] = str
    ) -> None:
        """Play the hand until it can answer no more.

        `routine` gives the remaining abilities. `wait_for` gives an ability that is about to be
        named, and must come before the question's own die.
        """
        while self.match.hand and self.match.question:
            if self.use_waiting():
                continue
            awaited = wait_for()
            ability = self._by_routine(routine())
            if ability and ability != awaited:
                self.give(ability, "routine")
            elif awaited or not self.step():
                return

    def _by_routine(self, abilities: list[str]) -> str | None:
        """The first of a routine's remaining abilities that the held dice call for, if any."""
        match = self.match
        assert match.question
        dice = {id: match.first_die(id) for id in abilities}
        player = match.question.player
        held = {id for id, sides in dice.items() if places_for(match.hand, sides, [player])}
        if not held and not match.places():
            return None
        return next((id for id in abilities if id in held or not dice[id]), None)
