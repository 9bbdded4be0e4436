"""An open session: the ledger, kept in step with its file."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Self

from companion.entries import Answers
from companion.errors import CompanionError, Refusal
from companion.language.reader import Amend, Help, Travel, read
from companion.table.ledger import Ledger, salvage
from companion.table.plan import Plan
from companion.table.sessions import existing
from companion.text import printable
from events.envelope import Record
from events.errors import BadEvent, Overtaken, StoreError
from events.store import Store

MOVED_ON = "Another program has moved this session on: look at the table, then enter it again"


@contextmanager
def store_errors() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise CompanionError(str(error)) from None


class Table:
    def __init__(
        self, path: Path, missing: Literal["refuse", "create", "defer"] = "refuse"
    ) -> None:
        """With `defer`, a missing file is made only once there is something to store."""
        self.path, self.name = path, printable(path.stem)
        self.ledger = Ledger(os.urandom(8).hex())
        # Why the session is read-only, if it is.
        self.damage = ""
        self._store: Store | None = None
        with store_errors():
            if missing == "refuse" or os.path.lexists(path):
                self._load()
            elif missing == "create":
                try:
                    self._save([])
                except Overtaken:
                    self._load()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._store:
            self._store.close()

    def _load(self) -> None:
        store = self._store = self._store or Store(existing(self.path))
        records, unreadable = store.read()
        self.ledger, bad = salvage(store.session_id, records)
        bad = bad or unreadable
        self.damage = printable(f"{self.path} is damaged: {bad}") if bad else ""

    def records(self) -> list[Record]:
        """Every stored event, up to any damage."""
        with store_errors():
            return self._store.read()[0][: self.ledger.seq] if self._store else []

    def _is_behind(self) -> bool:
        return not self.damage and self._store is not None and self._store.has_more(self.ledger.seq)

    def refresh(self) -> bool:
        """Take in what other programs have stored, if the file is free. Says if there was any."""
        if not self._is_behind():
            return False
        try:
            self._catch_up()
        except StoreError:
            return False
        return True

    def _catch_up(self) -> None:
        if self._store and self._store.replaced:
            old, self._store = self._store, Store(self.path)
            old.close()
            self._load()
        elif self._store:
            records, unreadable = self._store.read(self.ledger.seq)
            try:
                self.ledger.absorb(records)
            except BadEvent as bad:
                unreadable = bad
            if unreadable:
                self._load()

    def position(self) -> object:
        """Equal at two moments if the very same question is waiting."""
        frame = self.ledger.frames[-1]
        if frame.mark is None or (match := frame.resume()) is None:
            return None
        answered = sum(not callable(move) for move in frame.mark.moves)
        return frame.number, match.game.turn, answered, match.question

    def preview(self, line: str) -> Plan | Help | None:
        """What `line` would do, or its refusal. None for a blank line or a comment."""
        said = read(line, self.ledger.frames[-1])
        if said is None or isinstance(said, Help):
            return said
        if self.damage:
            raise Refusal(f"{self.damage}. It is read-only: export it as jsonl, and import that")
        return self.ledger.plan(said)

    def enter(self, line: str) -> Plan | Help | None:
        """Do what `line` says. It is on disk when this returns; on an error nothing has changed."""
        with store_errors():
            while True:
                if self._is_behind():
                    self._catch_up_before(line)
                plan = self.preview(line)
                if not isinstance(plan, Plan):
                    return plan
                record = self.ledger.seal(plan)
                try:
                    self._save([record])
                except Overtaken:
                    self._catch_up_before(line)
                else:
                    self.ledger.commit(plan, record)
                    return plan

    def _catch_up_before(self, line: str) -> None:
        """Catch up with another program, refusing `line` if it was meant for the table before."""
        frame, position = self.ledger.frames[-1], self.position()
        self._catch_up()
        try:
            said = read(line, frame)
        except Refusal as refusal:
            if position == self.position():
                return
            raise Refusal(f"{MOVED_ON}. Before that: {refusal}") from None
        stale = isinstance(said, Answers) and position != self.position()
        if stale or isinstance(said, Travel | Amend):
            raise Refusal(MOVED_ON)

    def enter_all(self, lines: Iterable[str], each: Callable[[Plan | Help], None]) -> None:
        """Store all of `lines` or none. `each` sees the table after every line, before the save."""
        records = []
        with store_errors():
            try:
                for line in lines:
                    plan = self.preview(line)
                    if isinstance(plan, Plan):
                        records.append(self.ledger.seal(plan))
                        self.ledger.commit(plan, records[-1])
                    if plan:
                        each(plan)
                self._save(records)
            except (CompanionError, StoreError):
                self.ledger = Ledger(self.ledger.session_id)
                if self._store:
                    self._load()
                raise

    def _save(self, records: list[Record]) -> None:
        if self._store:
            self._store.append(records)
        else:
            Store.create(self.path, self.ledger.session_id, records)
            self._store = Store(self.path)
