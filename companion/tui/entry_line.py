"""The line that everything is typed into."""

import re
from collections.abc import Callable, Iterable

from textual import events
from textual.widgets import Input

from companion.language.reader import LONGEST_LINE
from companion.text import printable

_RECALLED = 200


class SafeInput(Input):
    """An input that never holds a control character, which the terminal would obey."""

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(printable(text[: LONGEST_LINE + 1]), start, end)

    async def _on_key(self, event: events.Key) -> None:
        # The stock handler runs after this one, and inserts letters. Editing keys are done here
        # too, rather than after a trip up to the app, so that they take effect in the same frame.
        if self.take_key(event) or (not event.is_printable and await self._edit(event.key)):
            event.stop()
            event.prevent_default()

    def take_key(self, event: events.Key) -> bool:
        return False

    async def _edit(self, key: str) -> bool:
        for binding in self._bindings.key_to_bindings.get(key, []):
            if await self.app.run_action(binding.action, self):
                return True
        return False


class EntryLine(SafeInput):
    def __init__(
        self,
        on_key: Callable[[events.Key], bool],
        on_edit: Callable[[], None],
        complete: Callable[[str], list[str]],
        on_paste: Callable[[list[str]], None] | None = None,
    ) -> None:
        """`on_key` says if it took the key. Without `on_paste`, a paste gives its first line."""
        super().__init__(select_on_focus=False, id="entry")
        self.cursor_blink = False
        self._offer_key, self._give_lines, self._complete = on_key, on_paste, complete
        self._edited = on_edit
        self._typed: list[str] = []
        self._recalling = 0
        self._completions: list[str] = []

    @property
    def content_width(self) -> int:
        # In steps, since each change of width lays the whole screen out again.
        return (super().content_width // 64 + 1) * 64

    def on_input_changed(self, changed: Input.Changed) -> None:
        # Here rather than on the screen, so that a letter and its read-back share one repaint.
        if changed.value == self.value:  # In a burst, only the last is worth reading back.
            self._edited()

    def put(self, text: str, *, selected: bool = False) -> None:
        self.value = printable(text[: LONGEST_LINE + 1])
        self.cursor_position = len(self.value)
        if selected:
            self.select_all()

    def append_word(self, word: str) -> None:
        kept = "" if self.selected_text == self.value else self.value
        self.put(f"{kept} {word}".strip())

    def remember(self, lines: Iterable[str]) -> None:
        self._typed = [*self._typed, *lines][-_RECALLED:]
        self._recalling = 0

    def take_key(self, event: events.Key) -> bool:
        if self._offer_key(event):
            return True
        key = event.key
        if key in ("up", "down"):
            self._recalling = max(
                0, min(len(self._typed), self._recalling + (1 if key == "up" else -1))
            )
            self.put(self._typed[-self._recalling] if self._recalling else "")
        elif key in ("tab", "shift+tab"):
            place = 0
            if self.value in self._completions and len(self._completions) > 1:
                place = self._completions.index(self.value) + (1 if key == "tab" else -1)
            else:
                self._completions = self._complete(self.value)
            if self._completions:
                self.put(self._completions[place % len(self._completions)])
        else:
            return False
        return True

    def _on_paste(self, event: events.Paste) -> None:
        if self._give_lines:
            event.stop()
            event.prevent_default()
            self._give_lines(re.split(r"\r\n|\r|\n", event.text))
