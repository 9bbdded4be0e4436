"""The form that builds a character."""

from contextlib import suppress
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Label, OptionList, Select

from companion.engine.display.form import Values
from companion.engine.display.styled import strong
from companion.engine.replay.entry import Entry
from companion.errors import Refusal
from companion.reports.layout import fitted
from companion.session.group.known_characters import KnownCharacters
from companion.tui.actions import Action
from companion.tui.builder.fields import FieldWidgets, labelled
from companion.tui.builder.ready_made import ReadyMadeScreen
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, Span, flow, keys, paragraph
from companion.tui.input.entry_line import SafeInput
from companion.tui.screens.base import FORMS_CSS, CanvasScreen, title_bar
from companion.tui.screens.question import same_person


class BuilderScreen(CanvasScreen[list[Entry] | None]):
    """Closes with the entries for the character, which it has added to the known ones."""

    CSS_PATH = FORMS_CSS
    AUTO_FOCUS = "#name:enabled, #lists OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("ctrl+s,f5", "save"),
        Binding("ctrl+r", "ready_made"),
        Binding("space", "tick"),
    ]

    def __init__(self, characters: KnownCharacters, name: str = "") -> None:
        """A `name` that is given cannot be changed here."""
        super().__init__()
        self._characters = characters
        self._player = SafeInput(
            name, "Who plays it", id="name", compact=True, classes="wide", disabled=bool(name)
        )
        self._fields = FieldWidgets(characters.form(name, characters.values_of(name) or {}))
        # The values that were filled in from the character of the name that was last typed.
        self._borrowed: Values | None = None

    def compose(self) -> ComposeResult:
        fields, widgets = self._fields.form.fields, self._fields.widgets
        first, *menus = (one for one in fields if one.kind == "menu")
        yield title_bar("Build a character")
        with VerticalScroll(classes="form", can_focus=False):
            yield labelled("Name", self._player)
            if self._characters.names() and not self._player.disabled:
                yield Canvas(self._draw_earlier, "people")
            with labelled(first.label, widgets[first.key], first.help):
                yield from (widgets[menu.key] for menu in menus)
            with Horizontal(id="lists"):
                for one in (one for one in fields if one.kind == "list"):
                    yield Vertical(Label(one.label), widgets[one.key])
                with Vertical(classes="ticks"):
                    for one in (one for one in fields if one.kind in ("ticks", "order")):
                        yield from (Label(one.label), widgets[one.key])
            yield Canvas(self._draw_about, "about", fit=True)
        yield Canvas(self._draw_verdict, "verdict", fit=True)
        hints = keys(
            ("^s", "Done", Action("save")),
            ("^r", "Ready-made", Action("ready_made")),
            ("tab", "Next field", Action("focus_next", namespace="app")),
            ("↑↓", "Choose", Action("focus_next", namespace="app")),
            ("space", "Pick", Action("tick")),
            ("esc", "Cancel", Action("cancel")),
        )
        yield Canvas(lambda *_: [hints], "keys")

    @property
    def _typed_name(self) -> str:
        return self._player.value.strip()

    def _show(self, values: Values) -> None:
        self._fields.show(self._characters.form(self._typed_name, values))
        self.redraw()

    def on_mount(self) -> None:
        self._show(self._fields.form.values)

    @on(OptionList.OptionHighlighted)
    @on(Select.Changed)
    @on(events.DescendantFocus)
    def _changed(self) -> None:
        self._show(self._fields.values())

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def on_input_changed(self) -> None:
        earlier, now = self._characters.values_of(self._typed_name), self._fields.form.values
        # On the way to typing Anna, Ann's build is borrowed and then given back.
        self._show(earlier or ({} if now == self._borrowed else now))
        self._borrowed = self._fields.form.values if earlier else None

    def on_input_submitted(self) -> None:
        self.query(OptionList).exclude("SelectOverlay").first().focus()

    def key_enter(self, event: events.Key) -> None:
        """Enter settles the choice in a list, and moves on."""
        if (focused := self._fields.field_of(self.focused)) and focused.kind == "list":
            event.stop()
            self.focus_next()

    def _draw_earlier(self, width: int, _: int) -> list[Row]:
        items = (
            [Span(f" {fitted(name, 16)} ", "button", Action("use_name", (name,)))]
            for name in self._characters.names()
        )
        return [[Span("Earlier  ", "muted"), *flow(items, width - 9, " ")[0]]]

    def _draw_about(self, width: int, _: int) -> list[Row]:
        focused = self._fields.field_of(self.focused)
        if focused and focused.help:
            return paragraph(strong(focused.label) + f": {focused.help}", width, "", "")
        lists = (one for one in self._fields.form.fields if one.kind == "list")
        choice = self._fields.highlighted(focused or next(lists))
        if choice is None:
            return []
        rows = (
            paragraph(f"! {choice.label} is {choice.warning}.", width, "warn")
            if choice.warning
            else []
        )
        for name, colon, text in (line.partition(":") for line in choice.help):
            rows += paragraph(strong(name) + colon + text, width, "", "")
        return rows

    def _draw_verdict(self, width: int, _: int) -> list[Row]:
        name, form = self._typed_name, self._fields.form
        if not name:
            return paragraph("Type the player's name, and press Enter.", width, "muted")
        try:
            self._characters.entries_of(name, form.values)
        except Refusal as error:
            return paragraph(f"✗ {error}", width, "warn")
        return paragraph(f"{name}: " + strong(form.summary), width, "good")

    def action_cancel(self) -> None:
        self.dismiss(None)

    def action_ready_made(self) -> None:
        def picked(values: Values | None) -> None:
            if values:
                self._show(values)

        self.app.push_screen(ReadyMadeScreen(self._characters, self._typed_name), picked)

    def action_use_name(self, name: str) -> None:
        self._player.value = name

    def action_tick(self) -> None:
        """Tick the highlighted choice, or put it back."""
        focused = self._fields.field_of(self.focused)
        if focused and focused.kind != "list" and (choice := self._fields.highlighted(focused)):
            self._show(self._fields.values() | {focused.key: focused.toggled(choice.id)})

    def _use_name(self, name: str | None) -> None:
        """Save under that name, or else the one typed. What has been chosen stays."""
        with self._player.prevent(SafeInput.Changed):
            self._player.value = name or self._player.value
        self.call_later(self.action_save)

    def action_save(self) -> None:
        self._changed()
        known = (
            None
            if self._player.disabled
            else self._characters.people.lookalike(self._typed_name, ())
        )
        if known:
            self.app.push_screen(same_person(self._typed_name, known), self._use_name)
            return
        with suppress(Refusal):  # The line at the foot already says why.
            entries = self._characters.entries_of(self._typed_name, self._fields.form.values)
            self._characters.add(self._typed_name, self._fields.form.values)
            self.dismiss(entries)
