"""An open session: the one way in for commands, and the one way out for what they have done."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from msgspec.structs import replace

from companion.engine.commands import Command, Help, Resume
from companion.engine.input.command import Input
from companion.engine.replay.entry import Scope
from companion.engine.views.json_state import prompt_of, state_of
from companion.errors import AlreadyEntered, Refusal, Stale
from companion.lazy import LazyModule
from companion.session.devices.seat_file import SeatFile
from companion.session.history import SessionHistory
from companion.session.matches import Matches
from companion.session.plan import GM, Actor, Plan, Understood
from companion.session.position import Position, means_the_same
from companion.session.steps import Steps
from companion.session.storage.file import SessionFile
from companion.session.table import Table

if TYPE_CHECKING:
    from companion.language import reader
    from companion.language.sentences import understanding
    from companion.session import hints
else:
    reader = LazyModule("companion.language.reader")
    understanding = LazyModule("companion.language.sentences.understanding")
    hints = LazyModule("companion.session.hints")

_NOT_ENTERED = "Your line was not entered: if it is still right, enter it again"


class OpenSession:
    """Commands go to `submit`. Queries go to `table`, `steps`, `matches` and `hints`."""

    def __init__(
        self, path: Path, missing: Literal["refuse", "create", "defer"] = "refuse"
    ) -> None:
        """With `defer`, a missing file is made only once there is something to store."""
        self.file = SessionFile(path, missing)
        self.table = Table(self.file)
        self.steps = Steps(self.file, self.table)
        self.matches = Matches(self.file, self.table)
        # What one player owes another. The tab spans sessions, so a front end supplies it.
        self.owed: Callable[[str, str], int] = lambda payer, payee: 0
        # The last line that was entered and refused, and how many steps there were then.
        self._refused = ("", 0)

    @cached_property
    def hints(self) -> "hints.Hints":
        return hints.Hints(self.file, self.table)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()

    @property
    def history(self) -> SessionHistory:
        return self.file.history

    @property
    def id(self) -> str:
        """What identifies the session, in its copies and exports too."""
        return self.history.session_id

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def title(self) -> str:
        """The night's title or, without one, the session's name."""
        return self.table.given_title or self.name

    @property
    def entries(self) -> int:
        return self.table.entries

    def position(self) -> Position:
        return self.history.position()

    def state(self, at: int | None = None) -> dict[str, Any]:
        """The JSON state now or just after entry `at`, with the names of that time."""
        state = state_of(self.table.snapshot(at), self.entries if at is None else at)
        correction = self.history.timeline.last_correction if at is None else None
        if correction:
            state.pop("unused", None)
            if correction.left_out:
                state["unused"] = [quotation.text for quotation in correction.left_out]
            if set_aside := self.history.set_aside():
                state["set_aside"] = set_aside
            if missing := self.steps.missing():
                state["missing"] = prompt_of(self.table.snapshot(missing.at))
        return state

    def read(
        self, line: str, remarks: list[str] | None = None, *, resuming: bool = False
    ) -> Command | Help | None:
        """The command that `line` gives now. None for a blank line or a comment.

        What the reply should say about how it was read is added to `remarks`. While `resuming`,
        answers are for the question that a correction is missing.
        """
        if resuming and (missing := self.steps.missing()):
            with suppress(Refusal):  # It may be a command that only makes sense at the end.
                answers = reader.read_entry(line, self.table.snapshot(missing.at))
                if isinstance(answers, Input):
                    return Resume(answers)
        try:
            guests = self._guests() if any(map(str.isalpha, line)) else []
            remarks = [] if remarks is None else remarks
            return reader.read(line, self.history.projection, remarks, guests)
        except Refusal:
            self._check_writable()  # The damage is more likely the cause.
            raise

    def understand(self, line: str, *, resuming: bool = False) -> Understood:
        """Like `read`, but the command is tried, and a line that is refused may be a sentence."""
        try:
            return self._tried(line, resuming)
        except Refusal as refusal:
            if self.file.damage or not understanding.may_be_sentence(line):
                raise
            missing = self.steps.missing() if resuming else None
            now = self.table.snapshot(missing.at if missing else None).knowing(self._guests())
            refused, step = self._refused
            context = understanding.Context(
                now,
                self.history.projection,
                partial(self._outcome, resuming=resuming),
                self.owed,
                refused if step == self.history.seq else "",
            )
            plain, *then = understanding.plain_lines(line, refusal, context)
        return replace(self._tried(plain, resuming), plain=plain, then=tuple(then))

    def _tried(self, line: str, resuming: bool) -> Understood:
        remarks: list[str] = []
        command = self.read(line, remarks, resuming=resuming)
        if command is not None and not isinstance(command, Help):
            self.preview(command)
        return Understood(command, tuple(remarks))

    def _outcome(self, line: str, resuming: bool) -> "understanding.Tried":
        command = self.read(line, resuming=resuming)
        if command is None or isinstance(command, Help):
            return understanding.Tried(command, self.table.snapshot())
        plan = self.preview(command)
        return understanding.Tried(plan.event, plan.last)

    def _guests(self) -> list[str]:
        return SeatFile().admitted(self.id)

    def read_since(self, seen: Position, line: str, *, resuming: bool = False) -> Understood:
        """Like `understand`, but first takes in other programs' steps, which a refusal mentions."""
        self.file.playing = True
        self.file.poll()
        try:
            return self.understand(line, resuming=resuming)
        except Refusal as refusal:
            self._refused = (line, self.history.seq)
            if seen.agrees(self.position(), Scope.QUESTION):
                raise
            raise Stale(f"{self._news_since(seen)}. As it now stands: {refusal}") from None

    def preview(self, command: Command) -> Plan:
        """What `command` would do, or its refusal. Nothing changes."""
        self._check_writable()
        return self.history.plan(command)

    def submit(self, command: Command, actor: Actor = GM, expected: Position | None = None) -> Plan:
        """Carry out `command`. It is on disk when this returns; on an error nothing has changed.

        `expected` is where the session stood for whoever gave it, by default where it was last
        seen to stand. If what the command was meant for has since changed, `Stale` is raised.
        """
        expected, self.file.playing = expected or self.position(), True
        self.file.poll()
        while True:
            if actor.origin in self.history.requests:
                raise AlreadyEntered("That has been entered already")
            if self._has_moved_on(command, actor, expected):
                raise Stale(f"{self._news_since(expected)}. {_NOT_ENTERED}")
            plan = self.preview(command)
            if actor.origin:
                plan = replace(plan, event=plan.event.model_copy(update={"by": actor.origin}))
            if self.file.append(plan, actor.name):
                return plan

    def enter(self, line: str, expected: Position | None = None) -> Plan | Help | None:
        """Read `line`, and submit it as the GM."""
        seen = expected or self.position()
        understood = self.read_since(seen, line)
        if understood.command is None or isinstance(understood.command, Help):
            return understood.command
        return self.carry_out(understood, understood.command, seen)

    def carry_out(self, understood: Understood, command: Command, expected: Position) -> Plan:
        """Submit a line's command as the GM. Of several, all are stored or none."""
        with self.file.batch() if understood.then else nullcontext():
            plan = self.submit(command, GM, expected)
            for line in understood.then:
                if isinstance(following := self.enter(line), Plan):
                    plan = replace(following, midway=plan)
        return understood.told(plan)

    def _has_moved_on(self, command: Command, actor: Actor, seen: Position) -> bool:
        """The one rule for whether a command has been overtaken since its giver last looked."""
        now = self.position()
        # A device's command was checked against the very step that it expects.
        if seen.agrees(now, Scope.STEP if actor.origin else command.scope):
            return False
        if actor.origin or not self.steps.only_phones_since(seen):
            return True
        renumbered = self.history.last_rewind > seen.step
        return not means_the_same(command, seen, now.snapshot, renumbered=renumbered)

    def _news_since(self, seen: Position) -> str:
        if self.steps.only_phones_since(seen):
            return f"{self.steps.from_phones(seen)}. Now: {self.table.board().headline}"
        return "Another program has moved this session on"

    def enter_all(self, lines: Iterable[str]) -> None:
        """Enter each of `lines`, and store all of them or none."""
        with self.file.batch():
            for line in lines:
                self.enter(line)

    def _check_writable(self) -> None:
        if damage := self.file.damage:
            raise Refusal(f"{damage}. It is read-only: export it as jsonl, and import that")
