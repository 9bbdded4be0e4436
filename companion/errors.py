"""The errors that a user is meant to read."""

from collections.abc import Iterable

from companion.text import printable


class CompanionError(Exception):
    """Something could not be done. The message names the cause and is safe to print."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class Refusal(CompanionError):
    """A line was not accepted, and nothing was stored."""

    def __init__(self, message: str, *, suggestion: str = "", others: Iterable[str] = ()) -> None:
        super().__init__(message)
        # A whole line that the message offers in its place, if it offers one.
        self.suggestion = suggestion
        # Any more that it offers after that one.
        self.others = tuple(others)


class Stale(Refusal):
    """A command was meant for a question, match or step that is no longer the current one."""


class AlreadyEntered(Refusal):
    """A device has sent a request again that was carried out the first time."""
