"""Asks the question at which the replay after a correction has stopped, if it has."""

from companion.engine.commands import Command, Resume
from companion.engine.input.command import Input
from companion.language.screen_words import ScreenCommand
from companion.session.open_session import OpenSession
from companion.session.steps import Missing


class Resuming:
    """Reads and submits the play screen's input, for whichever question the screen asks."""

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
        """`command`, changed so that answers go to a missing question."""
        if isinstance(command, Input) and self.missing:
            return Resume(command)
        return command

    def screen_command(self, line: str) -> ScreenCommand | None:
        return self.session.hints.screen_command(line, self.at)
