"""The turn driver: runs each turn's coroutine, and can resume it from any point."""

from collections.abc import Callable, Coroutine, Iterator
from typing import Any, Generic, TypeVar

from companion.engine.game import PASS, Faces, Game, Illegal, Question, Reply
from companion.engine.hand import MOST_HELD, Hand, HeldDie, places_for, places_waiting
from companion.engine.happenings import Dropped

G = TypeVar("G", bound=Game[Any])
# Changes the game from outside, and returns whether that has ended the turn.
Ruling = Callable[[G], bool]
Move = Reply | Ruling[G]


class TurnCheckpoint(Generic[G]):
    """An immutable point in a match: the game as its turn began, and the moves made since.

    A coroutine cannot be copied, so this is what is kept instead. The moves are a linked list,
    which the checkpoints of one turn share.
    """

    __slots__ = ("depth", "hand", "move", "previous", "serial", "start", "waited")

    def __init__(
        self,
        start: G,
        serial: int = 0,
        previous: "TurnCheckpoint[G] | None" = None,
        move: Move[G] = "",
        hand: Hand = (),
        waited: Hand = (),
    ) -> None:
        self.start, self.previous, self.move = start, previous, move
        # How many moves that is.
        self.depth: int = previous.depth + 1 if previous else 0
        # Counts every turn begun in the match, including those that a ruling cut short.
        self.serial = serial
        # The hand is no concern of the rules, so it is kept whole and not as moves.
        self.hand = hand
        # The dice that waited for an ability in this turn, and have been used by it.
        self.waited = waited

    def moves(self) -> list[Move[G]]:
        moves, point = [], self
        while point.previous is not None:
            moves.append(point.move)
            point = point.previous
        return moves[::-1]


class Match(Generic[G]):
    """A game in play, resumed from a checkpoint that it leaves untouched."""

    __slots__ = ("_turn", "answered", "checkpoint", "game", "question", "under_way")

    _turn: Coroutine[Any, Any, None]
    checkpoint: TurnCheckpoint[G]
    # How many questions have been answered in this turn.
    answered: int
    # Whether any of them was more than a preliminary.
    under_way: bool

    def __init__(self, checkpoint: TurnCheckpoint[G]) -> None:
        self.rewind(checkpoint)

    def rewind(self, checkpoint: TurnCheckpoint[G]) -> None:
        self.game: G = checkpoint.start.copy()
        self.question: Question | None = None
        self._begin_turn(checkpoint.start, checkpoint.serial)
        for move in checkpoint.moves():
            if callable(move):
                self.overrule(move)
            else:
                self.reply(move)
        self.checkpoint = checkpoint

    @property
    def hand(self) -> Hand:
        return self.checkpoint.hand

    def hold(self, die: HeldDie) -> None:
        if self.question is None or not 1 <= die.face <= die.die:
            raise Illegal("that die cannot be held")
        if len(self.hand) >= MOST_HELD:
            raise Illegal(f"The hand is full: the limit is {MOST_HELD} held dice")
        self._set_hand((*self.hand, die))

    def take(self, faces: Faces) -> None:
        """Take the question's dice, with these faces, out of the hand."""
        places = self.places(faces)
        if not faces or len(places) != len(faces):
            raise Illegal("it uses a die that was not held")
        waited = tuple(self.hand[place] for place in places if self.hand[place].ability)
        left = tuple(die for place, die in enumerate(self.hand) if place not in places)
        self._set_hand(left, waited)

    def waiting_offer(self) -> str:
        """The first ability on offer that has dice waiting for it, or nothing."""
        question = self.question
        for die in self.hand:
            if question and die.player == question.player and die.ability in question.offers:
                return die.ability
        return ""

    def places(self, faces: Faces = (), start: int = 0) -> list[int]:
        """Where in the hand the question's dice lie, for as many of them as are there."""
        question = self.question
        if not self.hand or question is None or len(faces) not in (0, len(question.dice)):
            return []
        waiting = places_waiting(self.hand, question.player, question.ability)
        dice = [self.hand[place] for place in waiting]
        shows = not faces or faces == tuple(die.face for die in dice)
        if dice and shows and tuple(die.die for die in dice) == question.dice:
            return waiting
        sides = question.dice[0] if question.dice else 0
        return places_for(self.hand, sides, self.game.rollers(question), faces, start)

    def holds_back(self) -> bool:
        """Whether the hand has the question's die, but also one that an offer could use first."""
        question, own = self.question, self.places()
        if question is None or not own or PASS in question.offers:
            return False
        others = [die for place, die in enumerate(self.hand) if place not in own]
        first_dice = map(self.game.first_die, question.offers)
        return any(die.fits(sides, question.player) for sides in first_dice for die in others)

    def _set_hand(self, hand: Hand, waited: Hand = ()) -> None:
        point = self.checkpoint
        self.checkpoint = TurnCheckpoint(
            point.start, point.serial, point.previous, point.move, hand, point.waited + waited
        )

    def reply(self, reply: Reply) -> None:
        if self.question is None or not self.question.accepts(reply):
            raise Illegal("that does not answer the question being asked")
        self._record(reply)
        self.answered += 1
        self.under_way |= not self.question.preliminary
        self._send(reply)

    def play_out(self, reply_to: Callable[[Question], Reply]) -> Iterator[None]:
        """Play on with replies that are neither checked nor kept, pausing after each turn.

        This is for simulations. It leaves the checkpoint behind, so only `game` is of use after.
        """
        turn, question = self._turn, self.question
        while question:
            try:
                while True:
                    question = turn.send(reply_to(question))
            except StopIteration:
                yield
            question = None
            while question is None and not self.game.over:
                turn = self.game.play_turn()
                try:
                    question = turn.send(None)
                except StopIteration:
                    continue

    def overrule(self, ruling: Ruling[G]) -> None:
        if self.question is None:
            raise Illegal("The match is over: undo to reopen it")
        self._record(ruling)
        if ruling(self.game):
            self._next_turn()
        elif self.question.live:
            self._send(None)

    def overrule_between_turns(self, ruling: Ruling[G]) -> None:
        if self.under_way:
            raise Illegal("That is said between turns, and this one has begun: undo turn first")
        self.overrule(ruling)

    def _record(self, move: Move[G]) -> None:
        point = self.checkpoint
        self.checkpoint = TurnCheckpoint(
            point.start, point.serial, point, move, point.hand, point.waited
        )

    def _send(self, reply: Reply | None) -> None:
        try:
            self.question = self._turn.send(reply)
            return
        except StopIteration:
            pass
        self._next_turn()

    def _next_turn(self) -> None:
        if self.hand:
            self.game.happenings.append(Dropped(self.hand))
        self._begin_turn(self.game.copy(), self.checkpoint.serial + 1)

    def _begin_turn(self, start: G, serial: int) -> None:
        self.checkpoint = TurnCheckpoint(start, serial)
        self.question, self.answered, self.under_way = None, 0, False
        if not self.game.over:
            self._turn = self.game.play_turn()
            self._send(None)
