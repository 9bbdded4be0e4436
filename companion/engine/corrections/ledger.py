"""The account of a correction: what waits, and what resuming has used, left out and filled in."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import groupby

from companion.engine.input.command import Input
from companion.engine.replay.entry import Entry
from companion.engine.replay.snapshot import Snapshot
from companion.errors import Refusal
from events.corrections import Quotation


class MissingAnswer(Exception):
    """A resume has come to a question that nothing answers."""


class Ledger:
    """The only owner of that account: others read its fields, and call its methods."""

    def __init__(self, resumes: Sequence[Entry | Input | None]) -> None:
        """`resumes` has an item for each `resume`: the answers that it gives, if any."""
        self._to_give = deque(resumes)
        self._given: list[Entry | None] = []
        # Whether entries that do not fit are being replayed. If not, they are set aside.
        self.resuming = bool(resumes)
        # The old numbers of the entries that are set aside.
        self.waiting: set[int] = set()
        self.left_out: list[Quotation] = []
        self.filled_in: list[str] = []
        # A side for each turn that it has missed, now that it turns out to have been due.
        self.missed: list[str] = []
        # Where a question is missing: after which entry of the new history, and the snapshot.
        self.missing = 0
        self.stopped_at: Snapshot | None = None

    def put_aside(self, quotation: Quotation) -> None:
        """All or part of an old entry does not fit. It waits, or is left out if it was resumed."""
        if self.resuming:
            self.left_out.append(quotation)
        else:
            self.waiting.add(quotation.number)

    def leave_out(self, quotation: Quotation) -> None:
        """Something will not come back, whether or not the resume goes on."""
        self.left_out.append(quotation)

    def fill_in(self, said: str, missed: Sequence[str] = ()) -> None:
        """An answer or a turn was supplied. A turn may have passed over the `missed` sides."""
        self.filled_in.append(said)
        self.missed += missed

    def stop(self, entries: int, at: Snapshot) -> None:
        """An answer is missing after that many entries of the new history. The rest must wait."""
        self.resuming, self.missing, self.stopped_at = False, entries, at

    @property
    def has_used_a_resume(self) -> bool:
        return bool(self._given)

    def use_resume(self, give: Callable[[Entry | Input], Entry]) -> None:
        """Pass the next resume's answers, if any, to `give`, which returns them as stored."""
        if not self._to_give:
            raise MissingAnswer
        answers = self._to_give.popleft()
        self._given.append(None if answers is None else give(answers))

    def resumes(self) -> tuple[Entry | None, ...]:
        """Each resume's answers as they are stored. It refuses if any were not wanted."""
        if any(self._to_give):
            raise Refusal("No question is waiting for that answer: resume alone goes on")
        return (*self._given, *(None for _ in self._to_give))

    def waiting_runs(self) -> tuple[tuple[int, int], ...]:
        """The first and last number of each run of consecutive entries that wait."""
        by_offset = groupby(enumerate(sorted(self.waiting)), lambda pair: pair[1] - pair[0])
        runs = ([number for _, number in run] for _, run in by_offset)
        return tuple((run[0], run[-1]) for run in runs)
