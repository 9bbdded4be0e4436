"""Works out a correction: changes one entry, and fits what followed to the new course of play."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from companion.engine.commands import Correct
from companion.engine.corrections.ledger import Ledger
from companion.engine.corrections.refit import refit
from companion.engine.corrections.respelling import reintroduced, replaced, respelt, respelt_term
from companion.engine.corrections.resume import MatchReplay
from companion.engine.corrections.rewrite import InvalidatesLaterEntry, Rewrite
from companion.engine.corrections.saying import of_numbered
from companion.engine.corrections.trace import trace
from companion.engine.entries.answers import Answers
from companion.engine.entries.new_match import New
from companion.engine.input.command import Input
from companion.engine.replay.entry import Entry
from companion.engine.replay.projection import Projection, Splice, check_entry_number
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import Hand, HeldDie
from companion.engine.rules.question import Question
from companion.errors import Refusal
from events.corrections import Correction, Quotation, Said


class Corrected(Struct, frozen=True):
    event: Correction[Entry]
    splice: Splice
    # The entries that wait, and the snapshot at which a resume is missing an answer.
    set_aside: list[Quotation]
    stopped_at: Snapshot | None
    # A side for each turn that it has missed.
    missed: list[str]
    # What the reply should say about how the new entry was read.
    remarks: tuple[str, ...]


def asked_for(correction: Correction[Entry]) -> Correct:
    """The command that a stored correction was made by, without its resumes."""
    has_entry = correction.action != "drop" and not correction.patches
    return Correct(
        correction.action,
        correction.number,
        correction.edits[0].entry if has_entry else None,
        patches=correction.patches,
        whole_match=correction.whole_match,
        said=correction.said,
    )


def correct(
    command: Correct, old: Projection, resumes: Sequence[Entry | Input | None]
) -> Corrected:
    """Work out `command` on the history `old`, which is left as it is.

    `resumes` has an item for each `resume` that follows it: the answers that it gives, if any.
    """
    check_entry_number(command.number, len(old))
    return _Corrector(command, old, resumes).run()


class _Corrector:
    """Makes the change, and then carries each later entry across until nothing more can differ."""

    def __init__(
        self, command: Correct, old: Projection, resumes: Sequence[Entry | Input | None]
    ) -> None:
        self.command, self.old = command, old
        self.rewrite = Rewrite(old, command.number, command.patches)
        self.ledger = Ledger(resumes)
        # Which of the old matches is being played, or None once play has left its course.
        self.following: int | None = self.rewrite.now.number
        self.dropped_match = old.at(command.number).number if command.whole_match else None
        # By old id: the new id of each player whom the change has replaced in a line-up.
        self.replaced: dict[str, str] = {}
        self.remarks: tuple[str, ...] = ()
        # The last answers carried across: their old number, and the snapshot now before them.
        self.carried: tuple[int, Snapshot, Answers] | None = None

    def run(self) -> Corrected:
        action, number, rewrite = self.command.action, self.command.number, self.rewrite
        now, said = self._change()
        while rewrite.cursor <= len(self.old) and not self._carry(rewrite.cursor):
            pass
        ledger = self.ledger
        event: Correction[Entry] = Correction(
            action=action,
            number=number,
            was="" if action == "insert" else rewrite.quote(number).text,
            now=now,
            replaced=tuple(self.replaced.items()),
            edits=rewrite.finish(),
            waiting=ledger.waiting_runs(),
            resumes=ledger.resumes(),
            left_out=tuple(ledger.left_out),
            filled_in=tuple(ledger.filled_in),
            missing=ledger.missing,
            patches=self.command.patches,
            whole_match=self.command.whole_match,
            said=self.command.said or said,
        )
        set_aside = list(map(rewrite.quote, sorted(ledger.waiting)))
        splice = Splice(rewrite.new, rewrite.cursor)
        return Corrected(event, splice, set_aside, ledger.stopped_at, ledger.missed, self.remarks)

    def _change(self) -> tuple[str, Said | None]:
        """Make the change that was asked for. Returns its new entry as spelt, and words for it."""
        command, rewrite, before = self.command, self.rewrite, self.rewrite.now
        old = None if command.action == "insert" else self.old.entries[command.number - 1]
        if command.patches:  # They are made as their entries are carried across.
            return "", None
        if command.entry is None:
            rewrite.remove_before(command.number + 1)
            return "", of_numbered(command.action, old, None, before)
        if old is None:
            entry = rewrite.insert(command.entry)
        else:
            entry = rewrite.replace(command.number, command.entry)
            ids = respelt(self.old, command.number, entry, rewrite.now)
            rewrite.respell(ids, respelt_term(old, entry, before))
            if entry.players_named():
                self.replaced = replaced(self.old, command.number, rewrite.now, ids)
        if isinstance(entry, New):
            self.following = self.old.at(command.number).number if isinstance(old, New) else None
        self.remarks = tuple(rewrite.now.remarks)
        return entry.spell(before), of_numbered(command.action, old, entry, before)

    def _carry(self, number: int) -> bool:
        """Bring an old entry across. Returns whether everything after it must be as it was."""
        entry, before, after = (
            self.old.entries[number - 1],
            self.old.at(number - 1),
            self.old.at(number),
        )
        of_match = entry.belongs_to_match(before)
        if of_match and after.number == self.dropped_match:
            if kept := entry.without_its_match(before):
                self.rewrite.carry(number, kept)
            self.rewrite.remove_before(number + 1)
            return False
        try:
            if of_match and self.following != after.number:
                raise Refusal("Its match has taken another course")
            if isinstance(entry, Answers):
                self._carry_answers(number, entry, before)
            elif isinstance(entry, New):
                self._carry_new(number, entry, before)
            else:
                self.rewrite.carry(number)
        except InvalidatesLaterEntry:
            raise
        except Refusal:
            if of_match and self.ledger.resuming:
                MatchReplay(self.rewrite, self.ledger, number).run(self._turn_now(before))
            else:
                self.ledger.put_aside(self.rewrite.quote(number))
                self.rewrite.remove_before(number + 1)
            if of_match:
                self.following = None
            return False
        if not isinstance(entry, New):
            return False
        self.following, self.carried = after.number, None
        return self.rewrite.now.same_state_for_later_matches(after)

    def _carry_new(self, number: int, entry: New, before: Snapshot) -> None:
        """A rematch of a match that has gone keeps its own players and options."""
        rewrite = self.rewrite
        orphaned = before.number == self.dropped_match or rewrite.now.info is None
        rewrite.carry(number, entry.written_out() if orphaned else entry)
        rewrite.respell(reintroduced(entry, self.old.at(number), rewrite.now), {})

    def _carry_answers(self, number: int, entry: Answers, before: Snapshot) -> None:
        rewrite, now = self.rewrite, self.rewrite.now
        # Replay would hold a die even for an ability that its player no longer has.
        calls_early = any(isinstance(move, HeldDie) and move.ability for move in entry.answers)
        if not (calls_early or rewrite.changes_moves(number)) and _plays_as_before(
            entry, before, now, self.old.at(number)
        ):
            with suppress(Refusal):
                rewrite.place(number, entry)
                self.carried = number, now, entry
                return
        if moves := refit(rewrite.played_moves(number), now):
            fitted = entry.model_copy(update={"answers": moves})
            rewrite.place(number, fitted)
            self.carried = number, now, fitted
        else:
            rewrite.remove_before(number + 1)

    def _turn_now(self, before: Snapshot) -> int | None:
        """The new serial number of the turn that was under way at `before`, if one had begun."""
        match = before.match
        if match is None or not (match.answered or match.hand) or self.following is None:
            return None
        serial = match.checkpoint.serial
        if self.carried:
            number, now, fitted = self.carried
            old = self.old.entries[number - 1]
            assert isinstance(old, Answers)
            if list(trace(old, self.old.at(number - 1)))[-1].turn == serial:
                return list(trace(fitted, now))[-1].turn
        return serial


def _plays_as_before(entry: Answers, before: Snapshot, now: Snapshot, after: Snapshot) -> bool:
    """Whether the hand has no say in how `entry`, which led from `before` to `after`, plays `now`.

    That is so if no die is held, or if the same dice are held and they end at the same question.
    Playing the hand afresh would then use a die that the table had left alone.
    """
    if now.checkpoint is None or before.checkpoint is None:
        return False
    if not (entry.uses_hand or now.checkpoint.hand):
        return True
    try:
        return _asked(now) == _asked(before) and _asked(now.after(entry)) == _asked(after)
    except Refusal:
        return False


def _asked(snapshot: Snapshot) -> tuple[Question | None, Hand]:
    assert snapshot.match
    return snapshot.match.question, snapshot.match.hand
