"""The list of ready-made characters, for a player who would rather start than build."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import OptionList

from companion.engine.display.form import Values
from companion.session.group.known_characters import KnownCharacters
from companion.text import listed
from companion.tui.actions import Action
from companion.tui.canvas import Canvas
from companion.tui.draw.rows import Row, keys, paragraph
from companion.tui.screens.base import FORMS_CSS, CanvasScreen, title_bar

# The title, the keys and the margins.
_OTHER_ROWS = 3


class ReadyMadeScreen(CanvasScreen[Values | None]):
    """Closes with the character's values, which are empty if the player will build their own."""

    CSS_PATH = FORMS_CSS
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back")]

    def __init__(self, characters: KnownCharacters, player: str, seat: int = 0) -> None:
        """Each `seat` starts on another character."""
        super().__init__()
        ready = characters.game.ready_made()
        self._player = player or "a player"
        self._forms = [characters.form(player, values) for values in ready.values()]
        prompts = (
            Content.assemble(f"{form.title:19}", (gist, "dim"))
            for form, gist in zip(self._forms, ready, strict=True)
        )
        self._list = OptionList(*prompts, Content("Build your own…"), compact=True)
        self._list.highlighted = seat % len(ready)

    def compose(self) -> ComposeResult:
        yield title_bar(f"Pick a character for {self._player}")
        with VerticalScroll(classes="form", can_focus=False):
            yield self._list
            yield Canvas(self._draw_about, "about", fit=True)
        hints = keys(
            ("⏎", "Pick", Action("pick")),
            ("↑↓", "Choose", Action("next")),
            ("esc", "Cancel", Action("back")),
        )
        yield Canvas(lambda *_: [hints], "keys")

    def _draw_about(self, width: int, _: int) -> list[Row]:
        place = self._list.highlighted or 0
        if place == len(self._forms):
            return [[], *paragraph("Pick a race, a class and spells.", width, "muted", "")]
        form = self._forms[place]
        chosen = [choice for field in form.fields for choice in field.in_effect]
        rows = [[], *paragraph(form.summary, width, "good", "")]
        room = self.size.height - self._list.option_count - _OTHER_ROWS
        for shown, choice in enumerate(chosen):
            told = [row for text in choice.help for row in paragraph(text, width, "", "")]
            if len(rows) + len(told) >= room:
                rest = listed(other.label for other in chosen[shown:])
                return rows + paragraph(f"Also {rest}: help tells you in play.", width, "muted", "")
            rows += told
        return rows

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_option_list_option_selected(self) -> None:
        self.action_pick()

    def action_next(self) -> None:
        self._list.action_cursor_down()

    def action_pick(self) -> None:
        place = self._list.highlighted or 0
        if self.is_active:
            self.dismiss(self._forms[place].values if place < len(self._forms) else {})
