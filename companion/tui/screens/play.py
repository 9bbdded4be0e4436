"""The screen where the game is played."""

from collections.abc import Sequence
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import ClassVar

from msgspec.structs import replace
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer

from companion.engine.commands import Command
from companion.engine.dialect import LateOffer
from companion.engine.display.board import Offer
from companion.engine.display.styled import MoveName
from companion.errors import CompanionError, Refusal
from companion.language.fix_lines import FixLine
from companion.language.screen_words import WORDS, ScreenCommand
from companion.reports.arrivals import Arrivals
from companion.session.open_session import OpenSession
from companion.text import clip, count
from companion.tui import demo
from companion.tui.actions import SHORTCUTS, USAGES, Action, Request, saying
from companion.tui.background import LiveForecast
from companion.tui.canvas import Canvas
from companion.tui.draw import echo
from companion.tui.draw.rows import Row, Span, keys, paragraph, size
from companion.tui.input.entry_line import EntryLine
from companion.tui.input.input_controller import Confirm, InputController
from companion.tui.input.quick_keys import NEXT_OFFER, QuickKeys
from companion.tui.input.readback import Notice, read_back, refusal
from companion.tui.input.resuming import Resuming
from companion.tui.screen_commands import ScreenCommands
from companion.tui.screens.base import POLL_SECONDS, CanvasScreen
from companion.tui.screens.play_view import PlayView
from companion.tui.settings import Settings

# Under the line in the demo: one row of read-back, and two of the tour.
_DEMO_ROWS = 3
_SHARING_SECONDS = 0.25


class PlayScreen(CanvasScreen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "enter"),
        Binding("tab", "take_suggestion"),
        Binding("escape", "clear"),
        Binding("backspace", "take_back"),
        Binding("pageup", "scroll_log(3)"),
        Binding("pagedown", "scroll_log(-3)"),
        *(Binding(key, f"shortcut({key!r})") for key in SHORTCUTS),
    ]

    def __init__(
        self,
        session: OpenSession,
        settings: Settings,
        opening: Sequence[Command] = (),
        scratch: TemporaryDirectory[str] | None = None,
    ) -> None:
        """`opening` is submitted at once. With a `scratch` folder it is the demo."""
        super().__init__(classes="play")
        self.session, self._scratch, self._opening = session, scratch, opening
        session.file.playing = True
        self._resuming = Resuming(session)
        self.view = PlayView(self._resuming, settings)
        self.entry = EntryLine(self._completions, self._key_on_empty_line, self._edited)
        # The lines that a refusal has offered, while Tab is going through them.
        self._offered: tuple[str, ...] = ()
        # The last read-back, after what it was worked out for.
        self._read_back: tuple[object, Notice] = (None, Notice())
        self.commands = ScreenCommands(self, session, settings, self._say, self.action_submit)
        self.controller = InputController(self._resuming, self.entry, self.commands)
        self._tour = demo.Tour(session) if scratch else None
        self._keys = QuickKeys(self.controller, self.view)
        self._stage = Canvas(self._draw_stage, "stage")
        self._foot = Canvas(self._draw_foot, "foot", fit=True)
        self._forecaster = LiveForecast(self, self._stage.redraw)
        self._poller: Timer | None = None
        self._drawn_status = Span("")

    def compose(self) -> ComposeResult:
        yield from (self._stage, self.entry, self._foot)

    def on_mount(self) -> None:
        self.entry.focus()
        self._poller = self.set_interval(POLL_SECONDS, self._poll)
        self.set_interval(_SHARING_SECONDS, self._follow_sharing)
        if damage := self.session.file.damage:
            self.controller.say(Notice(f"✗ {damage}. This is all that came before.", "bad"))
        elif not self._scratch:
            self.controller.say(Notice(self.session.steps.reminder(), "muted"))
        self.action_submit(*self._opening)

    async def on_unmount(self) -> None:
        await self.commands.sharing.stop()
        self.session.close()
        if self._scratch:
            self._scratch.cleanup()

    def _completions(self, line: str) -> list[str]:
        return self.session.hints.completions(line, WORDS, self._resuming.at)

    def _status(self) -> Span:
        if self.session.file.damage or self.session.file.unsaved or self.controller.unsaved:
            return Span("✗ read-only" if self.session.file.damage else "✗ NOT SAVED", "alarm")
        if self.size.width < 80 or self.size.height < 24:
            return Span("needs 80×24", "bar warn")
        if self.session.file.absent:
            return Span("deleted", "bar warn")
        if self._scratch:
            return Span("demo: not kept · home leaves", "bar warn", Action("home", namespace="app"))
        if self.commands.sharing.failed:
            how = self.commands.sharing.reach.word
            return Span(f"phones cut off: type share {how}".strip(), "alarm", saying("share", how))
        if self.commands.sharing.unreached:
            text = "no phone yet: firewall? · saved ✓"
            return Span(text, "bar warn", saying("share"))
        if self.commands.sharing.running:
            return Span("shared · saved ✓", "bar good", saying("share"))
        if self.session.file.moved:
            return Span("moved to a new file · saved ✓", "bar warn")
        return Span("saved ✓", "bar good")

    def _draw_stage(self, width: int, height: int) -> list[Row]:
        status = self._drawn_status = self._status()
        if self.view.settings.quick:
            status = replace(status, text=f"quick keys · {status.text}")
        return self.view.rows(status, self._forecaster.forecast, width, height)

    def _notice(self) -> Notice:
        line, notice = self.entry.value, self.controller.notice
        if notice.text:
            return notice
        if command := self._resuming.screen_command(line):
            return Notice(f"⏎ {USAGES[command.word].help}", "good")
        if line.strip():
            # It is asked for several times a key: to draw it, and to tell whether Tab would act.
            moment = (line, self.session.history.head, bool(self._resuming.missing))
            if self._read_back[0] != moment:
                self._read_back = moment, read_back(line, self._resuming)
            return self._read_back[1]
        return notice

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        enter, clear = Action("enter"), Action("clear")
        more = count(len(self.entry.queued), "waiting line")
        if self.controller.pending is Confirm.ABANDON:
            then = f", then {more}" if self.entry.queued else ""
            hints = keys(("⏎", f"Abandon it and start{then}", enter), ("esc", "Play on", clear))
        elif self.controller.pending is Confirm.DOUBT:
            hints = keys(("⏎", "Yes, enter it", enter), ("esc", "No", clear))
        elif self.controller.pending is Confirm.LAST_CHARACTERS:
            hints = keys(("⏎", "Use them and start", enter), ("esc", "No", clear))
        elif self.entry.queued:
            hints = keys(("⏎", f"Enter this, then {more}", enter), ("esc", "Drop all", clear))
        else:
            hints = self.view.key_hints(width)
        notice = self._notice()
        if suggestion := self._suggestion():
            use = ("tab", f"Type {clip(suggestion, width - 34)}", Action("take_suggestion"))
            hints = keys(use, ("esc", "Drop all" if self.entry.queued else "Clear", clear))
        elif (
            notice.refused
            and self.entry.value
            and not (self.controller.pending or self.entry.queued)
        ):
            hints = keys(("esc", "Clear the line", clear))
            hints += self.view.key_hints(width - size(hints))
        rows = self._under_line(notice, width)
        if self._tour:
            # It takes the blank rows of the read-back, and so leaves the log its room.
            rows = [*filter(None, rows), *paragraph(self._tour.text(), width, "note")]
            rows += [[]] * (_DEMO_ROWS - len(rows))
        return [*rows, hints]

    def _under_line(self, shown: Notice, width: int) -> list[Row]:
        notice, partial = self.controller.notice, self.controller.partial
        if not self.view.settings.quick:
            if partial.begun and not notice.text:
                return Notice(self.view.partial_text(), "good").rows(width)
            return shown.rows(width)
        if not self.entry.value:
            if partial.begun:
                return echo.keyed(partial, self.view.partial_text(), width)
            if notice.refused and not (notice.calm or self.controller.pending):
                return echo.refused(str(notice.text), self._keys.ignored, width)
            if not notice.text:
                return echo.entered(self.session, width)
        rows = shown.rows(width)
        return rows + [[]] * (echo.HEIGHT - len(rows))

    def _key_on_empty_line(self, key: events.Key) -> bool:
        if not self._keys.take(key):
            return False
        notice = self.controller.notice
        if self.view.settings.quick and notice.refused and not (notice.calm or self._keys.ignored):
            self.app.bell()
        self._show()
        return True

    def _show(self) -> None:
        """Bring the whole screen up to date with the session."""
        if self._poller:
            self._poller.reset()  # Reading back what was just saved would hold up the repaint.
        self.controller.follow()
        self.view.update()
        self.view.partial = self.controller.partial
        if self._tour:
            self._tour.follow(self.view.board, quick=self.view.settings.quick)
        self._forecaster.follow(self.view.simulation())
        self._stage.redraw()
        self._foot.redraw()

    def _say(self, notice: Notice) -> None:
        self.controller.say(notice)
        self._show()

    def _poll(self) -> None:
        session = self.session
        if self.is_active:
            before = session.position()
            changed, news = session.file.poll(), session.file.take_news()
            told = news or session.file.unsaved or session.file.damage
            if changed and not told and session.steps.only_phones_since(before):
                self._show_phones_entries()
            elif changed or news:
                self._say(Notice(told or "Another program changed this session.", "warn"))
        self.commands.sharing.follow(session.file.path)

    def _follow_sharing(self) -> None:
        """Show what phones and the server have done. The line being typed is left alone."""
        view, sharing = self.view, self.commands.sharing
        before = (view.arrivals, view.share_again, self._drawn_status)
        with suppress(CompanionError):  # `admit` would say why.
            view.arrivals = Arrivals.of(self.session)
        view.share_again = sharing.interrupted.word
        if before != (view.arrivals, view.share_again, self._status()):
            self._stage.redraw()

    def _show_phones_entries(self) -> None:
        """A log that has been scrolled back stays where it is."""
        scrolled, newest = self.view.scrolled, self.view.newest
        self._show()
        if scrolled:
            self.action_scroll_log(scrolled + self.view.newest - newest)

    def on_screen_resume(self) -> None:
        self._show()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.action_scroll_log(1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.action_scroll_log(-1)

    @on(EntryLine.Changed)
    @on(EntryLine.KeyQueued)
    def _edited(self) -> None:
        self.controller.edited()
        if self.view.partial != self.controller.partial:
            self._show()
        self._foot.redraw()

    @on(EntryLine.Pasted)
    def _pasted(self, message: EntryLine.Pasted) -> None:
        self.controller.paste(message.lines)
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "take_suggestion":
            return bool(self._suggestion())
        return action != "take_back" or self.controller.partial.begun

    def action_enter(self) -> None:
        self._offered = ()
        self.controller.enter(self.view.board)
        self._show()

    def action_clear(self) -> None:
        self.controller.escape()
        self._show()

    def action_submit(self, *requests: Request) -> None:
        self.controller.submit(*requests)
        self._show()

    def action_shortcut(self, key: str) -> None:
        self.action_submit(SHORTCUTS[key])

    def action_history(self, number: int) -> None:
        self.action_submit(ScreenCommand("history", str(number)))

    def action_pick_move(self, number: int, move: MoveName) -> None:
        """One that no line can name opens the history at its entry."""
        if fix := self.session.hints.fix_for(number, move):
            self.action_begin_fix(fix)
        else:
            self.action_history(number)

    def action_begin_fix(self, fix: FixLine) -> None:
        self.controller.begin_fix(fix)
        self._show()

    def _suggestion(self) -> str:
        """What Tab would type: a refusal's line or, after one of several, the next."""
        if self.entry.value in self._offered:
            return self._offered[(self._offered.index(self.entry.value) + 1) % len(self._offered)]
        return self._notice().suggestion

    def action_take_suggestion(self) -> None:
        line = self._suggestion()
        if line not in self._offered:
            others = self._notice().others
            self._offered = (line, *others) if others else ()
        self.entry.put(line)
        self._say(Notice())

    def action_rematch(self) -> None:
        try:
            self.action_submit(self.session.hints.rematch())
        except Refusal as error:
            self._say(refusal(error))

    def action_roll(self, face: int) -> None:
        self.controller.click_face(face, self.view.board)
        self._show()

    def action_take_back(self) -> None:
        self.controller.set_partial(self.controller.partial.shortened(), self.view.board)
        self._show()

    def action_skip(self) -> None:
        self.controller.skip(self.view.board)
        self._show()

    def action_next_offer(self) -> None:
        self._key_on_empty_line(events.Key("plus", NEXT_OFFER))

    def action_choose(self, offer: Offer) -> None:
        self.controller.click_offer(offer, self.view.board)
        self._show()

    def action_go_back(self, late: LateOffer) -> None:
        self.controller.go_back(late)
        self._show()

    def action_begin_line(self, word: str) -> None:
        self.entry.put(f"{word} ")

    def action_scroll_log(self, entries: int) -> None:
        self.view.scroll(entries)
        self._stage.redraw()
