"""The screen where the game is played."""

from collections.abc import Callable, Sequence
from tempfile import TemporaryDirectory

from textual import events
from textual.app import ComposeResult

from companion.language.completion import complete
from companion.story.line import stressed
from companion.table.report import recap
from companion.table.table import Table
from companion.text import count
from companion.tui import demo
from companion.tui.actions import BEGIN, KEYS, WORDS
from companion.tui.background import Forecaster
from companion.tui.canvas import Canvas
from companion.tui.desk import Desk
from companion.tui.draw.prompt import SAY
from companion.tui.draw.rows import Row, Span, keys
from companion.tui.entry_line import EntryLine
from companion.tui.readback import Notice, read_back
from companion.tui.screens.base import POLL_SECONDS, CanvasScreen
from companion.tui.screens.table_view import TableView
from companion.tui.screens.words import ScreenWords
from companion.tui.settings import Settings

_SCROLLS = {"pageup": 3, "pagedown": -3}


class TableScreen(CanvasScreen[None]):
    def __init__(
        self,
        table: Table,
        settings: Settings,
        app_does: Callable[[str], None],
        lines: Sequence[str] = (),
        scratch: TemporaryDirectory[str] | None = None,
    ) -> None:
        """`lines` are entered at once. With a `scratch` folder it is the demo."""
        super().__init__(classes="table")
        self.table, self._scratch, self._opening = table, scratch, lines
        self.view = TableView(table, settings)
        self.entry = EntryLine(self._key, self._edited, self._completions, self._pasted)
        self.words = ScreenWords(self, table, settings, self._say, self._enter_lines, app_does)
        self.desk = Desk(table, self.entry, self.words, self._show)
        self._stage = Canvas(self._draw_stage, "stage")
        self._foot = Canvas(self._draw_foot, "foot", fit=True)
        self._forecaster = Forecaster(self._stage.redraw)

    def _say(self, notice: Notice) -> None:
        self.desk.say(notice)

    def _enter_lines(self, lines: Sequence[str]) -> None:
        self.desk.enter_lines(lines)

    def _pasted(self, lines: list[str]) -> None:
        self.desk.pasted(lines)

    def compose(self) -> ComposeResult:
        yield from (self._stage, self.entry, self._foot)

    def on_mount(self) -> None:
        self.entry.focus()
        self.run_worker(self._forecaster.work())
        self.set_interval(POLL_SECONDS, self._poll)
        if self.table.damage:
            self._say(Notice(f"✗ {self.table.damage}. This is all that came before.", "bad"))
        elif not self._scratch:
            self._say(Notice(recap(self.table.ledger), "muted"))
        self._enter_lines(self._opening)

    async def on_unmount(self) -> None:
        await self.words.sharing.stop()
        self.table.close()
        if self._scratch:
            self._scratch.cleanup()

    def _draw_stage(self, width: int, height: int) -> list[Row]:
        status = Span("saved ✓", "bar good")
        if self.table.damage or self.desk.unsaved:
            status = Span("✗ read-only" if self.table.damage else "✗ NOT SAVED", "alarm")
        elif self.size.width < 80 or self.size.height < 24:
            status = Span("needs 80×24", "bar warn")
        elif self._scratch:
            status = Span("demo: not kept · home leaves", "bar warn", "home")
        elif self.words.sharing.running:
            status = Span("shared · saved ✓", "bar good", "share")
        return self.view.rows(status, self._forecaster.forecast, width, height)

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        line, notice = self.entry.value, self.desk.notice
        if line.strip() and not notice.text:
            notice = self.words.read_back(line) or read_back(line, self.table)
        elif self._scratch and not notice.text:
            suggestion = stressed(demo.suggestion(self.view.board))
            notice = Notice(f"Try typing {suggestion} and Enter.", "note")
        if self.desk.confirming:
            hints = keys(("⏎", "Abandon it and start", "enter"), ("esc", "Play on", "escape"))
        elif self.desk.backlog:
            more = count(len(self.desk.backlog), "waiting line")
            hints = keys(("⏎", f"Enter this, then {more}", "enter"), ("esc", "Drop all", "escape"))
        else:
            hints = self.view.key_hints(width)
        return [*notice.rows(width), hints]

    def _show(self) -> None:
        """Bring the whole screen up to date with the session."""
        self.view.update()
        self._forecaster.follow(self.view.worth_forecasting())
        self._stage.redraw()
        self._foot.redraw()

    def on_screen_resume(self) -> None:
        self._show()

    def _edited(self) -> None:
        self._forecaster.hold()
        self.desk.edited()
        self._foot.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self._scroll(1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self._scroll(-1)

    def _scroll(self, entries: int) -> None:
        self.view.scroll(entries)
        self._stage.redraw()

    def _poll(self) -> None:
        if self.is_active and self.table.refresh():
            self._say(Notice(self.table.damage or "Another program changed this session.", "warn"))

    def _completions(self, line: str) -> list[str]:
        return complete(line, self.table.ledger.frames, WORDS)

    def _key(self, event: events.Key) -> bool:
        if self.desk.caught(event):
            return True
        key = event.key
        return key in (*KEYS, *_SCROLLS, "enter", "escape") and self.perform(KEYS.get(key, key))

    def perform(self, action: str) -> bool:
        if action == "enter":
            self.desk.enter(self.view.board)
        elif action == "escape":
            self.desk.clear()
        elif action == "newest" or action in _SCROLLS:
            self._scroll(_SCROLLS.get(action, -self.view.scrolled))
        elif action.startswith(BEGIN):
            self.entry.put(action.removeprefix(BEGIN))
        elif action.startswith(SAY):
            self.desk.clicked(action.removeprefix(SAY), self.view.board)
        elif action == "rematch":
            self._enter_lines([action])  # It may need confirming, which takes the entry line.
        elif action.split()[0] in ("palette", "home", "quit", "theme"):
            return False
        else:
            self.desk.do(action)
        return True
