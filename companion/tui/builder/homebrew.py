"""The form that makes homebrew. It shows the card, the line and the balance as they come."""

from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Grid, Vertical, VerticalScroll
from textual.timer import Timer
from textual.widget import Widget

from companion.engine.display.form import Form, Values
from companion.engine.display.styled import strong
from companion.engine.replay.entry import DefiningEntry, Entry
from companion.errors import CompanionError, Refusal
from companion.reports.odds.balance import Balance
from companion.session.open_session import OpenSession
from companion.tui.actions import Action
from companion.tui.background import Background, Tell, balancing
from companion.tui.builder.fields import FieldWidgets, labelled
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, keys, paragraph
from companion.tui.input.readback import Notice, refusal
from companion.tui.screens.base import FORMS_CSS, CanvasScreen, title_bar

# The fields that say what is made, what it starts from, and its name.
_HEAD = 3
# A balance begins only once typing has paused for this long.
_PAUSE_SECONDS = 0.3
_HELP_ROWS = 3


class HomebrewScreen(CanvasScreen[list[Entry] | None]):
    """Closes with the entry that defines it."""

    CSS_PATH = FORMS_CSS
    AUTO_FOCUS = "#name"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back"),
        Binding("ctrl+s,f5", "save"),
        Binding("space", "tick"),
        Binding("down", "app.focus_next"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, session: OpenSession) -> None:
        super().__init__()
        self._now, self._set_ups = session.table.snapshot(), session.matches.set_ups()
        self._game = self._now.catalog.homebrew
        form = self._game.form({}, self._now)
        self._head, self._body = (FieldWidgets(part) for part in _parts(form))
        self._entry: DefiningEntry | None = None
        self._problem = Notice()
        self._balancer, self._verdict = Background(self, self._show_verdict), ""
        self._pause: Timer | None = None

    def compose(self) -> ComposeResult:
        yield title_bar("Homebrew")
        with VerticalScroll(classes="form", can_focus=False):
            yield Grid(*_labelled(self._head), id="head", classes="cells")
            yield Vertical(*self._body_widgets(), id="body")
            yield Canvas(self._draw_help, "about", fit=True)
        yield Canvas(self._draw_result, "verdict", fit=True)
        hints = keys(
            ("^s", "Add it", Action("save")),
            ("tab", "Next field", Action("focus_next", namespace="app")),
            ("⏎", "Open a menu", Action("focus_next", namespace="app")),
            ("esc", "Cancel", Action("back")),
        )
        yield Canvas(lambda *_: [hints], "keys")

    def _body_widgets(self) -> list[Widget]:
        lists = [self._body.widgets[f.key] for f in self._body.form.fields if f.kind == "ticks"]
        return [Grid(*_labelled(self._body), classes="cells"), *lists]

    def on_mount(self) -> None:
        self._show(self._body.values())

    async def on_select_changed(self) -> None:
        """Another kind, or another thing to start from, brings the other fields afresh."""
        *choices, _ = self._head.form.fields
        values = self._head.values()
        if any(values[one.key] != one.value for one in choices):
            head, body = _parts(self._game.form(values, self._now))
            self._head.show(head)
            self._body = FieldWidgets(body)
            await self.query_one("#body").remove_children()
            await self.query_one("#body").mount_all(self._body_widgets())
        self._show(self._body.values())

    def on_input_changed(self) -> None:
        self._show(self._body.values())

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def _show(self, body: Values) -> None:
        values, before = {**self._head.values(), **body}, self._entry
        self._body.show(_parts(self._game.form(values, self._now))[1])
        try:
            self._entry, self._problem = self._game.entry_for(values, self._now), Notice()
        except Refusal as error:
            self._entry, self._problem = None, refusal(error, final=False)
        if self._entry != before:
            self._verdict = ""
            self._balancer.stop()
            if self._pause:
                self._pause.stop()
            self._pause = self.set_timer(_PAUSE_SECONDS, self._start_balance)
        self.redraw()

    def _start_balance(self) -> None:
        if entry := self._entry:
            contest = self._game.contest(entry.term, self._now.after(entry), self._set_ups)
            self._balancer.start(partial(_verdicts, Balance(contest)))

    def _show_verdict(self, verdict: str) -> None:
        self._verdict = verdict
        self.redraw()

    def _draw_help(self, width: int, _: int) -> list[Row]:
        focused = self._head.field_of(self.focused) or self._body.field_of(self.focused)
        text = strong(focused.label) + f": {focused.help}" if focused else ""
        return [[], *(paragraph(text, width, "muted", "") + [[]] * _HELP_ROWS)[:_HELP_ROWS]]

    def _draw_result(self, width: int, _: int) -> list[Row]:
        if self._entry is None:
            return self._problem.rows(width)
        card = self._game.card(self._entry.term, self._now.after(self._entry))
        rows, room = [row for text in card for row in paragraph(text, width)], self.size.height // 4
        if len(rows) > room:
            rows[room - 1 :] = paragraph("… and more, which a taller window shows", width, "muted")
        return [
            *rows,
            *paragraph(self._verdict or "Playing it against the others…", width, "figure"),
            *paragraph(f"^s enters: {self._entry.spell(self._now)}", width, "good"),
        ]

    def action_tick(self) -> None:
        focused = self._body.field_of(self.focused)
        if focused and focused.kind == "ticks" and (choice := self._body.highlighted(focused)):
            self._show(self._body.values() | {focused.key: focused.toggled(choice.id)})

    def action_save(self) -> None:
        self._show(self._body.values())
        if self._entry:
            self.dismiss([self._entry])


def _parts(form: Form) -> tuple[Form, Form]:
    return replace(form, fields=form.fields[:_HEAD]), replace(form, fields=form.fields[_HEAD:])


def _labelled(widgets: FieldWidgets) -> list[Widget]:
    plain = (one for one in widgets.form.fields if one.kind != "ticks")
    return [labelled(one.label, widgets.widgets[one.key]) for one in plain]


def _verdicts(balance: Balance, tell: Tell[str]) -> str:
    try:
        return balancing(
            balance, lambda _: balance.summary() + ("." if balance.done else "…"), tell
        )
    except (CompanionError, OSError) as error:
        return str(error)
