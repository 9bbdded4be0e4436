"""An open session: reads commands, and stores what they do."""

import logging
from collections.abc import Callable, Iterable
from itertools import islice

from msgspec.structs import replace

from companion.engine.commands import Command
from companion.engine.entry import Scope
from companion.engine.names import noting_shortenings
from companion.errors import AlreadyEntered, Refusal, Stale
from companion.language import reader
from companion.language.history_commands import Help
from companion.session.actor import GM, Actor
from companion.session.history import SessionHistory
from companion.session.plan import Plan
from companion.session.position import Position
from companion.session.synced_session import SyncedSession, store_errors
from events.errors import Overtaken
from events.store import Head

MOVED_ON = "Another program has moved this session on: look at the table, then enter it again"
logger = logging.getLogger(__name__)


class OpenSession(SyncedSession):
    def read(self, line: str) -> Command | Help | None:
        """The command that `line` gives now. None for a blank line or a comment."""
        try:
            return reader.read(line, self.history.projection)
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
        expected, self.playing = expected or self.position(), True
        self.poll()
        return self._submit(command, actor, expected)

    def _submit(self, command: Command, actor: Actor, expected: Position) -> Plan:
        with store_errors():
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
                record = self.history.seal(plan)
                try:
                    self._save(self.history.head, Head.of(record), [record].copy)
                except Overtaken:
                    self._catch_up()
                else:
                    self.history.commit(plan, record)
                    logger.debug("%s stored event %d: %s", actor.name, record.seq, record.data)
                    return plan
                self._sync()

    def enter(self, line: str, expected: Position | None = None) -> Plan | Help | None:
        """Read `line`, and submit it as the GM."""
        with noting_shortenings() as remarks:
            outcome = self._enter(line, expected or self.position())
        return replace(outcome, remarks=tuple(remarks)) if isinstance(outcome, Plan) else outcome

    def _enter(self, line: str, expected: Position) -> Plan | Help | None:
        self.playing = True
        self.poll()
        try:
            command = self.read(line)
        except Refusal as refusal:
            if expected.agrees(self.position(), Scope.QUESTION):
                raise
            raise Stale(f"{MOVED_ON}. As it now stands: {refusal}") from None
        if command is None or isinstance(command, Help):
            return command
        return self._submit(command, GM, expected)

    def enter_all(
        self, lines: Iterable[str], each: Callable[[Plan | Help], None] = lambda _: None
    ) -> None:
        """Store all of `lines` or none. `each` is called after every line, before the save."""
        self.playing = True
        with store_errors():
            self._sync()
            head = self.history.head
            try:
                for line in lines:
                    command = self.read(line)
                    if isinstance(command, Help):
                        each(command)
                    elif command is not None:
                        plan = self.preview(command)
                        self.history.commit(plan, self.history.seal(plan))
                        each(plan)
                self._save_since(head)
            except BaseException:
                if self.history.head != head:
                    records, self.history = self.history.records, SessionHistory(self.id)
                    self.history.load(islice(records, head.seq))
                raise

    def _save_since(self, head: Head) -> None:
        if self._store and self.history.head == head:
            return
        self._save(head, self.history.head, lambda: islice(self.history.records, head.seq, None))

    def _check_writable(self) -> None:
        if self.damage:
            raise Refusal(f"{self.damage}. It is read-only: export it as jsonl, and import that")
