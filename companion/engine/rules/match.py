"""The turn driver: runs each turn's coroutine, and can resume it from any point."""

from collections.abc import Callable, Coroutine, Iterator
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.rules.game import Game, Illegal
from companion.engine.rules.hand import MOST_HELD, Hand, HeldDie, Stage, places_for, places_reserved
from companion.engine.rules.happenings import Dropped
from companion.engine.rules.question import PASS, Faces, Question, Reply
from companion.errors import Refusal

MATCH_OVER = "The match is over: undo reopens it, and new or rematch starts another"
G = TypeVar("G", bound=Game[Any])
# Changes the game from outside, and returns whether that has ended the turn.
Ruling = Callable[[G], bool]
TurnInput = Reply | Ruling[G]


class TurnCheckpoint(Struct, Generic[G], frozen=True, eq=False):
    """A point in a match: the game as its turn began, and every reply and ruling since.

    A coroutine cannot be copied, so this is what is kept instead. The inputs are a linked list,
    which the checkpoints of one turn share.
    """

    start: G
    # Counts every turn begun in the match, including those that a ruling cut short.
    serial: int = 0
    previous: "TurnCheckpoint[G] | None" = None
    last_input: "TurnInput[G]" = ""
    # How many inputs there have been in this turn.
    depth: int = 0
    # The hand is no concern of the rules, so it is kept whole and not as inputs.
    hand: Hand = ()
    # The dice that were held for one offer in this turn, and have been used by it.
    redeemed: Hand = ()

    def inputs(self) -> "list[TurnInput[G]]":
        """The turn's replies and rulings, oldest first."""
        inputs, point = [], self
        while point.previous is not None:
            inputs.append(point.last_input)
            point = point.previous
        return inputs[::-1]


class Match(Generic[G]):
    """A game in play, resumed from a checkpoint that it leaves untouched."""

    _turn: Coroutine[Any, Any, None]
    checkpoint: TurnCheckpoint[G]
    # How many questions have been answered in this turn.
    answered: int
    # Whether any of them was more than a preliminary.
    under_way: bool
    # The questions of this turn that had offers, and were closed by their die or a pass.
    declined: tuple[Question, ...]

    def __init__(self, checkpoint: TurnCheckpoint[G]) -> None:
        self.rewind(checkpoint)

    def rewind(self, checkpoint: TurnCheckpoint[G]) -> None:
        """Go to `checkpoint`, by playing its turn again from the start."""
        self.game: G = checkpoint.start.copy()
        self.question: Question | None = None
        self._begin_turn(checkpoint.start, checkpoint.serial)
        for given in checkpoint.inputs():
            if callable(given):
                self.overrule(given)
            else:
                self.reply(given)
        self.checkpoint = checkpoint

    @property
    def asked(self) -> Question:
        """The question, for a caller that knows the match to be running."""
        if self.question is None:
            raise Refusal(MATCH_OVER)
        return self.question

    def stage(self) -> Stage:
        """The part of the turn that the question belongs to, in a game whose turns have parts."""
        return self.game.place_of(self.question).stage if self.question else None

    @property
    def hand(self) -> Hand:
        return self.checkpoint.hand

    def hold(self, die: HeldDie) -> None:
        if self.question is None or not 1 <= die.face <= die.die:
            raise Illegal("that die cannot be held")
        if len(self.hand) >= MOST_HELD:
            raise Illegal(f"The hand is full: the limit is {MOST_HELD} held dice")
        self.checkpoint = replace(self.checkpoint, hand=(*self.hand, die))

    def take(self, faces: Faces) -> None:
        """Take the question's dice, with these faces, out of the hand."""
        places = self.places(faces)
        if not faces or len(places) != len(faces):
            raise Illegal("it uses a die that was not held")
        redeemed = tuple(self.hand[place] for place in places if self.hand[place].ability)
        left = tuple(die for place, die in enumerate(self.hand) if place not in places)
        point = self.checkpoint
        self.checkpoint = replace(point, hand=left, redeemed=point.redeemed + redeemed)

    def reserved_offer(self) -> str:
        """The first offer that has dice held for it alone, or nothing."""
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
        reserved = places_reserved(self.hand, question.player, question.ability)
        dice = [self.hand[place] for place in reserved]
        shows = not faces or faces == tuple(die.face for die in dice)
        if dice and shows and tuple(die.die for die in dice) == question.dice:
            return reserved
        sides = question.dice[0] if question.dice else 0
        return places_for(self.hand, sides, question.rollers, faces, start)

    def holds_back(self) -> bool:
        """Whether the question's die is held but not played, as an offer could use another first.

        `pass` is then accepted, and plays it.
        """
        question, own = self.question, self.places()
        if question is None or not own or PASS in question.offers:
            return False
        others = [die for place, die in enumerate(self.hand) if place not in own]
        return self.game.holds_back(question, tuple(others))

    def reply(self, reply: Reply) -> None:
        if self.question is None or not self.question.accepts(reply):
            raise Illegal("that does not answer the question being asked")
        self._record(reply)
        self.answered += 1
        self.under_way |= not self.question.preliminary
        if self.question.is_declined_by(reply):
            self.declined += (self.question,)
        self._send(reply)

    def play_out(self, reply_to: Callable[[Question], Reply]) -> Iterator[None]:
        """Play on with replies that are neither checked nor kept, pausing after each turn.

        This is for simulations. It leaves the checkpoint behind, so only `game` is of use after.
        Going through `reply` would make a forecast markedly slower.
        """
        turn, question = self._turn, self.question
        while True:
            try:
                question = question or turn.send(None)
                while True:
                    question = turn.send(reply_to(question))
            except StopIteration:
                pass
            yield
            if self.game.over:
                return
            turn, question = self.game.play_turn(), None

    def overrule(self, ruling: Ruling[G]) -> None:
        """Change the game from outside, and ask the question afresh if it could have changed."""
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

    def _record(self, given: TurnInput[G]) -> None:
        point = self.checkpoint
        self.checkpoint = replace(point, previous=point, last_input=given, depth=point.depth + 1)

    def _send(self, reply: Reply | None) -> None:
        try:
            self.question = self._turn.send(reply)
        except StopIteration:
            self._next_turn()
        else:
            self._drop_stale_dice()

    def _drop_stale_dice(self) -> None:
        """Drop the dice that were held for one attack alone, once another has begun."""
        if self.hand and (stage := self.stage()):
            kept = tuple(die for die in self.hand if die.stage in (None, stage))
            if kept != self.hand:
                self.game.happenings.append(Dropped(tuple(d for d in self.hand if d not in kept)))
                self.checkpoint = replace(self.checkpoint, hand=kept)

    def _next_turn(self) -> None:
        if self.hand:
            reasons = tuple(map(self.game.why_unused, self.hand))
            self.game.happenings.append(Dropped(self.hand, reasons))
        self._begin_turn(self.game.copy(), self.checkpoint.serial + 1)

    def _begin_turn(self, start: G, serial: int) -> None:
        self.checkpoint = TurnCheckpoint(start, serial)
        self.question, self.answered, self.under_way = None, 0, False
        self.declined = ()
        if not self.game.over:
            self._turn = self.game.play_turn()
            self._send(None)
