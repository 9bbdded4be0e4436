"""The screen where the game is played: lines go in, and the table follows."""

from collections.abc import Sequence
from tempfile import TemporaryDirectory

from textual import events
from textual.app import ComposeResult

from companion.errors import CompanionError, Refusal
from companion.language.completion import complete
from companion.language.reader import Help
from companion.rules.match import PASS
from companion.story.line import stressed
from companion.table.report import recap
from companion.table.table import MOVED_ON, Table
from companion.text import count
from companion.tui import demo
from companion.tui.actions import BEGIN, KEYS, WORDS
from companion.tui.background import Forecaster
from companion.tui.canvas import Canvas
from companion.tui.draw.prompt import SAY
from companion.tui.draw.rows import Row, Span, keys
from companion.tui.entry_line import EntryLine
from companion.tui.readback import Notice, abandons, read_back, refusal, told
from companion.tui.screens.base import CanvasScreen
from companion.tui.screens.table_view import TableView
from companion.tui.screens.words import ScreenWords
from companion.tui.settings import Settings

_POLL_SECONDS = 0.2


class TableScreen(CanvasScreen[None]):
    def __init__(
        self,
        table: Table,
        settings: Settings,
        lines: Sequence[str] = (),
        scratch: TemporaryDirectory[str] | None = None,
    ) -> None:
        """`lines` are entered at once. With a `scratch` folder it is the demo."""
        super().__init__(id="table")
        self.table, self.settings, self._scratch = table, settings, scratch
        self.view = TableView(table, settings)
        self.words = ScreenWords(self, table, settings, self.say, self.enter_lines)
        self.entry = EntryLine(self._key, self._edited, self._pasted, self._completions)
        self._stage = Canvas(self._draw_stage, "stage")
        self._foot = Canvas(self._draw_foot, "foot", fit=True)
        self._forecaster = Forecaster(self._stage.redraw)
        self._opening = lines
        # A notice stays until the line is edited; read-back then takes its place.
        self._notice, self._notice_for = Notice(), ""
        self._unsaved = False
        # The line that has been warned of abandoning the match, and will next time.
        self._confirming: str | None = None
        # Set when another program changes the question while a line is half typed.
        self._stale = False
        # Pasted lines that wait for a refused one to be mended. The last was left open.
        self._waiting: list[str] = []

    def compose(self) -> ComposeResult:
        yield from (self._stage, self.entry, self._foot)

    def on_mount(self) -> None:
        self.entry.focus()
        self.run_worker(self._forecaster.work())
        self.set_interval(_POLL_SECONDS, self._poll)
        if self.table.damage:
            self.say(refusal(CompanionError(f"{self.table.damage}. This is all that came before.")))
        elif not self._scratch:
            self.say(Notice(recap(self.table.ledger), "muted"))
        self.enter_lines(self._opening)

    async def on_unmount(self) -> None:
        await self.words.sharing.stop()
        self.table.close()
        if self._scratch:
            self._scratch.cleanup()

    def _draw_stage(self, width: int, height: int) -> list[Row]:
        status = Span("saved ✓", "bar good")
        if self.table.damage or self._unsaved:
            status = Span("✗ read-only" if self.table.damage else "✗ NOT SAVED", "alarm")
        elif self._scratch:
            status = Span("demo: not kept · home leaves", "bar warn", "home")
        elif self.words.sharing.running:
            status = Span("shared · saved ✓", "bar good", "share")
        return self.view.rows(status, self._forecaster.forecast, width, height)

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        line, notice = self.entry.value, self._notice
        if line != self._notice_for:
            notice = Notice()
        if line.strip() and not notice.text:
            notice = self.words.read_back(line, self.view.board) or read_back(line, self.table)
        elif self._scratch and not notice.text:
            notice = Notice(
                f"Try typing {stressed(demo.suggestion(self.view.board))} and Enter.", "note"
            )
        if self._confirming == line:
            hints = keys(("⏎", "Abandon it and start", "enter"), ("esc", "Play on", "escape"))
        elif len(self._waiting) > 1 or any(self._waiting):
            more = count(sum(map(bool, self._waiting)), "pasted line")
            hints = keys(("⏎", f"Enter this, then {more}", "enter"), ("esc", "Drop them", "escape"))
        else:
            hints = self.view.key_hints(width)
        return [*notice.rows(width), hints]

    def say(self, notice: Notice) -> None:
        self._notice, self._notice_for = notice, self.entry.value
        self._show()

    def _show(self) -> None:
        """Bring the whole screen up to date with the session."""
        self.view.update()
        frame, board = self.table.ledger.frames[-1], self.view.board
        early = board.pot is not None or board.progress == "initiative"
        self._forecaster.follow(
            frame.mark if frame.running and early and self.settings.odds else None
        )
        self._stage.redraw()
        self._foot.redraw()

    def on_screen_resume(self) -> None:
        self._show()

    def _edited(self) -> None:
        self._forecaster.hold()
        self._stale &= bool(self.entry.value)
        self._foot.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self._scroll(1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self._scroll(-1)

    def _scroll(self, entries: int) -> None:
        self.view.scroll(entries)
        self._stage.redraw()

    def _poll(self) -> None:
        if not self.is_active:
            return
        position = self.table.position() if self.entry.value else None
        if self.table.refresh():
            self._stale |= bool(self.entry.value) and position != self.table.position()
            self.say(Notice(self.table.damage or "Another program added to this session.", "warn"))

    def _completions(self, line: str) -> list[str]:
        return complete(line, self.table.ledger.frames, WORDS)

    def _key(self, key: str) -> bool:
        if key in ("pageup", "pagedown"):
            self._scroll(3 if key == "pageup" else -3)
            return True
        return (key in KEYS or key in ("enter", "escape")) and self.perform(KEYS.get(key, key))

    def perform(self, action: str) -> bool:
        if action == "enter":
            self._enter_typed()
        elif action == "escape":
            self._waiting, self._confirming = [], None
            self.entry.put("")
            self.say(Notice())
        elif action == "newest":
            self._scroll(-self.view.scrolled)
        elif action.startswith(BEGIN):
            self.entry.put(action.removeprefix(BEGIN))
        elif action.startswith(SAY):
            self._clicked(action.removeprefix(SAY))
        elif action.split()[0] in ("palette", "home", "quit", "theme"):
            return False
        else:
            self._submit(action, typed=False)
        return True

    def _clicked(self, word: str) -> None:
        """A click adds its word to the line, which is entered as soon as it is a whole answer."""
        if self._notice.role == refusal(Exception()).role and self._notice_for == self.entry.value:
            self.entry.put("")
        self.entry.append_word(word)
        if len(self.entry.value.split()) >= len(self.view.board.dice) or not word.isdecimal():
            self._enter_typed()

    def _enter_typed(self) -> None:
        line = self.entry.value
        if self._stale:
            self._stale = False
            self.say(refusal(Refusal(MOVED_ON)))
        elif not line.strip() and not self._waiting:
            if any(offer.id == PASS for offer in self.view.board.offers):
                self._submit(PASS)
        elif self._submit(line) and self._waiting:
            self._pasted(self._waiting)

    def enter_lines(self, lines: Sequence[str]) -> None:
        if lines:
            self._pasted([*lines, self.entry.value])

    def _pasted(self, lines: list[str]) -> None:
        for place, line in enumerate(lines[:-1]):
            self.entry.put(line)
            self._waiting = lines[place + 1 :]
            if not self._submit(line, show=False):
                self._waiting = self._waiting if any(self._waiting) else []
                self._show()
                return
        self._waiting = []
        self.entry.put(lines[-1])
        self._show()

    def _submit(self, line: str, *, typed: bool = True, show: bool = True) -> bool:
        """Carry out one line. If it is refused, a `typed` one stays to be mended."""
        try:
            notice, accepted = self._carry_out(line), True
        except CompanionError as error:
            notice, accepted = refusal(error), False
            self._unsaved |= not isinstance(error, Refusal) and not self.words.claims(line)
        if notice is None:
            self._confirming, accepted = line, False
            self.entry.put(line)
            notice = Notice(
                "! A match is still running. Abandon it? It stays in the log.", "warn strong"
            )
        elif accepted and typed:
            self.entry.remember([line] * bool(line.strip()))
            self.entry.put("")
        self._notice, self._notice_for = notice, self.entry.value
        if show:
            self._show()
        return accepted

    def _carry_out(self, line: str) -> Notice | None:
        """None if the line needs confirming first."""
        if self.words.claims(line, self.view.board):
            return self.words.carry_out(line)
        confirmed, self._confirming = self._confirming == line, None
        starts_match = line.lstrip()[:3].lower() in ("new", "rem")
        if starts_match and not confirmed and abandons(self.table.preview(line)):
            return None
        plan = self.table.enter(line)
        if isinstance(plan, Help):
            self.words.help(plan.word)
        elif plan:
            self._unsaved = False
            if plan.event.type in ("undo", "redo", "correction"):
                return Notice(told(plan, self.table, done=True), "figure")
        return Notice()
