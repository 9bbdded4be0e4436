"""Lines that wait behind a refused one, so that none is lost or given to the wrong question."""

from textual import events

from companion.tui.actions import KEYS

# Keys that come this close together were typed before the refusal could be seen.
_BURST_SECONDS = 0.03


class Backlog:
    def __init__(self) -> None:
        # The last is still open: no Enter has followed it.
        self.lines = [""]
        self._last_key = 0.0
        self._in_burst = False

    def __len__(self) -> int:
        return sum(map(bool, self.lines))

    def add(self, lines: list[str]) -> None:
        self.lines[-1:] = [self.lines[-1] + lines[0], *lines[1:]]

    def clear(self) -> None:
        self.lines = [""]

    def catch_burst(self) -> None:
        self._in_burst = True

    def caught(self, key: events.Key) -> bool:
        """Takes `key` if it is the rest of a burst that has met a refusal."""
        close, self._last_key = key.time - self._last_key < _BURST_SECONDS, key.time
        if not (self._in_burst and close):
            self._in_burst = False
        elif key.is_printable and key.character:
            self.add([key.character])
        elif key.key == "backspace" and self.lines[-1]:
            self.lines[-1] = self.lines[-1][:-1]
        elif key.key == "enter" and self.lines[-1]:
            self.lines.append("")
        elif key.key in KEYS and self:
            self.lines.insert(-1, KEYS[key.key])
        else:
            self._in_burst = False
        return self._in_burst
