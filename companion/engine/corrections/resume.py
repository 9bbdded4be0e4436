"""Brings back what a correction set aside, turn by turn, as it was played."""

from collections import deque

from companion.engine.corrections.entry_writer import EntryWriter
from companion.engine.corrections.ledger import Ledger, MissingAnswer
from companion.engine.corrections.rewrite import InvalidatesLaterEntry, Rewrite
from companion.engine.corrections.waiting import WaitingItem, WaitingTurn, rest_of_match
from companion.engine.display.log import held_text
from companion.engine.entries.answers import spell_answer
from companion.engine.entries.order import GiveTurn
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.happenings import TurnFilledIn
from companion.engine.rules.question import PASS, UNROLLED, Question
from companion.errors import Refusal
from events.corrections import Quotation

# A side that is given the turn may be made to sit it out, and is then given the next.
_MOST_TURN_RULINGS = 3


class MatchReplay:
    """Replays the rest of one match from the old entry `first`. It owns only the waiting turns."""

    def __init__(self, rewrite: Rewrite, ledger: Ledger, first: int) -> None:
        self.rewrite, self.ledger = rewrite, ledger
        rest = rest_of_match(self.rewrite, first)
        self.turns, self.stop, self.never_used = deque(rest.turns), rest.stop, rest.dropped
        # How many of the match's own items are still waiting.
        self.unplayed = sum(item.of_match for turn in self.turns for item in turn.items)
        old, now = self.rewrite.old.at(first).info, self.rewrite.now.info
        self.same_game = bool(old and now and type(old.spec) is type(now.spec))
        self.personal = now is None or now.spec.personal_answers
        self.writer = EntryWriter(self.rewrite)

    def run(self, turn_now: int | None) -> None:
        """If the first waiting turn has begun anew, `turn_now` is its new serial number."""
        try:
            if self.same_game and self.rewrite.now.running:
                self._replay(turn_now)
        except MissingAnswer:
            self.writer.flush()
            self.ledger.stop(self.rewrite.length, self.rewrite.now)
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
        if not self.ledger.has_used_a_resume:
            self.ledger.use_resume(self.writer.give)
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
        self._leave_out_dropped()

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
            self.ledger.fill_in(f"{now.roster.name(played.lead)} goes next", missed)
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
                self.ledger.fill_in(self.writer.fill_in(word))
            elif self._is_settled_by_next_turn():
                return
            else:
                self.ledger.use_resume(self.writer.give)

    def _is_settled_by_next_turn(self) -> bool:
        """Whether initiative is being rolled, and a waiting turn shows who won it."""
        return not self.writer.side and any(m.lead for turn in self.turns for m in turn.moves)

    def _next_place(self, turn: WaitingTurn, question: Question) -> int | None:
        """The place in `turn` of the item to bring back next, or None if nothing answers.

        That is the question's answer, unless a held die, a ruling or a note came before it.
        """
        stage = self.writer.match.stage()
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
        """Play one waiting item now, or leave it out if it cannot be played."""
        item = turn.items.pop(place)
        self.unplayed -= item.of_match
        if item.played is None:
            self._carry(item)
        elif not self.writer.remake(item.number, item.played.move, personal=self.personal):
            self._leave_out([item])

    def _carry(self, item: WaitingItem) -> None:
        """Bring back a ruling or a note, or put it aside if it is no longer valid."""
        if self.ledger.resuming or not item.of_match:
            try:
                self.writer.carry(item.number)
                return
            except InvalidatesLaterEntry:
                raise
            except Refusal:
                pass
        self.ledger.put_aside(self.rewrite.quote(item.number))

    def _clear(self, turn: WaitingTurn) -> None:
        """Deal with what a turn has left over. Rulings and notes still come back."""
        moves = [item for item in turn.items if item.played]
        self.unplayed -= sum(item.of_match for item in turn.items)
        if self.ledger.resuming:
            self._leave_out(moves)
        else:
            for number in {item.number for item in moves}:
                self.ledger.put_aside(self.rewrite.quote(number))
        for item in turn.items:
            if not item.played:
                self._carry(item)
        self._leave_out_dropped()

    def _leave_out(self, items: list[WaitingItem]) -> None:
        """List the answers that the resume has not used.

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
        for number, texts in by_entry.items():
            self.ledger.leave_out(Quotation(number=number, text=" ".join(texts)))

    def _leave_out_dropped(self) -> None:
        """List the held dice that the old history used, and that the new one has just dropped."""
        for die in self.writer.dropped():
            if self.never_used[die]:
                self.never_used[die] -= 1
            else:
                text = held_text(die, self.rewrite.now.roster.name)
                self.ledger.leave_out(Quotation(number=self.rewrite.cursor - 1, text=text))


def _filler(question: Question, picks: dict[str, str]) -> str:
    """The answer to a question that has none waiting, if one needs no roll and no choice."""
    if PASS in question.offers:
        return PASS
    if question.optional:
        return UNROLLED
    pick = picks.get(question.key, "")
    return pick if pick in question.picks else ""
