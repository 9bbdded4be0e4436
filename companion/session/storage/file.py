"""A session's history, kept in step with a file that others may write, replace or delete."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep
from typing import Literal

from companion.errors import CompanionError
from companion.session import folder
from companion.session.folder import existing
from companion.session.history import SessionHistory, salvage
from companion.session.plan import Plan
from companion.session.storage.inbox import Inbox, remove_abandoned
from companion.session.storage.rescue import moved_file, rescue
from companion.text import listed, printable
from events.envelope import Record
from events.errors import BadEvent, Diverged, Overtaken, StoreError, Unreadable
from events.schema import FORMAT
from events.store import Head, Store, stat_signature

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


class SessionFile:
    """Stores a session's steps, and reads those that other programs store.

    `history` is a new object whenever the file is read afresh, so keep no reference to it.
    """

    def __init__(
        self, path: Path, missing: Literal["refuse", "create", "defer"] = "refuse"
    ) -> None:
        """With `defer`, a missing file is made only once there is something to store."""
        self.history = SessionHistory(os.urandom(8).hex())
        self.path = path
        # Whether this program enters steps. If the file is then lost or replaced, the session is
        # rescued to a new file. A program that only reads shows whatever is now at the path.
        self.playing = False
        # False if another program is to rescue it. Nothing is then stored until `follow`.
        self.rescues = True
        # True while it has no file and needs none: it was deleted on purpose, or is only read.
        self.absent = False
        # Messages for the user: that the session was rescued, and that a rescue has failed.
        self.moved = self.unsaved = self._news = ""
        # How the file looked at the last poll that read it, and when that was.
        self._polled: tuple[tuple[int, ...], float] = (), 0.0
        # Why the session is read-only, if it is.
        self.damage = ""
        self._store: Store | None = None
        self._inbox: Inbox | None = None
        self._closed = self._batching = False
        with store_errors():
            if missing == "refuse" or os.path.lexists(path):
                existing(path)
                self._load()
            elif missing == "create":
                try:
                    self._save([], self.history.head)
                except Overtaken:
                    self._load()

    def close(self) -> None:
        """Stop using the file. A played session whose file has gone is rescued first."""
        if self.playing and self._store and not (self._closed or self.damage):
            with suppress(StoreError):
                self._check_file(self._store)
        if self._inbox:
            self._inbox.close()
        remove_abandoned()
        self._closed = True

    def listen(self) -> Inbox:
        """Open an inbox for the steps that other programs store. Playing opens one anyway."""
        if not (self._inbox and self._inbox.path == self.path and self._inbox.is_open):
            if self._inbox:
                self._inbox.close()
            self._inbox = Inbox(self.path)
        return self._inbox

    def _received(self, head: Head) -> list[Record]:
        """What other programs have stored in this file after `head`."""
        return self._inbox.after(head) if self._inbox and self._inbox.path == self.path else []

    @property
    def name(self) -> str:
        return printable(self.path.stem)

    def take_news(self) -> str:
        """The message that the file has moved, or nothing if it has been taken already."""
        news, self._news = self._news, ""
        return news

    def take_json_news(self) -> dict[str, str]:
        """Like `take_news`, as the keys to add to a JSON reply."""
        news = self.take_news()
        return {"notice": news, "path": str(self.path)} if news else {}

    def follow(self, path: Path) -> None:
        """Read the file at `path` from the next refresh on."""
        self.path = path

    def catch_up(self) -> None:
        """Like `refresh`, but it waits for a file that is locked, and raises if it cannot read."""
        with store_errors():
            self._sync()
            if not (self.damage or self.absent):
                self._catch_up()

    def refresh(self) -> bool:
        """Read what is new in the file, unless it is locked. True if anything has changed."""
        before = (self.history.head, self._store, self.damage, self.unsaved, self.absent)
        try:
            self._sync()
        except StoreError as error:
            logger.info("Not refreshed: %s", error)
        return before != (self.history.head, self._store, self.damage, self.unsaved, self.absent)

    def poll(self) -> bool:
        """A `refresh` that is cheap enough to call many times a second."""
        if self._batching:
            return False
        try:
            look = stat_signature(self.path)
        except OSError:
            look = ()
        # A file's time is too coarse to show every write, so it is not trusted for long.
        last_look, last_time = self._polled
        if look == last_look and monotonic() < last_time + _TRUSTED_SECONDS and not self._closed:
            return False
        self._polled = look, monotonic()
        return self.refresh()

    @property
    def format(self) -> int:
        """The format that the file is in."""
        return self._store.format if self._store else FORMAT

    def records(self) -> list[Record]:
        """Every stored event, up to any damage."""
        return self.history.records

    def append(self, plan: Plan, actor: str) -> bool:
        """Store the planned step, and add it to the history. Every step is stored this way.

        If another program has stored one first, that is taken in instead, and this returns False.
        """
        record = self.history.seal(plan)
        with store_errors():
            try:
                if not self._batching:
                    self._save([record], self.history.head)
            except Overtaken:
                self._catch_up()
                self._sync()
                return False
        self.history.commit(plan, record)
        logger.debug("%s stored event %d: %s", actor, record.seq, record.data)
        return True

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Hold back the steps that are appended in the block, and store all of them or none."""
        if self._batching:
            yield
            return
        self.playing = True
        with store_errors():
            self._sync()
            head, self._batching = self.history.head, True
            try:
                yield
                if self._store is None or self.history.head != head:
                    self._save(self.history.records[head.seq :], head)
            except BaseException:
                if self.history.head != head:
                    kept = self.history.records[: head.seq]
                    self.history = SessionHistory(self.history.session_id)
                    self.history.load(kept)
                raise
            finally:
                self._batching = False

    def _sync(self) -> None:
        if self._closed:
            raise CompanionError(f"The session {self.name} has been closed")
        if self._store and self._store.path != self.path:
            self._load()
        elif self._store and not self.damage and self._check_file(self._store):
            self._catch_up()
        if self.playing and self._store and not self.damage:
            self.listen()

    def _check_file(self, store: Store) -> bool:
        """Follow, rescue or reload a file that has gone. True if there are new events to read."""
        # A file that is being copied over is unreadable for a moment.
        patience = COPYING_SECONDS if self.playing and not self.unsaved else 0
        deadline = monotonic() + patience
        while True:
            try:
                # An older copy may have all that this program has read, and lack another's entries.
                received = self._received(self.history.head) if self.playing else []
                known = Head.of(received[-1]) if received else self.history.head
                more = store.has_more(known) or bool(received)
            except Diverged as error:
                if self._follow_move(store, known):
                    return True
                if not self.playing:
                    self.absent = True
                    self._load()
                if self.absent or not self.playing:
                    return False
                if isinstance(error, Unreadable) and monotonic() < deadline:
                    sleep(0.02)
                    continue
                self._rescue(store, self.history.head)
                return True
            except StoreError:
                return False  # It is locked or out of reach, which a save will report.
            self.unsaved, self.absent = "", False
            return more

    def _follow_move(self, lost: Store, head: Head) -> Store | None:
        """Go on in the file if it has been renamed, and return it. Note if it has been deleted."""
        store = moved_file(lost, head, self._inbox.destinations() if self._inbox else [])
        if store is None:
            return None
        if store.path.parent == folder.deleted():
            if not self.absent:
                self._news = f"{self.name} has been deleted. Entering more brings it back as a copy"
            self.absent = True
            return None
        self._news = printable(f"{self.name} has been renamed {store.path.stem}")
        self._store, self.path, self.unsaved, self.absent = store, store.path, "", False
        return store

    def _rescue(self, lost: Store, head: Head, beyond: Sequence[Record] = ()) -> Store:
        """Rescue the session to a new file, leaving whatever is at the old path alone.

        The new file has the log up to `head`, then `beyond` or else what others have stored.
        """
        records = [*self.history.records[: head.seq], *(beyond or self._received(head))]
        fate = "replaced" if os.path.lexists(self.path) else "deleted"
        what = printable(f"{self.path.name} was {fate}")
        if not self.rescues:
            self.unsaved = f"{what}, and the session has no file"
            raise StoreError(self.unsaved)
        try:
            store, forks = rescue(lost, head, records)
        except StoreError as error:
            self.unsaved = f"{what}, and the session has no file. {error}"
            raise StoreError(self.unsaved) from None
        self._store, self.path, self.unsaved, self.absent = store, store.path, "", False
        self.listen()
        saved = "Every entry made here" if forks else "Every entry"
        told = f"{what}. {saved} is saved beside it, and play goes on in the session {self.name}"
        if forks:
            told += f". Other entries of this night are in {listed([fork.stem for fork in forks])}"
        self.moved = self._news = printable(told)
        logger.warning("%s", self.moved)
        return store

    def _load(self) -> None:
        store = Store(self.path)
        records, unreadable = store.read()
        self._store, self.absent = store, False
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

    def _save(self, records: Sequence[Record], head: Head) -> None:
        """Store `records` after `head`, rescuing the session if its file has been lost."""
        store = self._store
        if store is None:
            Store.create(self.path, self.history.session_id, records)
            self._store = Store(self.path)
            if self.playing:
                self.listen()
            return
        end = Head.of(records[-1])
        while True:
            inbox = self.listen()
            try:
                store.append(head, records)
            except Diverged:
                store = self._follow_move(store, head) or self._rescue(store, head)
                continue
            inbox.send(records)
            # If the file was lost before they were sent, others may have gone on without them.
            if not _has_lost(store, end) or self._follow_move(store, end):
                return
            store = self._rescue(store, head, records)
            if store.holds(end):
                return


def _has_lost(store: Store, head: Head) -> bool:
    try:
        store.has_more(head)
    except StoreError as error:
        return isinstance(error, Diverged)
    return False
