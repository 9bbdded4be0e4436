"""What can go wrong with a log."""


class StoreError(Exception):
    """The file cannot be read or written. The message names the file and the cause."""


class Overtaken(StoreError):
    """Another program appended first, so nothing was stored."""


class BadEvent(Exception):
    """A stored event is missing, altered or impossible."""

    def __init__(self, seq: int, cause: str) -> None:
        super().__init__(f"event {seq} {cause}")
        self.seq, self.cause = seq, cause
