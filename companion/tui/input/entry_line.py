"""The line that everything is typed into."""

import re
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input
from textual.widgets.input import Selection

from companion.language.reader import LONGEST_LINE
from companion.text import printable
from companion.tui.input.queued_lines import QueuedLines

_RECALLED = 200
# Some terminals report the number pad's keys by name, with no character.
_KEYPAD = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": "."}


def character_of(event: events.Key) -> str:
    """The character that the key types, or "" if it types none."""
    return _KEYPAD.get(event.key) or (event.character if event.is_printable else "") or ""


class SafeInput(Input):
    """An input that never holds a control character, which the terminal would obey."""

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(printable(text[: LONGEST_LINE + 1]), start, end)


class EntryLine(SafeInput):
    """An input with recall and completion. Its screen's bindings come before its own."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "recall(1)"),
        Binding("down", "recall(-1)"),
        Binding("tab", "complete(1)"),
        Binding("shift+tab", "complete(-1)"),
    ]

    class KeyQueued(Message):
        """A key went to `queued`, and not into the line."""

    class Pasted(Message):
        """Text was pasted. The line is unchanged: the screen decides what to do with it."""

        def __init__(self, lines: list[str]) -> None:
            super().__init__()
            self.lines = lines

    def __init__(
        self,
        complete: Callable[[str], list[str]],
        on_empty: Callable[[events.Key], bool] = lambda _: False,
        on_letter: Callable[[], None] = lambda: None,
    ) -> None:
        """`complete` gives each line that a line could be completed to.

        `on_empty` is offered each key that is pressed on an empty line, and says if it took it.
        `on_letter` is called as soon as one is in the line, so that both can show in one frame.
        """
        super().__init__(select_on_focus=False, id="entry")
        self.cursor_blink = False
        self.queued = QueuedLines()
        self._complete, self._on_empty, self._on_letter = complete, on_empty, on_letter
        self._typed: list[str] = []
        self._recalling = 0
        # The line that ↑ or ↓ has just brought back, until its Enter has been queried.
        self.recalled = ""
        self._completions: list[str] = []

    @property
    def content_width(self) -> int:
        # In steps, since each change of width lays the whole screen out again.
        return (super().content_width // 64 + 1) * 64

    def on_input_changed(self, changed: Input.Changed) -> None:
        if changed.value != self.value:  # In a burst, only the last is worth reading back.
            changed.stop()

    def put(self, text: str, *, selected: bool = False) -> None:
        self.value = printable(text[: LONGEST_LINE + 1])
        self.cursor_position = len(self.value)
        if selected:
            self.select_all()

    def put_around_cursor(self, before: str, selected: str, after: str) -> None:
        self.put(before + selected + after)
        self.selection = Selection(len(before), len(before + selected))

    def append_word(self, word: str) -> None:
        """Put a word at the cursor, in place of any selection, with spaces round it."""
        start, end = sorted(self.selection)
        before = f"{self.value[:start].rstrip()} {word}".strip()
        self.put_around_cursor(before, "", f" {self.value[end:].strip()}".rstrip())

    def remember(self, line: str) -> None:
        """Keep `line` for recall, unless it is blank."""
        if line.strip():
            self._typed = [*self._typed, line][-_RECALLED:]
        self._recalling, self.recalled = 0, ""

    async def on_key(self, event: events.Key) -> None:
        if await self._take_key(event):
            event.stop()
            event.prevent_default()

    async def _take_key(self, event: events.Key) -> bool:
        if self.queued.caught(event):
            self.post_message(self.KeyQueued())
            return True
        if not self.value and not self.queued and self._on_empty(event):
            return True
        if event.key in _KEYPAD:
            self.replace(_KEYPAD[event.key], *self.selection)
            return True
        if event.is_printable and event.character:
            in_burst = self.message_queue_size > 0
            self.replace(event.character, *self.selection)
            if not in_burst:
                self._on_letter()
            return True
        for binding in Binding.make_bindings(self.screen.BINDINGS):
            if binding.key == event.key and await self.app.run_action(binding.action, self.screen):
                return True
        return False

    def action_recall(self, back: int) -> None:
        self._recalling = max(0, min(len(self._typed), self._recalling + back))
        self.put(self._typed[-self._recalling] if self._recalling else "")
        self.recalled = self.value

    def action_complete(self, step: int) -> None:
        place = 0
        if self.value in self._completions and len(self._completions) > 1:
            place = self._completions.index(self.value) + step
        else:
            self._completions = self._complete(self.value)
        if self._completions:
            self.put(self._completions[place % len(self._completions)])

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self.post_message(self.Pasted(re.split(r"\r\n|\r|\n", event.text)))
