"""The log: browse it, search it, see the table as it stood, and mend an entry."""

import re
from functools import partial

from textual import events
from textual.app import ComposeResult

from companion.errors import CompanionError
from companion.language.completion import complete
from companion.language.words import whole_number
from companion.story.board import board_of
from companion.story.line import stressed
from companion.table.plan import Plan
from companion.table.table import Table
from companion.text import clip, fold
from companion.tui.canvas import Canvas
from companion.tui.draw import log, prompt, stage
from companion.tui.draw.rows import Row, Span, keys
from companion.tui.entry_line import EntryLine
from companion.tui.readback import Notice, read_back, refusal, told
from companion.tui.screens.base import POLL_SECONDS, CanvasScreen

_MOVES = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
# Keys that mean nothing at the table, to which a correction returns.
_MENDS = {"f7": "fix", "f8": "insert", "f9": "drop"}
_WHOLE_MEND = re.compile(r"(fix|insert|drop)\s+(\d{1,9})\s*(.*)", re.IGNORECASE)
_SEARCH_HINT = "Type to search, or a number to go there"


class HistoryScreen(CanvasScreen[Notice | None]):
    """Closes with the report of a correction, if one was made."""

    def __init__(self, table: Table, query: str = "") -> None:
        super().__init__()
        self.table, self._cursor = table, len(table.ledger.history)
        self.entry = EntryLine(self._key, self._edited, self._completions)
        # fix, insert or drop; empty while browsing.
        self._mending = ""
        self._notice = Notice()
        self._texts: dict[int, str] = {}
        self._query = query

    @property
    def chosen(self) -> int:
        """The history can shrink under the cursor, even to nothing."""
        return min(self._cursor, len(self.table.ledger.history))

    def compose(self) -> ComposeResult:
        yield Canvas(self._draw_stage, "stage")
        yield self.entry
        yield Canvas(self._draw_foot, "foot", fit=True)

    def on_mount(self) -> None:
        self.entry.placeholder = _SEARCH_HINT
        self.entry.focus()
        self.set_interval(POLL_SECONDS, self._poll)
        if whole_number(self._query) is None:
            self.entry.put(self._query)
        else:
            self._search(self._query, self.chosen)

    def _poll(self) -> None:
        # While mending, the entry numbers must not move; a stale correction is refused instead.
        if not self._mending and self.table.refresh():
            self._texts.clear()
            self._go(self.chosen)

    def _draw_stage(self, width: int, height: int) -> list[Row]:
        ledger = self.table.ledger
        at, entries = self.chosen - bool(self._mending), len(ledger.history)
        if not entries:
            return [[], [Span(" Nothing has been entered", "muted")]]
        board = board_of(ledger.frames[at], ledger.frames[-1].roster)
        when = f"just {'before' if self._mending else 'after'} entry {self.chosen} of {entries}"
        where = f" · match {ledger.frames[at].number} · {board.progress}"
        top = prompt.band(f"◀ THE PAST: the table {when}{where * bool(board.seats)}", width, "past")
        below = [[Span(f" Then: {board.headline}", "muted")]]
        if self._mending in ("fix", "insert") and board.seats and not board.over:
            below = prompt.question(board, {}, "", width)
        room, rows = height - len(top) - len(below), partial(log.around, ledger, self.chosen)
        least = 3 if self._mending else room // 2
        return top + stage.arrange(ledger, at, board, rows, width, room, least_log=least) + below

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        if self._mending:
            asked = self._mending == "drop" or self.entry.value.strip()
            notice = read_back(self._correction(), self.table) if asked else Notice()
            apply = f"{self._mending.capitalize()} {'before ' * (self._mending == 'insert')}entry"
            hints = keys(
                ("⏎", f"{apply} {self.chosen}", "enter"),
                ("^u", "Clear", "clear"),
                ("esc", "Cancel", "escape"),
            )
        else:
            notice = Notice(
                f"Entry {self.chosen} was: {stressed(clip(self._phrase(self.chosen), 100))}",
                "muted",
            )
            mends = ((key, word.capitalize(), word) for key, word in _MENDS.items())
            enter = ("⏎", "Find earlier", "enter") if self.entry.value else ("↑↓", "Move", "up")
            hints = keys(("esc", "Back to play", "escape"), enter, *mends)
        return [*(self._notice if self._notice.text else notice).rows(width), hints]

    def _phrase(self, number: int) -> str:
        return self.table.ledger.typed(number) if number else ""

    def _correction(self) -> str:
        return f"{self._mending} {self.chosen} {self.entry.value}"

    def _completions(self, line: str) -> list[str]:
        return complete(line, self.table.ledger.frames[: self.chosen]) if self._mending else []

    def _edited(self) -> None:
        if self.entry.value:
            self._notice = Notice()
        first = fold(self.entry.value).split()[:1]
        if not self._mending and first and first[0] not in _MENDS.values():
            self._search(self.entry.value, self.chosen)
        self.redraw()

    def _typed_mend(self) -> str:
        word = fold(self.entry.value.strip())
        return word if word in _MENDS.values() else ""

    def _search(self, query: str, start: int) -> None:
        """Go to the entry of that number, or the nearest from `start` back that holds the text."""
        ledger, wanted = self.table.ledger, fold(query.strip())
        if (number := whole_number(wanted)) and number <= len(ledger.history):
            self._go(number)
            return
        if any(word.startswith(wanted) for word in _MENDS.values()) and start == self.chosen:
            return  # It may be the start of a typed action, which must not move the cursor.
        for number in (*range(start, 0, -1), *range(len(ledger.history), start, -1)):
            if number not in self._texts:
                lines = map(str, ledger.lines(number))
                self._texts[number] = fold(" ".join((self._phrase(number), *lines)))
            if wanted in self._texts[number]:
                self._go(number)
                return
        self._notice = Notice(f"No entry holds “{clip(query)}”", "warn")

    def _go(self, number: int) -> None:
        self._notice = Notice()
        self._cursor = max(1, min(len(self.table.ledger.history), number))
        self.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.perform("up")

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.perform("down")

    def _key(self, event: events.Key) -> bool:
        key = event.key
        if key in ("home", "end") and not self.entry.value and not self._mending:
            self._go(1 if key == "home" else len(self.table.ledger.history))
            return True
        action = "escape" if key == "f2" else _MENDS.get(key, key)
        return (key in _MENDS or action in (*_MOVES, "enter", "escape")) and self.perform(action)

    def perform(self, action: str) -> bool:
        if action == "enter":
            self._enter()
        elif action == "escape" and not self._mending:
            self.dismiss(None)
        elif action == "escape" or action in _MENDS.values():
            self._mend("" if action == "escape" else action)
        elif action == "clear":
            self.entry.put("")
        elif action.startswith(prompt.SAY):
            self.entry.append_word(action.removeprefix(prompt.SAY))
        elif action in _MOVES or action.startswith("history "):
            if not self._mending:
                self._go(
                    self.chosen + _MOVES[action] if action in _MOVES else int(action.split()[1])
                )
        else:
            return False
        return True

    def _mend(self, how: str) -> None:
        self._mending, self._notice = how if self.chosen else "", Notice()
        hints = {"": _SEARCH_HINT, "drop": "Enter drops it"}
        self.entry.placeholder = hints.get(how, "Type or click what it should be")
        self.entry.put(self._phrase(self.chosen) if how == "fix" else "", selected=True)
        self.redraw()

    def _mend_as_typed(self, how: str, number: int, line: str) -> None:
        if not 1 <= number <= len(self.table.ledger.history):
            self._notice = Notice(f"There is no entry {number}", "warn")
            self.redraw()
            return
        self._go(number)
        self._mend(how)
        if line:
            self.entry.put(line)

    def _enter(self) -> None:
        if self._mending:
            self._apply()
        elif typed := _WHOLE_MEND.fullmatch(self.entry.value.strip()):
            self._mend_as_typed(typed[1].lower(), int(typed[2]), typed[3])
        elif self._typed_mend() or not self.entry.value.strip():
            self._mend(self._typed_mend() or "fix")
        elif whole_number(self.entry.value.strip()):
            self._search(self.entry.value, self.chosen)
            self.entry.put("")
        else:
            before = self.chosen
            self._search(self.entry.value, max(0, before - 1))
            if self.chosen == before and not self._notice.text:
                self._notice = Notice("No other entry holds it", "warn")
            self.redraw()

    def _apply(self) -> None:
        seq = self.table.ledger.seq
        try:
            plan = self.table.enter(self._correction())
        except CompanionError as error:
            if self.table.ledger.seq != seq:
                self._texts.clear()
                self._go(self.chosen)
                self._mend("")  # The chosen number may now be another entry's.
            self._notice = refusal(error)
            self.redraw()
        else:
            assert isinstance(plan, Plan)
            self.dismiss(Notice(told(plan, self.table, done=True), "figure"))
