"""Events, and the record in which each is stored, chained to the one before by a digest."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache, lru_cache, reduce
from hashlib import blake2b
from operator import or_
from typing import Annotated, Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field, TypeAdapter, ValidationError, ValidationInfo

from events.errors import BadEvent
from events.frozen import Frozen, Text

_EVENTS_CACHED = 4096


class Origin(Frozen):
    """The device that an event came from, and the id that it gave the request."""

    device: Text
    request: Text


# Left out of the file for an event that came from the GM.
FromDevice = Annotated[Origin | None, Field(exclude_if=lambda origin: origin is None)]


class Event(Frozen):
    """Something that is stored. A subclass fixes `type`, its name in the file, for ever."""

    type: str

    # Where several classes share a type, the field that tells them apart.
    variant: ClassVar[str] = ""


class Record(Struct, frozen=True):
    """One row of the log. Its digest covers the row and the digest before it."""

    seq: int
    at: str
    type: str
    data: str
    receipt: str
    digest: str

    def digest_after(self, previous: str) -> str:
        """The digest that this row should have, if the row before it has the digest `previous`."""
        row = f"{previous}\n{self.seq}\n{self.at}\n{self.type}\n{self.data}\n{self.receipt}"
        return blake2b(row.encode(errors="replace"), digest_size=8).hexdigest()


def canonical(data: object) -> str:
    """`data` as JSON that is always spelt the same way, so that its digest can be checked."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def seal(event: Event, receipt: str, seq: int, previous: str) -> Record:
    """The record for `event`, to follow the record whose digest is `previous`."""
    record = Record(seq, now(), event.type, canonical(event.model_dump()), receipt, digest="")
    return replace(record, digest=record.digest_after(previous))


def nested_event(value: object, info: ValidationInfo) -> object:
    """Validates an event that is stored inside another, by the codec that is reading both."""
    if isinstance(value, dict) and isinstance(info.context, Codec):
        return info.context.parse_nested(value)
    return value


class Codec:
    """Checks records and turns them back into events, choosing each one's class by its `type`.

    Each class's validator is built only when a log holds such an event, to keep launches quick.
    """

    def __init__(self, entries: Iterable[type[Event]], steps: Iterable[type[Event]]) -> None:
        """Only `entries` may be nested in another event."""
        self._classes: dict[str, list[type[Event]]] = {}
        self._add(entries)
        self._nestable = set(self._classes)
        self._add(steps)
        # A night repeats the same few hundred rolls, and the target for replay needs this cache:
        # a night of 2,000 entries took 41 µs an event with it, and 49 µs without.
        self._parse_cached = lru_cache(_EVENTS_CACHED)(self._parse)

    def _add(self, classes: Iterable[type[Event]]) -> None:
        for cls in classes:
            self._classes.setdefault(cls.model_fields["type"].default, []).append(cls)

    def unseal(self, record: Record, seq: int, previous: str) -> Event:
        """The event in `record`, which must be number `seq` and follow `previous`."""
        if record.seq != seq:
            raise BadEvent(seq, "is missing")
        if record.digest != record.digest_after(previous):
            raise BadEvent(seq, "has been changed since it was stored")
        try:
            datetime.fromisoformat(record.at)
        except (TypeError, ValueError):
            raise BadEvent(seq, "has no readable time") from None
        if record.type not in self._classes:
            raise BadEvent(seq, f"has the unknown type {record.type!r}")
        try:
            return self._parse_cached(record.type, record.data)
        except ValidationError as error:
            fault = error.errors()[0]
            where = ".".join(map(str, fault["loc"]))
            raise BadEvent(seq, f"is malformed ({where}: {fault['msg']})") from None

    def shared(self, record: Record) -> Event:
        """The event in a record that was just sealed, as the object that equal events share."""
        return self._parse_cached(record.type, record.data)

    def parse_nested(self, fields: dict[str, object]) -> Event:
        kind = str(fields.get("type"))
        if kind not in self._nestable:
            raise ValueError(f"it holds the unknown type {kind!r}")
        return self._parse(kind, json.dumps(fields))

    def _parse(self, kind: str, data: str) -> Event:
        classes = self._classes[kind]
        if len(classes) == 1:
            return classes[0].model_validate_json(data, context=self)
        return _variants(tuple(classes)).validate_json(data, context=self)


@cache
def _variants(classes: tuple[type[Event], ...]) -> TypeAdapter[Event]:
    union: Any = reduce(or_, classes)
    return TypeAdapter(Annotated[union, Field(discriminator=classes[0].variant)])
