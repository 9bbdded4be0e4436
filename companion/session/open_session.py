"""An open session: its history, kept in step with its file."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from time import monotonic, sleep
from typing import Literal, Self

from msgspec.structs import replace

from companion.engine.commands import Command
from companion.engine.entry import Scope
from companion.engine.names import noting_shortenings
from companion.errors import AlreadyEntered, CompanionError, Refusal, Stale
from companion.language import reader
from companion.language.history_commands import Help
from companion.session.actor import GM, Actor
from companion.session.folder import existing
from companion.session.history import SessionHistory, salvage
from companion.session.plan import Plan
from companion.session.position import Position
from companion.session.queries import SessionQueries
from companion.session.rescue import rescue
from companion.text import printable
from events.envelope import Record
from events.errors import BadEvent, Diverged, Overtaken, StoreError, Unreadable
from events.records import PackedRecords
from events.schema import FORMAT
from events.store import Head, Store, look_of

MOVED_ON = "Another program has moved this session on: look at the table, then enter it again"
COPYING_SECONDS = 1.0
logger = logging.getLogger(__name__)
_TRUSTED_SECONDS = 0.25


@contextmanager
def store_errors() -> Iterator[None]:
    """Turns the store's errors into ones that the user is shown."""
    try:
        yield
    except StoreError as error:
        logger.warning("%s", error)
        raise CompanionError(str(error)) from None


class OpenSession(SessionQueries):
    def __init__(
        self, path: Path, missing: Literal["refuse", "create", "defer"] = "refuse"
    ) -> None:
        """With `defer`, a missing file is made only once there is something to store."""
        super().__init__(SessionHistory(os.urandom(8).hex()))
        self.path = path
        # When the file stops continuing it, a session that is being played moves to a new file,
        # and one that is only being read follows the old path.
        self.playing = False
        # If not, another program makes the new file, and nothing is stored until `follow` names it.
        self.rescues = True
        # What to tell the user if it has moved, and if it had to but could not.
        self.moved = self.unsaved = self._news = ""
        # How the file looked when it was last polled or saved to, and when that was.
        self._polled: tuple[tuple[int, ...], float] = (), 0.0
        # Why the session is read-only, if it is.
        self.damage = ""
        self._store: Store | None = None
        self._closed = False
        with store_errors():
            if missing == "refuse" or os.path.lexists(path):
                existing(path)
                self._load()
            elif missing == "create":
                try:
                    self._save(self.history.head, [])
                except Overtaken:
                    self._load()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """If the file has gone from under a session that was played, it is rescued first."""
        if self.playing and self._store and not (self._closed or self.damage):
            with suppress(StoreError):
                self._check_file(self._store)
        self._closed = True

    @property
    def title(self) -> str:
        """The night's title or, without one, the session's name."""
        return self.given_title or self.name

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    def take_news(self) -> str:
        """`moved`, once for each move."""
        news, self._news = self._news, ""
        return news

    def take_json_news(self) -> dict[str, str]:
        """The same, as the keys that it adds to a JSON reply."""
        news = self.take_news()
        return {"notice": news, "path": str(self.path)} if news else {}

    def follow(self, path: Path) -> None:
        """Read the file at `path` from the next refresh on."""
        self.path = path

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
                    self._save(self.history.head, [record])
                except Diverged:
                    # The check above passes over a file that is locked.
                    self._move()
                except Overtaken:
                    self._catch_up()
                else:
                    self.history.commit(plan, record)
                    self._polled = self._look(), monotonic()
                    logger.debug("%s stored event %d: %s", actor.name, record.seq, record.data)
                    return plan
                self._sync()

    def catch_up(self) -> None:
        """Like `refresh`, but it waits for a file that is locked, and raises if it cannot read."""
        with store_errors():
            self._sync()
            if not self.damage:
                self._catch_up()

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
        try:
            self._save(head, islice(self.history.records, head.seq, None))
        except Diverged:
            self._move()

    def refresh(self) -> bool:
        """Take in what has happened to the file, if it is free. True if anything has changed."""
        before = (self.history.head, self._store, self.damage, self.unsaved)
        try:
            self._sync()
        except StoreError as error:
            logger.info("Not refreshed: %s", error)
        return before != (self.history.head, self._store, self.damage, self.unsaved)

    def poll(self) -> bool:
        """A `refresh` that is cheap enough to call many times a second."""
        look = self._look()
        # A file's time is too coarse to show every write, so it is not trusted for long.
        last_look, last_time = self._polled
        if look == last_look and monotonic() < last_time + _TRUSTED_SECONDS and not self._closed:
            return False
        self._polled = look, monotonic()
        return self.refresh()

    def _look(self) -> tuple[int, ...]:
        try:
            return look_of(self.path)
        except OSError:
            return ()

    @property
    def format(self) -> int:
        """The format that the file is in."""
        return self._store.format if self._store else FORMAT

    def records(self) -> PackedRecords:
        """Every stored event, up to any damage."""
        return self.history.records

    def _check_writable(self) -> None:
        if self.damage:
            raise Refusal(f"{self.damage}. It is read-only: export it as jsonl, and import that")

    def _sync(self) -> None:
        if self._closed:
            raise CompanionError(f"The session {self.name} has been closed")
        if self._store and self._store.path != self.path:
            self._load()
        elif self._store and not self.damage and self._check_file(self._store):
            self._catch_up()

    def _check_file(self, store: Store) -> bool:
        """Deal with a file that has been replaced or deleted. True if there is more to read."""
        # A file that is being copied over is unreadable for a moment.
        patience = COPYING_SECONDS if self.playing and not self.unsaved else 0
        deadline = monotonic() + patience
        while True:
            try:
                more = store.has_more(self.history.head)
            except Diverged as error:
                if isinstance(error, Unreadable) and monotonic() < deadline:
                    sleep(0.02)
                    continue
                if self.playing:
                    self._move()
                else:
                    self._load()
                return self.playing
            except StoreError:
                return False  # It is locked or out of reach, which a save will report.
            self.unsaved = ""
            return more

    def _move(self) -> None:
        """Leave the file as it is, and go on in a new one."""
        fate = "replaced" if os.path.lexists(self.path) else "deleted"
        what = printable(f"{self.path.name} was {fate}")
        if not self.rescues:
            self.unsaved = f"{what}, and the session has no file"
            raise StoreError(self.unsaved)
        try:
            self._store = rescue(self.history, self.path)
        except StoreError as error:
            self.unsaved = f"{what}, and the session has no file. {error}"
            raise StoreError(self.unsaved) from None
        self.path, self.unsaved = self._store.path, ""
        self.moved = self._news = (
            f"{what}. Every entry is saved beside it, and play goes on in the session {self.name}"
        )
        logger.warning("%s", self.moved)

    def _load(self) -> None:
        store = Store(self.path)
        records, unreadable = store.read()
        self._store = store
        self.history, bad = salvage(store.session_id, records)
        bad = bad or unreadable
        self.damage = printable(f"{self.path} is damaged: {bad}") if bad else ""
        logger.info("Loaded %d events from %s. %s", self.history.seq, self.path, self.damage)

    def _catch_up(self) -> None:
        if self._store:
            records, unreadable = self._store.read(self.history.head)
            try:
                self.history.load(records)
            except BadEvent as bad:
                unreadable = bad
            if unreadable:
                self._load()
        else:
            self._load()

    def _save(self, head: Head, records: Iterable[Record]) -> None:
        if self._store:
            self._store.append(head, records)
        else:
            Store.create(self.path, self.id, records)
            self._store = Store(self.path)
