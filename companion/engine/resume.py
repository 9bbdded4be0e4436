"""Brings back what a correction set aside, turn by turn, as it was played."""

from collections import deque
from collections.abc import Sequence

from companion.engine.entry import Entry
from companion.engine.game import PASS, UNROLLED, Question
from companion.engine.hand import HeldDie
from companion.engine.happenings import TurnFilledIn
from companion.engine.input import Input
from companion.engine.log import held_text
from companion.engine.order import GiveTurn
from companion.engine.resumed_entries import EntryWriter
from companion.engine.rewrite import Rewrite, Spoils
from companion.engine.snapshot import Snapshot
from companion.engine.waiting import Waiting, WaitingTurn, rest_of_match
from companion.errors import Refusal
from events.corrections import Quotation

# A side that is given the turn may be made to sit it out, and is then given the next.
_MOST_TURN_RULINGS = 3


class _Missing(Exception):
    """The replay has come to a question that nothing answers."""


class Resumer:
    """Keeps account of what is set aside and, while there are resumes to use, replays it."""

    def __init__(self, rewrite: Rewrite, resumes: Sequence[Entry | Input | None]) -> None:
        self.rewrite = rewrite
        self.to_give = deque(resumes)
        self.given: list[Entry | None] = []
        self.active = bool(resumes)
        self.waiting: set[int] = set()
        self.left_out: list[Quotation] = []
        self.filled_in: list[str] = []
        # A side for each turn that it has missed, now that it turns out to have been due.
        self.missed: list[str] = []
        # Where a question is missing: after which entry of the new history, and the snapshot.
        self.missing = 0
        self.stopped_at: Snapshot | None = None

    def put_aside(self, number: int) -> None:
        """An entry that does not fit: it waits or, once it has had its chance, is left out."""
        if self.active:
            self.left_out.append(self.rewrite.quote(number))
        else:
            self.waiting.add(number)
        self.rewrite.remove_before(number + 1)

    def resume_match(self, first: int, turn_now: int | None) -> None:
        """Replay the rest of a match. `turn_now` is the serial of its first turn, if begun."""
        _MatchReplay(self, first).run(turn_now)

    def answers_given(self) -> tuple[Entry | None, ...]:
        if any(self.to_give):
            raise Refusal("No question is waiting for that answer: resume alone goes on")
        return (*self.given, *(None for _ in self.to_give))


class _MatchReplay:
    def __init__(self, resumer: Resumer, first: int) -> None:
        self.resumer, self.rewrite = resumer, resumer.rewrite
        rest = rest_of_match(self.rewrite, first)
        self.turns, self.stop, self.never_used = deque(rest.turns), rest.stop, rest.dropped
        self.unplayed = sum(item.of_match for turn in self.turns for item in turn.items)
        old, now = self.rewrite.old.at(first).info, self.rewrite.now.info
        self.same_game = bool(old and now and type(old.spec) is type(now.spec))
        self.personal = now is None or now.spec.personal_answers
        self.writer = EntryWriter(self.rewrite)

    def run(self, turn_now: int | None) -> None:
        try:
            if self.same_game and self.rewrite.now.running:
                self._replay(turn_now)
        except _Missing:
            self.writer.flush()
            self.resumer.active = False
            self.resumer.missing, self.resumer.stopped_at = self.rewrite.length, self.rewrite.now
        while self.turns:
            self._clear(self.turns.popleft())
        self.writer.flush()
        self.rewrite.remove_before(self.stop)

    def _replay(self, turn_now: int | None) -> None:
        serial = self.writer.serial
        if turn_now is not None and turn_now < serial:
            self._clear(self.turns.popleft())  # The correction itself has ended that turn.
        under_way = turn_now == serial or self.writer.match.answered
        if under_way and turn_now != serial:
            self.turns.appendleft(WaitingTurn())
        if not self.resumer.given:
            self._give()
        if under_way:
            self._play(self.turns[0], serial)
            self._clear(self.turns.popleft())
        while self.turns and self.unplayed and self.writer.match.question:
            turn = self.turns[0]
            while turn.items and not turn.items[0].played:
                self._bring_back(turn, 0)
            if turn.items and self._begin(turn):
                self._play(turn, self.writer.serial)
            self._clear(self.turns.popleft())
        self.writer.settle_hand()
        self._quote_dropped()

    def _give(self) -> None:
        """Use the next resume's own answers."""
        if not self.resumer.to_give:
            raise _Missing
        answers = self.resumer.to_give.popleft()
        self.resumer.given.append(None if answers is None else self.writer.give(answers))

    def _begin(self, turn: WaitingTurn) -> bool:
        """Make it the turn of the side that played it. Returns whether that could be done."""
        played = turn.moves[0]
        if not self.personal or not played.lead:
            return self.writer.match.question is not None and (
                played.side == self.writer.side or not self.personal
            )
        for _ in range(_MOST_TURN_RULINGS):
            if self.writer.side != played.side and self.writer.match.under_way:
                self._play(WaitingTurn(), self.writer.serial)
            if self.writer.side == played.side:
                return True
            ruling = GiveTurn(who=played.lead, filled_in=True)
            try:
                self.writer.insert(ruling)
            except Refusal:
                return False
            now = self.rewrite.now
            missed = [s for h in now.happenings if isinstance(h, TurnFilledIn) for s in h.missed]
            self.resumer.missed += missed
            self.resumer.filled_in.append(f"{now.roster.name(played.lead)} goes next")
        return self.writer.side == played.side

    def _play(self, turn: WaitingTurn, serial: int) -> None:
        """Go on until the turn with that serial number is over, or nothing is waiting."""
        picks = {key: word for played in turn.moves for key, word in played.picks}
        while self.unplayed and self.writer.serial == serial:
            question = self.writer.match.question
            if question is None:
                return
            place = self._next_place(turn, question)
            if place is not None:
                self._bring_back(turn, place)
            elif self.writer.take():
                continue
            elif word := _filler(question, picks):
                self.resumer.filled_in.append(self.writer.fill_in(word))
            elif self._is_settled_by_next_turn():
                return
            else:
                self._give()

    def _is_settled_by_next_turn(self) -> bool:
        """Whether it is still nobody's turn, and the waiting turns say whose it came to be."""
        return not self.writer.side and any(m.lead for turn in self.turns for m in turn.moves)

    def _next_place(self, turn: WaitingTurn, question: Question) -> int | None:
        """Which item is next: the question's answer, or whatever must keep its place before it."""
        stage = self.writer.match.game.stage(question)
        other = None
        for place, item in enumerate(turn.items):
            answer = item.answer
            if answer is None or item.played is None:
                if not place:
                    return place
                other = other or place
            elif (
                answer.is_for(question, personal=self.personal)
                and item.played.stage == stage
                and question.accepts(answer.reply)
            ):
                return other or place
        return None

    def _bring_back(self, turn: WaitingTurn, place: int) -> None:
        item = turn.items.pop(place)
        self.unplayed -= item.of_match
        if item.played is None:
            self._carry(item)
        elif not self.writer.remake(item.number, item.played.move, personal=self.personal):
            self._quote([item])

    def _carry(self, item: Waiting) -> None:
        if self.resumer.active or not item.of_match:
            try:
                self.writer.carry(item.number)
                return
            except Spoils:
                raise
            except Refusal:
                pass
        if self.resumer.active:
            self.resumer.left_out.append(self.rewrite.quote(item.number))
        else:
            self.resumer.waiting.add(item.number)

    def _clear(self, turn: WaitingTurn) -> None:
        """Deal with what a turn has left over. Rulings and notes still come back."""
        moves = [item for item in turn.items if item.played]
        self.unplayed -= sum(item.of_match for item in turn.items)
        if self.resumer.active:
            self._quote(moves)
        else:
            self.resumer.waiting.update(item.number for item in moves)
        for item in turn.items:
            if not item.played:
                self._carry(item)
        self._quote_dropped()

    def _quote(self, items: list[Waiting]) -> None:
        """A die from the hand is left to be quoted as held, and a pass is no loss."""
        now, by_entry = self.rewrite.now, dict[int, list[str]]()
        for item in items:
            played = item.played
            if played is None or played.is_pass or played.is_unrolled:
                continue
            move = played.move
            if isinstance(move, HeldDie):
                by_entry.setdefault(item.number, []).append(held_text(move, now.roster.name))
            elif not move.is_automatic:
                by_entry.setdefault(item.number, []).append(move.spell(now))
        self.resumer.left_out += [
            Quotation(number=n, text=" ".join(t)) for n, t in by_entry.items()
        ]

    def _quote_dropped(self) -> None:
        """Held dice that were used before, and now are not."""
        for die in self.writer.dropped():
            if self.never_used[die]:
                self.never_used[die] -= 1
            else:
                text = held_text(die, self.rewrite.now.roster.name)
                self.resumer.left_out.append(Quotation(number=self.rewrite.cursor - 1, text=text))


def _filler(question: Question, picks: dict[str, str]) -> str:
    """What may stand in for a missing answer, without rolling or choosing for anyone."""
    if PASS in question.offers:
        return PASS
    if question.optional:
        return UNROLLED
    pick = picks.get(question.key, "")
    return pick if pick in question.picks else ""
