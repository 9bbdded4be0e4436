"""Lines that wait behind a refused one, so that none is lost or given to the wrong question."""

from textual import events

from companion.tui.actions import SHORTCUTS, Request

# Keys that come this close together were typed before the refusal could be seen.
_BURST_SECONDS = 0.03


class QueuedLines:
    def __init__(self) -> None:
        # Whole lines, and the requests of shortcuts that were pressed among them.
        self.lines: list[str | Request] = []
        # The last line, which no Enter has followed.
        self._unfinished = ""
        self._last_key = 0.0
        self._in_burst = False

    def __len__(self) -> int:
        return sum(item != "" for item in (*self.lines, self._unfinished))

    def add(self, lines: list[str]) -> None:
        """The first of `lines` continues the unfinished line, and the last is left unfinished."""
        *whole, self._unfinished = self._unfinished + lines[0], *lines[1:]
        self.lines += whole

    def pop(self) -> str | Request:
        """The next waiting item or, when there is none, the unfinished line."""
        if self.lines:
            return self.lines.pop(0)
        line, self._unfinished = self._unfinished, ""
        return line

    def clear(self) -> None:
        self.lines, self._unfinished = [], ""

    def catch_burst(self) -> None:
        self._in_burst = True

    def caught(self, key: events.Key) -> bool:
        """Queue `key` if it came too soon after a refusal to be a reply to it. True if so."""
        close, self._last_key = key.time - self._last_key < _BURST_SECONDS, key.time
        if not (self._in_burst and close):
            self._in_burst = False
        elif key.is_printable and key.character:
            self._unfinished += key.character
        elif key.key == "backspace" and self._unfinished:
            self._unfinished = self._unfinished[:-1]
        elif key.key == "enter" and self._unfinished:
            self.add(["", ""])
        elif key.key in SHORTCUTS and self:
            self.lines.append(SHORTCUTS[key.key])
        else:
            self._in_burst = False
        return self._in_burst
