"""A log's records in memory, at a small fraction of their size."""

import zlib
from collections.abc import Iterator

from msgspec import msgpack

from events.envelope import Record

_BATCH_CHARACTERS = 500_000


class PackedRecords:
    """An append-only sequence, compressed a batch at a time."""

    def __init__(self) -> None:
        self._batches: list[bytes] = []
        self._latest: list[Record] = []
        self._count = self._characters = 0

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Record]:
        for batch in self._batches:
            yield from map(Record._make, msgpack.decode(zlib.decompress(batch)))
        yield from self._latest

    def append(self, record: Record) -> None:
        self._latest.append(record)
        self._count += 1
        self._characters += len(record.data)
        if self._characters >= _BATCH_CHARACTERS:
            self._batches.append(zlib.compress(msgpack.encode(self._latest), level=1))
            self._latest, self._characters = [], 0
