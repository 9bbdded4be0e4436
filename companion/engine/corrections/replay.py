"""Plays what followed a correction again, turn by turn, as it was played."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from companion.engine.corrections.old_turns import OldItem, OldTurn, moves_of, old_turns, remake
from companion.engine.corrections.rewrite import Rewrite
from companion.engine.corrections.trace import PlayedMove
from companion.engine.display.log import Names, dice_name, held_text
from companion.engine.entries.answers import spell_answer
from companion.engine.entries.order import GiveTurn
from companion.engine.input.command import Input
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.happenings import TurnFilledIn
from companion.engine.rules.match import Match
from companion.engine.rules.question import PASS, UNROLLED, Question
from companion.errors import Refusal
from events.corrections import Quotation

# A side that is given the turn may be made to sit it out, and is then given the next.
_MOST_TURN_RULINGS = 3


class _MissingAnswer(Exception):
    """The replay has come to a question that nothing answers."""


class Replay:
    """Brings old entries into a `Rewrite`, and is the only owner of the account of what it did."""

    def __init__(self, rewrite: Rewrite, resumes: Iterable[Entry | Input]) -> None:
        """`resumes` are the answers to the questions that turn out to be missing, in order."""
        self.rewrite, self.to_give = rewrite, deque(resumes)
        # Those of them that have been used, as they are stored.
        self.given: list[Entry] = []
        self.left_out: list[Quotation] = []
        self.filled_in: list[str] = []
        # A side for each turn that it has missed, now that it turns out to have been due.
        self.missed: list[str] = []
        # How many rolls have gone to another player than the one who made them.
        self.changed_hands = 0
        # At the first missing answer: how many entries the new history had, and its snapshot.
        self.missing = 0
        self.stopped_at: Snapshot | None = None
        # The old numbers of the entries behind a missing answer.
        self.set_aside: set[int] = set()
        # For the match in hand: its turns still to come, and how many of its own items they have.
        self._turns: deque[OldTurn] = deque()
        self._unplayed = 0
        self._stopped = False

    @property
    def _match(self) -> Match[Any]:
        return self.rewrite.recorder.match

    @property
    def _serial(self) -> int:
        return self._match.checkpoint.serial

    @property
    def _side(self) -> str:
        """Whose turn it is."""
        side: str = self._match.game.side_in_turn()
        return side

    @property
    def _personal(self) -> bool:
        info = self.rewrite.now.info
        return info is None or info.spec.personal_answers

    def rest_of_match(self, numbers: range) -> None:
        """Bring in those old entries, which run to the end of one match."""
        rewrite, before = self.rewrite, self.rewrite.old.at(numbers.start - 1)
        turns, old, now = old_turns(rewrite, numbers), before.info, rewrite.now.info
        self._turns, self._stopped = deque(turns.values()), False
        self._unplayed = sum(item.of_match for turn in self._turns for item in turn)
        try:
            if old and now and type(old.spec) is type(now.spec) and rewrite.now.running:
                self._finish_first_turn(before)
                self._play_later_turns()
                self._settle_hand(rewrite.old.at(numbers.stop - 1))
        except _MissingAnswer:
            rewrite.flush()
            self._stopped = True
            if self.stopped_at is None:
                self.missing, self.stopped_at = rewrite.length, rewrite.now
        while self._turns:
            self._clear(self._turns.popleft())
        rewrite.flush()
        rewrite.remove_before(numbers.stop)

    def _finish_first_turn(self, before: Snapshot) -> None:
        """Deal with the turn that the change was made in. The old entries went on from `before`."""
        serial, first = before.turn_serial, next(iter(moves_of(self._turns[0])), None)
        had_begun = bool(before.latest.match.answered or before.latest.match.hand)
        same_side = first is None or first.side == self._side or not self._personal
        if had_begun and serial < self._serial:
            self._clear(self._turns.popleft())  # The correction itself has ended that turn.
        if serial == self._serial and same_side and (had_begun or self._match.answered):
            self._play(self._turns[0])
            self._clear(self._turns.popleft())
        elif self._match.answered:
            self._play([])

    def _play_later_turns(self) -> None:
        while self._turns and self._unplayed and self._match.question:
            turn = self._turns[0]
            while turn and not turn[0].played:
                self._bring_back(turn, 0)
            if turn and self._begin(moves_of(turn)[0]):
                self._play(turn)
            self._clear(self._turns.popleft())

    def _settle_hand(self, old_end: Snapshot) -> None:
        """Play the hand as far as it goes, unless the table had left it just so."""
        old = old_end.latest.match
        if (self._match.question, self._match.hand) != (old.question, old.hand):
            while self.rewrite.recorder.step():
                self.rewrite.claim_moves()

    def _begin(self, first: PlayedMove) -> bool:
        """Make it the turn of the side that made that move. Returns whether that could be done."""
        if self._match.question is None:
            return False
        if not self._personal or not first.lead:
            return first.side == self._side or not self._personal
        for _ in range(_MOST_TURN_RULINGS):
            if self._side != first.side and self._match.under_way:
                self._play([])
            if self._side == first.side:
                return True
            self.rewrite.flush()
            try:
                self.rewrite.insert(GiveTurn(who=first.lead, filled_in=True))
            except Refusal:
                return False
            now = self.rewrite.now
            self.missed += [
                s for h in now.happenings if isinstance(h, TurnFilledIn) for s in h.missed
            ]
            self.filled_in.append(f"{now.roster.name(first.lead)} goes next")
        return self._side == first.side

    def _play(self, turn: OldTurn) -> None:
        """Go on until the turn under way is over, or no old answer is left."""
        serial = self._serial
        picks = {key: word for played in moves_of(turn) for key, word in played.picks}
        while self._unplayed and self._serial == serial and (question := self._match.question):
            recorder = self.rewrite.recorder
            if (place := self._next_place(turn, question)) is not None:
                self._bring_back(turn, place)
            elif recorder.use_reserved() or recorder.take():
                self.rewrite.claim_moves()
            elif self._has_only_dice_played(turn):
                return
            elif word := _filler(question, picks):
                recorder.give(word)
                self.filled_in.append(_assumption(question, word, self.rewrite.now.roster.name))
            elif self._is_settled_by_next_turn():
                return
            elif self.to_give:
                self.given.append(self.rewrite.give(self.to_give.popleft()))
            else:
                raise _MissingAnswer

    def _has_only_dice_played(self, turn: OldTurn) -> bool:
        """Whether all that is left once took held dice, which a resume has played since."""
        taken = sum(bool(item.answer and item.answer.from_hand) for item in turn)
        return taken == self._unplayed and not self._match.hand

    def _is_settled_by_next_turn(self) -> bool:
        """Whether initiative is being rolled, and an old turn shows who won it."""
        return not self._side and any(m.lead for turn in self._turns for m in moves_of(turn))

    def _next_place(self, turn: OldTurn, question: Question) -> int | None:
        """The place in `turn` of the item to bring back next, or None if nothing answers.

        That is the question's answer, unless a held die, a ruling or a note came before it.
        """
        stage = self._match.stage()
        other = None
        for place, item in enumerate(turn):
            answer = item.answer
            if answer is None or item.played is None:
                if not place:
                    return place
                other = other or place
            elif (
                answer.is_for(question, personal=self._personal)
                and item.played.stage == stage
                and question.accepts(answer.reply)
            ):
                return other or place
        return None

    def _bring_back(self, turn: OldTurn, place: int) -> None:
        """Play one old item now, or leave it out if it cannot be played."""
        item = turn.pop(place)
        self._unplayed -= item.of_match
        if item.played is None:
            self._carry(item)
            return
        self.rewrite.begin_entry(item.number)
        asked = self._match.question
        if remake(item.played, self.rewrite.recorder, personal=self._personal):
            self.rewrite.claim_moves()
            if not self._personal and asked and item.answer and item.answer.faces:
                self.changed_hands += asked.player != item.played.question.player
        else:
            self._leave_out([item])

    def _carry(self, item: OldItem) -> None:
        """Bring back a ruling or a note, if it is still valid."""
        if not (self._stopped and item.of_match):
            self.rewrite.flush()
            if self.rewrite.carry(item.number):
                return
        if self._stopped:
            self.set_aside.add(item.number)
        else:
            self.left_out.append(self.rewrite.quote(item.number))

    def _clear(self, turn: OldTurn) -> None:
        """Deal with what a turn has left over. Rulings and notes still come back."""
        moves = [item for item in turn if item.played]
        self._unplayed -= sum(item.of_match for item in turn)
        if self._stopped:
            self.set_aside.update(item.number for item in moves)
        else:
            self._leave_out(moves)
        for item in turn:
            if not item.played:
                self._carry(item)

    def _leave_out(self, items: list[OldItem]) -> None:
        """List the answers that the replay has not used.

        A held die is listed where it was typed and not where it was played, and a pass not at all.
        """
        now, by_entry = self.rewrite.now, dict[int, list[str]]()
        for item in items:
            played = item.played
            if played is None or played.is_pass or played.is_unrolled:
                continue
            move = played.move
            if isinstance(move, HeldDie):
                by_entry.setdefault(item.number, []).append(held_text(move, now.roster.name))
            elif not move.is_automatic:
                by_entry.setdefault(item.number, []).append(spell_answer(move, now))
        self.left_out += [
            Quotation(number=n, text=" ".join(texts)) for n, texts in by_entry.items()
        ]


def _assumption(question: Question, word: str, name: Names) -> str:
    who = name(question.player)
    if question.picks:
        return f"{who} picked {name(word)}"
    return f"{who} passed" if word == PASS else f"{who} rolled no {dice_name(question.dice)}"


def _filler(question: Question, picks: dict[str, str]) -> str:
    """The answer to a question that has no old one, if one needs no roll and no choice."""
    if PASS in question.offers:
        return PASS
    if question.optional:
        return UNROLLED
    pick = picks.get(question.key, "")
    return pick if pick in question.picks else ""
