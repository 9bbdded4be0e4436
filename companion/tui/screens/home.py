"""The first screen: resume a session, start one, or try the demo."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from companion.errors import CompanionError
from companion.projection.play import Frame
from companion.story.layout import fitted, padded
from companion.table import sessions
from companion.table.overview import Overview, overview
from companion.table.table import Table
from companion.text import printable
from companion.tui.canvas import Canvas
from companion.tui.draw.pieces import dice
from companion.tui.draw.rows import Row, Span, centred, keys
from companion.tui.readback import Notice, refusal
from companion.tui.screens.base import CanvasScreen
from companion.tui.screens.forms import People
from companion.tui.screens.setup import SetupScreen, Start
from companion.tui.settings import Settings

_NAME_WIDTH = 20
# Older sessions are listed by name alone, since describing one means replaying it.
_DESCRIBED = 12


def _option(name: str, about: str) -> Content:
    return Content.assemble((f" {padded(fitted(name, _NAME_WIDTH), _NAME_WIDTH)}  ", "bold"), about)


class HomeScreen(CanvasScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "perform('new')"),
        Binding("d", "perform('demo')"),
        Binding("q", "perform('quit')"),
        Binding("f1,question_mark", "perform('help')"),
    ]

    def __init__(
        self,
        settings: Settings,
        open_table: Callable[[Table, Sequence[str]], None],
        open_demo: Callable[[], None],
    ) -> None:
        super().__init__()
        self._settings, self._open_table, self._open_demo = settings, open_table, open_demo
        self._paths = sessions.recent()
        self._notice = Notice()

    def compose(self) -> ComposeResult:
        yield Canvas(self._draw_banner, "banner")
        with Container(id="middle"):
            yield OptionList(
                Option(_option("New session", "Seat the players and start a match"), "new"),
                Option(
                    _option("Demo", "Try a duel that is already under way; nothing is kept"), "demo"
                ),
                None,
                *(
                    Option(_option(printable(p.stem), ""), str(i))
                    for i, p in enumerate(self._paths)
                ),
            )
        yield Canvas(self._draw_foot, "foot", fit=True)

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = 2 if self._paths else 0
        self.call_after_refresh(self._describe, 0)

    def _describe(self, place: int) -> None:
        if place < min(_DESCRIBED, len(self._paths)) and self.is_attached:
            seen: Overview = overview(self._paths[place])
            prompt = _option(
                seen.name,
                "  ".join(
                    filter(None, (seen.when.removeprefix(seen.name[:10] + " "), seen.status))
                ),
            )
            self.query_one(OptionList).replace_option_prompt(str(place), prompt)
            self.call_after_refresh(self._describe, place + 1)

    def _draw_banner(self, width: int, _: int) -> list[Row]:
        name = [Span("companion", "accent strong"), Span("  You roll. It does the sums.", "muted")]
        return [[], *(centred(row, width) for row in (*dice([(6, 4), (6, 4), (6, 2)]), [], name))]

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        where = Notice(printable(f"Sessions are kept in {sessions.home()}"), "muted")
        hints = keys(
            ("⏎", "Open", "open"),
            ("n", "New", "new"),
            ("d", "Demo", "demo"),
            ("f1", "Help", "help"),
            ("^p", "More", "palette"),
            ("q", "Quit", "quit"),
        )
        return [*(self._notice if self._notice.text else where).rows(width), hints]

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if self.is_active:  # A double click selects twice.
            self.perform(selected.option.id or "")

    def perform(self, action: str) -> bool:
        try:
            if action == "open":
                self.query_one(OptionList).action_select()
            elif action == "new":
                form = SetupScreen(
                    Frame(), People(), odds=self._settings.odds, session=sessions.unused_name()
                )
                self.app.push_screen(form, self._start)
            elif action == "demo":
                self._open_demo()
            elif action == "help":
                from companion.tui.screens.pages import help_on

                self.app.push_screen(help_on("", Frame()))
            elif action.isdecimal():
                self._open_table(Table(self._paths[int(action)]), ())
            else:
                return False
        except (CompanionError, OSError) as error:
            self._refuse(error)
        return True

    def _start(self, start: Start | None) -> None:
        try:
            if start:
                path = sessions.locate(start.session, creating=True)
                self._open_table(Table(path, "create"), start.lines)
        except CompanionError as error:
            self._refuse(error)

    def _refuse(self, error: Exception) -> None:
        self._notice = refusal(error)
        self.redraw()
