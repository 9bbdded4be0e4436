"""The log: browse it, search it, see the board as it stood, and pick something to correct."""

from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from companion.engine.display.styled import MoveName, strong
from companion.engine.parsing.words import whole_number
from companion.engine.views.table import next_answer
from companion.language.fix_lines import FixLine
from companion.reports.pages import searched_text
from companion.session.open_session import OpenSession
from companion.text import clip, fold
from companion.tui.actions import Action
from companion.tui.canvas import Canvas
from companion.tui.draw import log, prompt, stage
from companion.tui.draw.rows import Row, Span, flow, keys
from companion.tui.input.entry_line import EntryLine
from companion.tui.input.readback import Notice
from companion.tui.screens.base import POLL_SECONDS, CanvasScreen

# These keys mean nothing on the play screen, where the correction is then made.
_CORRECTION_KEYS = {"f7": "fix", "f8": "insert", "f9": "drop"}
_ADVICE = {
    "fix": "Type what it should be",
    "insert": "Type the line that goes before it",
    "drop": "",
}
_SEARCH_HINT = "Type to search, a number to go there, or the word insert or drop"


class HistoryScreen(CanvasScreen[FixLine | None], inherit_bindings=False):
    """Closes with the line to begin at the table, if something has been picked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter"),
        Binding("escape,f2", "back"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("left", "highlight(-1)"),
        Binding("right", "highlight(1)"),
        Binding("pageup", "move(-8)"),
        Binding("pagedown", "move(8)"),
        Binding("home", "oldest"),
        Binding("end", "newest"),
        *(Binding(key, f"correct({word!r})") for key, word in _CORRECTION_KEYS.items()),
    ]

    def __init__(self, session: OpenSession, query: str = "") -> None:
        """It opens at the entry of that number, or searching for that text."""
        super().__init__()
        self.session = session
        self._cursor, self._query = session.entries, query
        self.entry = EntryLine(lambda _: [])
        self._notice = Notice()
        # The part of the chosen entry that the arrows have highlighted.
        self._part: FixLine | None = None
        # What is searched, by entry number.
        self._texts: dict[int, str] = {}

    @property
    def chosen(self) -> int:
        """The entry under the cursor. The history can shrink under it, even to nothing."""
        return min(self._cursor, self.session.entries)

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
        if self.session.file.refresh():
            self._texts.clear()
            self.action_history(self.chosen)

    def _draw_stage(self, width: int, height: int) -> list[Row]:
        session, at = self.session, self.chosen
        if not at:
            return [[], [Span(" Nothing has been entered", "muted")]]
        board, asked = session.table.board(at), next_answer(session.table.snapshot(at))
        when = f"just after entry {at} of {session.entries}"
        if board.seats:
            when += f" · match {session.table.match_number(at)} · {board.progress}"
        tense = "NOW" if at == session.entries else "◀ THE PAST"
        top = prompt.band(f"{tense}: the table {when}", width, "past")
        below = [Span(f" Next to enter: {asked}" if asked else f" {board.headline}", "muted")]
        room, rows = height - len(top) - 1, partial(log.around, session, at)
        middle = stage.arrange(
            session, at, board, rows, width=width, height=room, least_log=room // 2
        )
        return [*top, *middle, below]

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        by_phone = self.chosen and self.session.steps.is_from_phone(self.chosen)
        source = f"What {'a phone sent' if by_phone else 'was typed'} for entry {self.chosen}: "
        rows = Notice(source + strong(clip(self._spelled(), 100)), "muted").rows(width)
        cells = [
            [
                Span(
                    f" {fix.label} ",
                    "cursor" if fix == self._part else "button",
                    Action("begin_fix", (fix,)),
                )
            ]
            for fix in self.session.hints.fix_lines(self.chosen)
        ]
        if self._notice.text:
            rows = self._notice.rows(width)
        elif cells:
            parts = flow([[Span("←→ picks:", "muted")], *cells], width - 2, " ")
            rows[1:] = [[Span(" "), *row] for row in parts]
        searching = self.entry.value and self._typed_word() not in _ADVICE
        hints = keys(
            ("esc", "Back to play", Action("back")),
            ("↑↓", "Move", Action("move", (-1,))),
            (
                "⏎",
                "Find earlier" if searching else (self._typed_word() or "fix").title(),
                Action("enter"),
            ),
            ("insert", "(one before it)", Action("correct", ("insert",))),
            ("drop", "(remove it)", Action("correct", ("drop",))),
        )
        return [*rows, hints]

    def _spelled(self) -> str:
        return self.session.steps.spelled(self.chosen) if self.chosen else ""

    def _typed_word(self) -> str:
        return fold(self.entry.value).strip().partition(" ")[0]

    @on(EntryLine.Pasted)
    def _pasted(self, message: EntryLine.Pasted) -> None:
        self.entry.replace(message.lines[0], *self.entry.selection)

    @on(EntryLine.Changed)
    def _edited(self) -> None:
        self._notice = Notice()
        # The start of a typed correction must not move the cursor.
        if not any(word.startswith(self._typed_word()) for word in _ADVICE):
            self._search(self.entry.value, self.chosen)
        self.redraw()

    def _search(self, query: str, start: int) -> None:
        """Go to the entry of that number, or the nearest from `start` back that holds the text."""
        entries, wanted = self.session.entries, fold(query.strip())
        if (number := whole_number(wanted)) and number <= entries:
            self.action_history(number)
            return
        for number in (*range(start, 0, -1), *range(entries, start, -1)):
            if number not in self._texts:
                self._texts[number] = searched_text(self.session, number)
            if wanted in self._texts[number]:
                self.action_history(number)
                return
        self._notice = Notice(f"No entry holds “{clip(query)}”", "warn")

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Otherwise these keys edit the line.
        return action not in ("oldest", "newest", "highlight") or not self.entry.value

    def action_history(self, number: int) -> None:
        self._notice, self._part = Notice(), None
        self._cursor = max(1, min(self.session.entries, number))
        self.redraw()

    def action_move(self, entries: int) -> None:
        self.action_history(self.chosen + entries)

    def action_oldest(self) -> None:
        self.action_history(1)

    def action_newest(self) -> None:
        self.action_history(self.session.entries)

    def action_highlight(self, step: int) -> None:
        if parts := self.session.hints.fix_lines(self.chosen):
            place = parts.index(self._part) + step if self._part in parts else min(step, 0)
            self._part, self._notice = parts[place % len(parts)], Notice()
            self.redraw()

    def action_begin_fix(self, fix: FixLine) -> None:
        self.dismiss(fix)

    def action_pick_move(self, number: int, move: MoveName) -> None:
        if fix := self.session.hints.fix_for(number, move):
            self.dismiss(fix)
        else:
            self.action_history(number)

    def action_correct(self, word: str) -> None:
        if number := self.chosen:
            label = f"Entry {number} is “{clip(self._spelled())}”"
            old = self._spelled() if word == "fix" else ""
            self.dismiss(FixLine(number, label, _ADVICE[word], f"{word} {number} ", old))

    def action_enter(self) -> None:
        line, before = self.entry.value.strip(), self.chosen
        if self._part and not line:
            self.dismiss(self._part)
        elif not line or fold(line) in _ADVICE:
            self.action_correct(fold(line) or "fix")
        elif self._typed_word() in _ADVICE:
            self.dismiss(FixLine(0, "", "", line))
        elif whole_number(line):
            self._search(line, before)
            self.entry.put("")
        else:
            self._search(line, max(0, before - 1))
            if self.chosen == before and not self._notice.text:
                self._notice = Notice("No other entry holds it", "warn")
            self.redraw()
