"""Works out a correction: changes one entry, and fits what followed to the new course of play."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from msgspec import Struct

from companion.engine.answers import Answers
from companion.engine.commands import Correct
from companion.engine.entry import Entry
from companion.engine.game import Question
from companion.engine.hand import Hand
from companion.engine.input import Input
from companion.engine.new_match import New
from companion.engine.projection import Projection, Splice, check_entry_number
from companion.engine.refit import refit, trace
from companion.engine.respelling import replaced, respelt
from companion.engine.resume import Resumer
from companion.engine.rewrite import Rewrite, Spoils
from companion.engine.snapshot import Snapshot
from companion.errors import Refusal
from events.corrections import Correction, Quotation


class Corrected(Struct, frozen=True):
    event: Correction[Entry]
    splice: Splice
    # The entries that wait, and the snapshot at which a resume is missing an answer.
    set_aside: list[Quotation]
    stopped_at: Snapshot | None
    # A side for each turn that it has missed.
    missed: list[str]


def correct(
    command: Correct, old: Projection, resumes: Sequence[Entry | Input | None]
) -> Corrected:
    """`command` followed by `resumes`: for each `resume`, the answers that it gives, if any."""
    check_entry_number(command.number, len(old))
    return _Corrector(command, old, resumes).run()


class _Corrector:
    def __init__(
        self, command: Correct, old: Projection, resumes: Sequence[Entry | Input | None]
    ) -> None:
        self.command, self.old = command, old
        self.rewrite = Rewrite(old, command.number)
        self.resumer = Resumer(self.rewrite, resumes)
        # Which of the old matches is being played, or None once play has left its course.
        self.following: int | None = self.rewrite.now.number
        self.replaced: dict[str, str] = {}
        # The last answers carried across: their old number, and the snapshot now before them.
        self.carried: tuple[int, Snapshot, Answers] | None = None

    def run(self) -> Corrected:
        action, number, rewrite = self.command.action, self.command.number, self.rewrite
        now = self._change()
        while rewrite.cursor <= len(self.old) and not self._carry(rewrite.cursor):
            pass
        resumer = self.resumer
        event: Correction[Entry] = Correction(
            action=action,
            number=number,
            was="" if action == "insert" else rewrite.quote(number).text,
            now=now,
            replaced=tuple(self.replaced.items()),
            edits=rewrite.finish(),
            waiting=_runs(resumer.waiting),
            resumes=resumer.answers_given(),
            left_out=tuple(resumer.left_out),
            filled_in=tuple(resumer.filled_in),
            missing=resumer.missing,
        )
        set_aside = list(map(rewrite.quote, sorted(resumer.waiting)))
        splice = Splice(rewrite.new, rewrite.cursor)
        return Corrected(event, splice, set_aside, resumer.stopped_at, resumer.missed)

    def _change(self) -> str:
        """Make the change that was asked for, and return its new entry as it is spelt."""
        command, rewrite = self.command, self.rewrite
        if command.entry is None:
            rewrite.remove_before(command.number + 1)
            return ""
        if command.action == "insert":
            entry = rewrite.insert(command.entry)
        else:
            entry = rewrite.replace(command.number, command.entry)
            rewrite.ids = respelt(self.old, command.number, entry, rewrite.now)
            if entry.players_named():
                self.replaced = replaced(self.old, command.number, rewrite.now, rewrite.ids)
        if isinstance(entry, New):
            same = command.action == "fix" and isinstance(self.old.entries[command.number - 1], New)
            self.following = self.old.at(command.number).number if same else None
        return entry.spell(rewrite.new.base)

    def _carry(self, number: int) -> bool:
        """Bring an old entry across. Returns whether everything after it must be as it was."""
        entry, before, after = (
            self.old.entries[number - 1],
            self.old.at(number - 1),
            self.old.at(number),
        )
        of_match = entry.belongs_to_match(before)
        try:
            if of_match and self.following != after.number:
                raise Refusal("Its match has taken another course")
            if isinstance(entry, Answers):
                self._carry_answers(number, entry, before)
            else:
                self.rewrite.carry(number)
        except Spoils:
            raise
        except Refusal:
            if of_match and self.resumer.active:
                self.resumer.resume_match(number, self._turn_now(before))
            else:
                self.resumer.put_aside(number)
            if of_match:
                self.following = None
            return False
        if not isinstance(entry, New):
            return False
        self.following, self.carried = after.number, None
        return self.rewrite.now.leads_on_like(after)

    def _carry_answers(self, number: int, entry: Answers, before: Snapshot) -> None:
        rewrite, now = self.rewrite, self.rewrite.now
        if not rewrite.ids and _plays_as_before(entry, before, now, self.old.at(number)):
            with suppress(Refusal):
                rewrite.place(number, entry)
                self.carried = number, now, entry
                return
        if moves := refit(entry, before, rewrite.restatement(number)):
            fitted = entry.model_copy(update={"answers": moves})
            rewrite.place(number, fitted)
            self.carried = number, now, fitted
        else:
            rewrite.remove_before(number + 1)

    def _turn_now(self, before: Snapshot) -> int | None:
        """The serial number that the old turn under way at `before` now has. None if it is new."""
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


def _runs(numbers: set[int]) -> tuple[tuple[int, int], ...]:
    """The first and last of each run of consecutive numbers."""
    by_offset = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in run] for _, run in by_offset)
    return tuple((run[0], run[-1]) for run in runs)
