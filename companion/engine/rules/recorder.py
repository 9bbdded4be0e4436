"""Makes moves in a match and keeps them, playing the hand as the table's rules have it."""

from typing import Any

from companion.engine.rules.hand import HeldDie
from companion.engine.rules.match import Match
from companion.engine.rules.moves import Move, StoredAnswer, Via, make_move
from companion.engine.rules.question import PASS, Reply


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
        self._make(StoredAnswer.to(self.match.asked, reply, via))
        self._fresh = 0

    def hold(self, die: HeldDie) -> None:
        self._make(die)
        self._fresh += 1

    def _make(self, move: Move) -> None:
        self.turn = self.match.game.turn
        make_move(self.match, move)
        self.moves.append(move)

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

    def use_reserved(self) -> bool:
        """Pick an offer whose dice were given early, if there is one. Returns whether there was."""
        offer = self.match.reserved_offer()
        if offer:
            self.give(offer, "called")
            self.take()
        return bool(offer)

    def step(self) -> bool:
        """Let the hand answer one question, unless it holds back. Returns whether it did."""
        return self.use_reserved() or (not self.match.holds_back() and self.take())
