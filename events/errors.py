"""What can go wrong with a log."""


class StoreError(Exception):
    """The file cannot be read or written. The message names the file and the cause."""


class Overtaken(StoreError):
    """Another program appended first, so nothing was stored."""


class Diverged(StoreError):
    """The file no longer continues the log that was read from it, so nothing was stored."""


class Unreadable(Diverged):
    """No whole log is at the path. That is also how a file looks while it is being copied."""


class BadEvent(Exception):
    """A stored event is missing, altered or impossible."""

    def __init__(self, seq: int, cause: str) -> None:
        super().__init__(f"event {seq} {cause}")
        self.seq, self.cause = seq, cause
