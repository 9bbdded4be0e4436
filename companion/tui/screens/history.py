"""The log: browse it, search it, see the board as it stood, and correct an entry."""

import re
from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from companion.engine.commands import Correct, CorrectionAction
from companion.engine.display.board import Offer
from companion.engine.display.styled import strong
from companion.engine.input.command import Input
from companion.engine.parsing.words import whole_number
from companion.engine.views.table import next_answer
from companion.errors import CompanionError, Refusal
from companion.reports.pages import searched_text
from companion.session.actor import GM
from companion.session.open_session import OpenSession
from companion.session.roll_fixes import RollFix
from companion.text import clip, fold
from companion.tui.actions import Action
from companion.tui.canvas import Canvas
from companion.tui.draw import log, prompt, stage
from companion.tui.draw.rows import Hint, Row, Span, flow, keys
from companion.tui.input.entry_line import EntryLine
from companion.tui.input.readback import Notice, overtaken, preview, refusal, report
from companion.tui.screens.base import POLL_SECONDS, CanvasScreen

# These keys mean nothing on the play screen, to which a correction returns.
_CORRECTION_KEYS: dict[str, CorrectionAction] = {"f7": "fix", "f8": "insert", "f9": "drop"}
_CORRECTIONS: dict[str, CorrectionAction] = {word: word for word in _CORRECTION_KEYS.values()}
_TYPED_CORRECTION = re.compile(r"(fix|insert|drop)\s+(\d{1,9})\s*(.*)", re.IGNORECASE)
_LABELS = {"fix": "Fix entry", "insert": "Insert before entry", "drop": "Drop entry"}
_SEARCH_HINT = "Type to search, a number to go there, or the word insert or drop"


class HistoryScreen(CanvasScreen[Notice | RollFix | None], inherit_bindings=False):
    """Closes with the report of a correction, if one was made, or with a roll to correct."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter"),
        Binding("escape,f2", "back"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("left", "highlight_roll(-1)"),
        Binding("right", "highlight_roll(1)"),
        Binding("pageup", "move(-8)"),
        Binding("pagedown", "move(8)"),
        Binding("home", "oldest"),
        Binding("end", "newest"),
        Binding("backspace", "take_back_click"),
        Binding("ctrl+u", "clear_clicks"),
        *(Binding(key, f"correct({word!r})") for key, word in _CORRECTION_KEYS.items()),
    ]

    def __init__(self, session: OpenSession, query: str = "") -> None:
        """It opens at the entry of that number, or searching for that text."""
        super().__init__()
        self.session = session
        self._cursor, self._query = session.entries, query
        self.entry = EntryLine(self._completions)
        # None while browsing.
        self._correcting: CorrectionAction | None = None
        # Where the session stood for the correction.
        self._expected = session.position()
        # The faces and offers clicked for the correction, in place of a typed line.
        self._clicked: list[int | Offer] = []
        self._notice = Notice()
        # The roll of the chosen entry that the arrows have highlighted.
        self._roll: RollFix | None = None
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
        if not self.session.file.refresh():
            return
        self._texts.clear()
        if self._correcting:
            self._allow_for_phones()
            self.redraw()
        else:
            self._go(self.chosen)

    def _allow_for_phones(self) -> None:
        """Keep the correction valid if only phones have acted, and not on its entry."""
        session = self.session
        if session.steps.only_phones_since(self._expected) and session.steps.stood_at(
            self._cursor, self._expected
        ):
            self._expected = session.position()

    def _draw_stage(self, width: int, height: int) -> list[Row]:
        session = self.session
        if not session.entries:
            return [[], [Span(" Nothing has been entered", "muted")]]
        at, side = (self.chosen - 1, "before") if self._correcting else (self.chosen, "after")
        board = session.table.board(at)
        when = f"just {side} entry {self.chosen} of {session.entries}"
        where = (
            f" · match {session.table.match_number(at)} · {board.progress}" if board.seats else ""
        )
        tense = "NOW" if at == session.entries else "◀ THE PAST"
        top = prompt.band(f"{tense}: the table {when}{where}", width, "past")
        asked = next_answer(session.table.snapshot(at))
        below = [[Span(f" Next to enter: {asked}" if asked else f" {board.headline}", "muted")]]
        if self._correcting in ("fix", "insert") and board.seats and not board.over:
            below = prompt.question(
                board, session.hints.shortest_keys(board.offers, at), {}, "", width
            )
        room, rows = height - len(top) - len(below), partial(log.around, session, self.chosen)
        least = 3 if self._correcting else room // 2
        middle = stage.arrange(session, at, board, rows, width=width, height=room, least_log=least)
        return top + middle + below

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        if self._correcting:
            notice = self._read_back(self._correcting)
            hints = keys(
                ("⏎", f"{_LABELS[self._correcting]} {self.chosen}", Action("enter")),
                ("^u", "Clear", Action("clear")),
                ("esc", "Cancel", Action("back")),
            )
        else:
            was = strong(clip(self._spelled(self.chosen), 100))
            by_phone = self.chosen and self.session.steps.is_from_phone(self.chosen)
            source = "a phone sent" if by_phone else "was typed"
            notice = Notice(f"What {source} for entry {self.chosen}: " + was, "muted")
            hints = self._browsing_hints()
            if not self._notice.text and (rolls := self._roll_rows(width)):
                return [notice.rows(width)[0], *rolls, hints]
        return [*(self._notice if self._notice.text else notice).rows(width), hints]

    def _roll_rows(self, width: int) -> list[Row]:
        cells = [
            [Span(f" {fix.label} ", "cursor" if fix == self._roll else "button", _picking(fix))]
            for fix in self.session.hints.roll_fixes(self.chosen)
        ]
        label = [Span("←→ picks a die:", "muted")]
        return [[Span(" "), *row] for row in flow([label, *cells], width - 2, " ")] if cells else []

    def _browsing_hints(self) -> Row:
        back = ("esc", "Back to play", Action("back"))
        if typed := fold(self.entry.value).split():
            verb = typed[0].capitalize() if typed[0] in _CORRECTIONS else "Find earlier"
            enter = ("⏎", verb, Action("enter"))
            return keys(
                back, enter, *(_correction_hint(word, "") for word in _CORRECTIONS.values())
            )
        return keys(
            back,
            ("↑↓", "Move", Action("move", (-1,))),
            ("⏎", "Fix the die" if self._roll else "Fix", Action("enter")),
            _correction_hint("insert", "(one before it)"),
            _correction_hint("drop", "(remove it)"),
        )

    def _read_back(self, action: CorrectionAction) -> Notice:
        if action != "drop" and not self._clicked and not self.entry.value.strip():
            return Notice()
        try:
            return preview(self._correction(action), self.session)
        except CompanionError as error:
            return refusal(error, final=False)

    def _spelled(self, number: int) -> str:
        return self.session.steps.spelled(number) if number else ""

    def _correction(self, action: CorrectionAction) -> Correct:
        line = self.entry.value.strip()
        if action == "drop":
            if line:
                raise Refusal(f"“{clip(line)}” is too much: dropping an entry takes no line")
            return Correct(action, self.chosen)
        if self._clicked:
            given = (item.id if isinstance(item, Offer) else item for item in self._clicked)
            return Correct(action, self.chosen, Input.of(*given))
        if not line:
            raise Refusal("The line to put there is missing: type or click it")
        entry = self.session.table.read_entry(line, self.chosen - 1)
        return Correct(action, self.chosen, entry)

    def _completions(self, line: str) -> list[str]:
        return self.session.hints.completions(line, at=self.chosen - 1) if self._correcting else []

    @on(EntryLine.Pasted)
    def _pasted(self, message: EntryLine.Pasted) -> None:
        self.entry.replace(message.lines[0], *self.entry.selection)

    @on(EntryLine.Changed)
    def _edited(self) -> None:
        if self.entry.value:
            self._set_clicked([])
        first = fold(self.entry.value).split()[:1]
        if not self._correcting and first and first[0] not in _CORRECTIONS:
            self._search(self.entry.value, self.chosen)
        self.redraw()

    def _search(self, query: str, start: int) -> None:
        """Go to the entry of that number, or the nearest from `start` back that holds the text."""
        entries, wanted = self.session.entries, fold(query.strip())
        if (number := whole_number(wanted)) and number <= entries:
            self._go(number)
            return
        if any(word.startswith(wanted) for word in _CORRECTIONS) and start == self.chosen:
            return  # It may be the start of a typed correction, which must not move the cursor.
        for number in (*range(start, 0, -1), *range(entries, start, -1)):
            if number not in self._texts:
                self._texts[number] = searched_text(self.session, number)
            if wanted in self._texts[number]:
                self._go(number)
                return
        self._notice = Notice(f"No entry holds “{clip(query)}”", "warn")

    def _go(self, number: int) -> None:
        self._notice, self._roll = Notice(), None
        self._cursor = max(1, min(self.session.entries, number))
        self.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_move(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_move(1)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Otherwise these keys edit the line.
        if action in ("oldest", "newest", "highlight_roll"):
            return not self.entry.value and not self._correcting
        return action not in ("take_back_click", "clear_clicks") or bool(self._clicked)

    def action_history(self, number: int) -> None:
        if not self._correcting:
            self._go(number)

    def action_highlight_roll(self, step: int) -> None:
        if rolls := self.session.hints.roll_fixes(self.chosen):
            place = rolls.index(self._roll) + step if self._roll in rolls else min(step, 0)
            self._roll, self._notice = rolls[place % len(rolls)], Notice()
            self.redraw()

    def action_begin_fix(self, fix: RollFix) -> None:
        self.dismiss(fix)

    def action_pick_face(self, number: int, face: int) -> None:
        if not self._correcting and (fix := self.session.hints.fix_for_face(number, face)):
            self.dismiss(fix)
        else:
            self.action_history(number)

    def action_move(self, entries: int) -> None:
        self.action_history(self.chosen + entries)

    def action_oldest(self) -> None:
        self._go(1)

    def action_newest(self) -> None:
        self._go(self.session.entries)

    def action_back(self) -> None:
        if self._correcting:
            self.action_correct(None)
        else:
            self.dismiss(None)

    def action_correct(self, action: CorrectionAction | None) -> None:
        """Begin a correction of the chosen entry or, with None, go back to browsing."""
        self._correcting = action if self.chosen else None
        self._cursor, self._expected = self.chosen, self.session.position()
        self.entry.put(self._spelled(self.chosen) if action == "fix" else "", selected=True)
        self.action_clear_clicks()

    def action_take_back_click(self) -> None:
        self._set_clicked(self._clicked[:-1])
        self.redraw()

    def action_clear_clicks(self) -> None:
        self._set_clicked([])
        self.redraw()

    def action_clear(self) -> None:
        self.entry.put("")
        self.action_clear_clicks()

    def action_choose(self, item: int | Offer) -> None:
        """A click continues a line that is being typed, and replaces one that is selected."""
        if self.entry.selected_text != self.entry.value:
            self.entry.append_word(_word(item))
        else:
            self.entry.put("")
            self._set_clicked([*self._clicked, item])
            self.redraw()

    action_roll = action_choose

    def _set_clicked(self, clicked: list[int | Offer]) -> None:
        self._clicked, self._notice = clicked, Notice()
        hints = {None: _SEARCH_HINT, "drop": "Enter drops it"}
        hint = hints.get(self._correcting, "Type or click what it should be")
        self.entry.placeholder = " ".join(map(_word, clicked)) or hint

    def action_enter(self) -> None:
        line = self.entry.value.strip()
        typed = _TYPED_CORRECTION.fullmatch(line)
        if self._correcting:
            self._submit(self._correcting)
        elif self._roll and not line:
            self.dismiss(self._roll)
        elif typed and fold(typed[1]) in _CORRECTIONS:
            self._correct_as_typed(_CORRECTIONS[fold(typed[1])], int(typed[2]), typed[3])
        elif not line or fold(line) in _CORRECTIONS:
            self.action_correct(_CORRECTIONS.get(fold(line), "fix"))
        elif whole_number(line):
            self._search(line, self.chosen)
            self.entry.put("")
        else:
            before = self.chosen
            self._search(line, max(0, before - 1))
            if self.chosen == before and not self._notice.text:
                self._notice = Notice("No other entry holds it", "warn")
            self.redraw()

    def _correct_as_typed(self, action: CorrectionAction, number: int, line: str) -> None:
        if not 1 <= number <= self.session.entries:
            self._notice = Notice(f"There is no entry {number}", "warn")
            self.redraw()
            return
        self._go(number)
        self.action_correct(action)
        if line:
            self.entry.put(line)

    def _submit(self, action: CorrectionAction) -> None:
        self.session.file.refresh()
        self._allow_for_phones()
        expected = self._expected
        try:
            plan = self.session.submit(self._correction(action), GM, expected)
        except CompanionError as error:
            if self.session.position().step != expected.step:
                self._texts.clear()
                self._go(self.chosen)
                self.action_correct(None)  # The chosen number may now be another entry's.
            by_phone = self.session.steps.only_phones_since(expected)
            self._notice = overtaken("choose the entry again") if by_phone else refusal(error)
            self.redraw()
        else:
            self.dismiss(report(plan))


def _picking(fix: RollFix) -> Action:
    return Action("begin_fix", (fix,))


def _correction_hint(action: CorrectionAction, label: str) -> Hint:
    return action, label, Action("correct", (action,))


def _word(item: int | Offer) -> str:
    return item.word if isinstance(item, Offer) else str(item)
