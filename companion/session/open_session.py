"""An open session: the one way in for commands, and the one way out for what they have done."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, Self

from msgspec.structs import replace

from companion.engine.commands import Command
from companion.engine.replay.entry import Scope
from companion.engine.views.json_state import prompt_of, state_of
from companion.errors import AlreadyEntered, Refusal, Stale
from companion.language import reader
from companion.language.history_commands import Help
from companion.session.actor import GM, Actor
from companion.session.devices.seat_file import SeatFile
from companion.session.hints import Hints
from companion.session.history import SessionHistory
from companion.session.matches import Matches
from companion.session.overtaken import means_the_same
from companion.session.plan import Plan
from companion.session.position import Position
from companion.session.steps import Steps
from companion.session.storage.file import SessionFile
from companion.session.table import Table

MOVED_ON = "Another program has moved this session on: look at the table, then enter it again"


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
        self.hints = Hints(self.file, self.table)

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
            if waiting := self.history.waiting():
                state["set_aside"] = waiting
            if missing := self.steps.missing():
                state["missing"] = prompt_of(self.table.snapshot(missing.at))
        return state

    def read(self, line: str, remarks: list[str] | None = None) -> Command | Help | None:
        """The command that `line` gives now. None for a blank line or a comment.

        What the reply should say about how it was read is added to `remarks`.
        """
        try:
            guests = SeatFile().admitted(self.id) if any(map(str.isalpha, line)) else []
            remarks = [] if remarks is None else remarks
            return reader.read(line, self.history.projection, remarks, guests)
        except Refusal:
            self._check_writable()  # The damage is more likely the cause.
            raise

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
            # A device's command was checked against the very step that it expects.
            scope = Scope.STEP if actor.origin else command.scope
            if not expected.agrees(self.position(), scope):
                raise Stale(MOVED_ON)
            plan = self.preview(command)
            if actor.origin:
                plan = replace(plan, event=plan.event.model_copy(update={"by": actor.origin}))
            if self.file.append(plan, actor.name):
                return plan

    def enter(self, line: str, expected: Position | None = None) -> Plan | Help | None:
        """Read `line`, and submit it as the GM."""
        seen, seen_entries = self.table.snapshot(), self.entries
        begun, self.file.playing = expected or self.position(), True
        self.file.poll()
        by_phones = self.steps.only_phones_since(begun)
        remarks: list[str] = []
        try:
            command = self.read(line, remarks)
        except Refusal as refusal:
            if begun.agrees(self.position(), Scope.QUESTION):
                raise
            news = self._phones_news(begun) if by_phones else MOVED_ON
            raise Stale(f"{news}. As it now stands: {refusal}") from None
        if command is None or isinstance(command, Help):
            return command
        if by_phones and not begun.agrees(self.position(), command.scope):
            # Entries that a phone has taken back or changed may have moved the others' numbers.
            numbers_hold = seen_entries if self.history.last_rewind <= begun.step else 0
            if expected or not means_the_same(command, seen, numbers_hold, self.table.snapshot()):
                advice = "Your line was not entered: if it is still right, enter it again"
                raise Stale(f"{self._phones_news(begun)}. {advice}")
            begun = self.position()
        plan = self.submit(command, GM, begun)
        return replace(plan, remarks=(*remarks, *plan.remarks))

    def _phones_news(self, since: Position) -> str:
        return f"{self.steps.from_phones(since)}. Now: {self.table.board().headline}"

    def enter_all(self, lines: Iterable[str]) -> None:
        """Enter each of `lines`, and store all of them or none."""
        with self.file.batch():
            for line in lines:
                self.enter(line)

    def _check_writable(self) -> None:
        if damage := self.file.damage:
            raise Refusal(f"{damage}. It is read-only: export it as jsonl, and import that")
