"""The new history that a correction builds, entry by entry, and the edits that record it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from companion.engine.corrections.trace import PlayedMove, part_way, trace
from companion.engine.entries.answers import Answers
from companion.engine.input.command import Input
from companion.engine.replay.entry import CarryOver, Entry
from companion.engine.replay.projection import Projection, Segment
from companion.engine.replay.snapshot import Snapshot
from companion.engine.rules.hand import HeldDie
from companion.engine.rules.match import Match
from companion.engine.rules.recorder import MoveRecorder
from companion.engine.views.log_lines import dropped
from companion.errors import Refusal
from companion.text import clip
from events.corrections import Edit, Patch, Quotation

# The most entries that go unchecked between two stored receipts.
_LONGEST_RUN = 100


class Rewrite:
    """The only owner of the new history, which it builds from entry `number` on.

    Entries are known by their old numbers. An old entry that is skipped is dropped from the new
    history. Moves are made one at a time on `recorder`, and gathered back into their entries.
    """

    def __init__(self, old: Projection, number: int, patches: Sequence[Patch[Entry]]) -> None:
        self.old, self.new = old, Segment(old.at(number - 1), number)
        # The first old entry that has been neither placed nor removed.
        self.cursor = number
        # The new ids of players whose names the correction has respelt.
        self.ids: Mapping[str, str] = {}
        self._terms: Mapping[str, str] = {}
        self._patches = patches
        self._edits: list[Edit[Entry]] = []
        # A run of restated entries that is still growing: first, last, and the last's receipt.
        self._run: tuple[int, int, str] | None = None
        self._recorder: MoveRecorder | None = None
        # The old entry that the recorder's moves come from, and how many of them are its own. Any
        # after those were filled in, and will join the next entry.
        self._source = self._own = 0
        # Each held die that the new history has dropped: at which old entry, and in words.
        self.dropped: list[tuple[HeldDie, Quotation]] = []

    @property
    def now(self) -> Snapshot:
        return self.new.last

    @property
    def length(self) -> int:
        """How many entries the new history has so far."""
        return self.new.start - 1 + len(self.new.entries)

    def respell(self, ids: Mapping[str, str], terms: Mapping[str, str]) -> None:
        """From here on, give these players and definitions, by old id, their new ids."""
        self.ids, self._terms = {**self.ids, **ids}, {**self._terms, **terms}

    def _is_patched(self, number: int) -> bool:
        return any(patch.number == number for patch in self._patches)

    def played_moves(self, number: int, match: Match[Any] | None = None) -> list[PlayedMove]:
        """The moves of an old entry of answers, with its patches, and ids as they now are."""
        entry, before = self.old.entries[number - 1], self.old.at(number - 1)
        assert isinstance(entry, Answers)
        moves = list(trace(entry, before, match))
        # From the last, so that each place is still as it was.
        for patch in reversed(self._patches):
            if patch.number == number:
                if not isinstance(patch.parts, Answers):
                    del moves[patch.place]
                elif patch.count:
                    moves[patch.place] = replace(moves[patch.place], move=patch.parts.answers[0])
                else:
                    at = part_way(entry, before, patch.place)
                    moves[patch.place : patch.place] = trace(patch.parts, at)
        if self.ids or self._terms:
            return [move.restated(self._carry_over(number)) for move in moves]
        return moves

    def quote(self, number: int) -> Quotation:
        """An old entry, as it would have been typed."""
        text = self.old.entries[number - 1].spell(self.old.at(number - 1))
        return Quotation(number=number, text=text)

    def _carry_over(self, number: int) -> CarryOver:
        return CarryOver(self.old.at(number), self.now, self.ids, self._terms)

    # Moves

    @property
    def recorder(self) -> MoveRecorder:
        """It stands at the end of the new history, and of the moves that are not yet written."""
        if self._recorder is None:
            self._recorder = MoveRecorder(Match(self.now.latest.checkpoint))
        return self._recorder

    def begin_entry(self, number: int) -> None:
        """The moves that follow are that old entry's, unless a later one's have been made."""
        if number > self._source:
            self._write(self._own)
            self._source = number

    def claim_moves(self) -> None:
        """Count every move so far as part of the entry that was last begun."""
        self._own = len(self.recorder.moves)

    def give(self, answers: Entry | Input) -> Entry:
        """Add a resume's own answers as an entry, and return them as they were read."""
        self._write(self._own)
        filled, start = tuple(self.recorder.moves), self.now
        given = (start.after(Answers(answers=filled)) if filled else start).after(answers).entry
        assert isinstance(given, Answers)
        self._recorder = None
        self.insert(given.model_copy(update={"answers": filled + given.answers}))
        return given

    def flush(self) -> None:
        """Write every move made so far."""
        if self._recorder:
            self._write(len(self._recorder.moves))
            self._recorder = None

    def _write(self, count: int) -> None:
        """Add the first `count` moves to the history, as their old entry if they have one."""
        if not count:
            return
        moves = tuple(self.recorder.moves[:count])
        if self._own and self._source >= self.cursor:
            old = self.old.entries[self._source - 1]
            same = isinstance(old, Answers) and old.answers == moves
            self.place(self._source, old if same else old.model_copy(update={"answers": moves}))
        else:
            self.insert(Answers(answers=moves))
        del self.recorder.moves[:count]
        self._own = 0

    # Whole entries

    def insert(self, entry: Entry | Input) -> Entry:
        """Add an entry that the old history did not have, and return it as it is stored."""
        applied = self._apply(entry)
        self._add(
            Edit(action="insert", number=self.cursor, entry=applied, receipt=self.now.receipt)
        )
        return applied

    def replace(self, number: int, entry: Entry | Input) -> Entry:
        """Add an entry in an old one's place, and return it as it is stored."""
        applied = self._apply(entry)
        self.remove_before(number)
        self._add(Edit(action="replace", number=number, entry=applied, receipt=self.now.receipt))
        self.cursor = number + 1
        return applied

    def place(self, number: int, entry: Entry) -> None:
        """Put `entry` in the old one's place, storing it only if it differs."""
        old, info = self.old.entries[number - 1], self.now.info
        personal = info is None or info.spec.personal_answers
        if self._is_patched(number) or not (
            entry.plays_like(old, personal=personal) if isinstance(entry, Answers) else entry == old
        ):
            self.replace(number, entry)
            return
        self._apply(old)
        self.remove_before(number)
        self.cursor = number + 1
        if self.now.receipt != self.old.at(number).receipt:
            if self._run and number - self._run[0] >= _LONGEST_RUN:
                self._close_run()
            self._run = (self._run[0] if self._run else number, number, self.now.receipt)

    def carry(self, number: int, instead: Entry | None = None) -> bool:
        """Place an old entry that is not answers, with its players and builds as they now are.

        `instead` stands for the old entry, if it is given. Returns whether it is still valid. If an
        essential one is not, the whole correction is refused.
        """
        entry, change = instead or self.old.entries[number - 1], self._carry_over(number)
        if self.ids and entry.players_named():
            # A name that is typed again in full may be somebody's real one.
            with suppress(Refusal):
                self.place(number, entry.restated(replace(change, ids={})))
                return True
        try:
            self.place(number, entry.restated(change))
        except Refusal as refusal:
            if entry.essential:
                what = f"entry {number} ({clip(self.quote(number).text, 60)})"
                raise Refusal(f"That would make {what} invalid: {refusal}") from None
            return False
        return True

    def remove_before(self, number: int) -> None:
        """Drop every old entry before `number` that has not been placed."""
        first, self.cursor = self.cursor, max(self.cursor, number)
        if number <= first:
            return
        last = self._edits[-1] if self._edits and not self._run else None
        if last and last.action == "remove" and last.number + last.count == first:
            first = self._edits.pop().number
        self._add(Edit(action="remove", number=first, count=number - first))

    def finish(self) -> tuple[Edit[Entry], ...]:
        """The edits that turn the old history into the new."""
        self._close_run()
        return tuple(self._edits)

    def _apply(self, entry: Entry | Input) -> Entry:
        self.new.add(self.now.after(entry))
        for die, text in dropped(self.now, self.now.roster.name):
            self.dropped.append((die, Quotation(number=self.cursor, text=text)))
        return self.new.entries[-1]

    def _add(self, edit: Edit[Entry]) -> None:
        self._close_run()
        self._edits.append(edit)

    def _close_run(self) -> None:
        if self._run:
            (first, last, receipt), self._run = self._run, None
            count = last - first + 1
            self._edits.append(Edit(action="restate", number=first, count=count, receipt=receipt))
