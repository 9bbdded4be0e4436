"""Resumes corrections by themselves, and sends answers to the question that a resume misses."""

from contextlib import suppress

from msgspec.structs import replace

from companion.engine.commands import Command, Correct, Resume
from companion.engine.input.command import Input
from companion.errors import Refusal
from companion.language.history_commands import Help
from companion.language.reader import read_at
from companion.session.actor import GM
from companion.session.open_session import OpenSession
from companion.session.plan import Plan
from companion.session.steps import Missing


class Resuming:
    """Stands between the play screen's input and the session."""

    def __init__(self, session: OpenSession) -> None:
        self.session = session
        # The step at which the GM gave up on what waits. It is not stored: a restart asks again.
        self._given_up_at: int | None = None

    @property
    def missing(self) -> Missing | None:
        """The question that the screen asks in place of the live one, if there is one."""
        given_up = self._given_up_at == self.session.position().step
        return None if given_up else self.session.steps.missing()

    @property
    def at(self) -> int | None:
        """The entry that the screen's question follows. None for the live question."""
        missing = self.missing
        return missing.at if missing else None

    def give_up(self) -> None:
        self._given_up_at = self.session.position().step

    def directed(self, command: Command) -> Command:
        """What `command` means on the screen."""
        if isinstance(command, Correct):
            return replace(command, resume=True)
        if isinstance(command, Input) and self.missing:
            return Resume(command)
        return command

    def read(self, line: str) -> Command | Help | None:
        """Answers are read where the question is, and every other command at the end."""
        if missing := self.missing:
            with suppress(Refusal):  # It may be a command that only makes sense at the end.
                answers = read_at(line, self.session.table.snapshot(missing.at))
                if isinstance(answers, Input):
                    return Resume(answers)
        command = self.session.read(line)
        return command if command is None or isinstance(command, Help) else self.directed(command)

    def submit(self, command: Command) -> Plan:
        return self.session.submit(self.directed(command), GM)

    def enter(self, line: str) -> Plan | Help | None:
        try:
            command = self.read(line)
        except Refusal:
            # The session words the refusal, since another program's step may be its cause.
            command = None
            if self.missing:
                raise
        if isinstance(command, Correct | Resume):
            return self.submit(command)
        return self.session.enter(line)
