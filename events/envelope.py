"""Events, and the sealed record in which each is stored."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from hashlib import blake2b
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from events.errors import BadEvent

# No control character is ever stored, so whatever is read back is safe to print.
Text = Annotated[str, StringConstraints(pattern=r"^\P{Cc}*$")]


class Frozen(BaseModel):
    """Strict, because lax pydantic takes `True` and `"4"` for numbers."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)


class Event(Frozen):
    """Subclasses narrow `type` to one literal, which is their name in the file for ever."""

    type: str


class Record(NamedTuple):
    """One row of the log. Its digest covers the row and the digest before it."""

    seq: int
    at: str
    type: str
    data: str
    receipt: str
    digest: str


def canonical(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def digest(previous: str, seq: int, at: str, kind: str, data: str, receipt: str) -> str:
    row = f"{previous}\n{seq}\n{at}\n{kind}\n{data}\n{receipt}"
    return blake2b(row.encode(errors="replace"), digest_size=8).hexdigest()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def seal(event: Event, receipt: str, seq: int, previous: str) -> Record:
    """The record for `event`, to follow the record whose digest is `previous`."""
    fields = (seq, now(), event.type, canonical(event.model_dump()), receipt)
    return Record(*fields, digest(previous, *fields))


class Codec:
    """Opens records, given every class of event that a log may hold."""

    def __init__(self, classes: Iterable[type[Event]]) -> None:
        self._classes = {cls.model_fields["type"].default: cls for cls in classes}
        # A night repeats the same few hundred rolls, and frozen events can be shared.
        self._seen: dict[str, Event] = {}

    def unseal(self, record: Record, seq: int, previous: str) -> Event:
        """The event in `record`, which must be number `seq` and follow `previous`."""
        number, at, kind, data, receipt, stored = record
        if number != seq:
            raise BadEvent(seq, "is missing")
        if stored != digest(previous, seq, at, kind, data, receipt):
            raise BadEvent(seq, "has been changed since it was stored")
        try:
            datetime.fromisoformat(at)
        except (TypeError, ValueError):
            raise BadEvent(seq, "has no readable time") from None
        event = self._seen.get(data)
        if event is None:
            event = self._seen[data] = self._parse(record)
        return event

    def _parse(self, record: Record) -> Event:
        if record.type not in self._classes:
            raise BadEvent(record.seq, f"has the unknown type {record.type!r}")
        try:
            return self._classes[record.type].model_validate_json(record.data)
        except ValidationError as error:
            fault = error.errors()[0]
            where = ".".join(map(str, fault["loc"]))
            raise BadEvent(record.seq, f"is malformed ({where}: {fault['msg']})") from None
