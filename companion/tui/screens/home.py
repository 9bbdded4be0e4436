"""The first screen: resume, find, rename or delete a session, start one, or try the demo."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from msgspec.structs import replace
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Input, OptionList

from companion.engine.commands import Command
from companion.engine.replay.snapshot import Snapshot
from companion.errors import CompanionError
from companion.games import CATALOG
from companion.language.help import explain
from companion.reports.exports.backup import nights_since_backup
from companion.session import folder
from companion.session.group.overview import overview
from companion.session.group.people import People
from companion.session.open_session import OpenSession
from companion.session.storage import moving
from companion.text import count, printable
from companion.tui import demo
from companion.tui.actions import PALETTE, USAGES, Action
from companion.tui.canvas import Canvas
from companion.tui.draw.pieces import dice
from companion.tui.draw.rows import Hint, Row, Span, centred, keys
from companion.tui.input.entry_line import SafeInput
from companion.tui.input.readback import Notice, refusal
from companion.tui.new_night import last_night
from companion.tui.screens import keeping
from companion.tui.screens.base import FORMS_CSS, CanvasScreen
from companion.tui.screens.home_list import HomeList
from companion.tui.screens.next_night import NextNightScreen
from companion.tui.screens.page import PageScreen, help_page
from companion.tui.screens.play import PlayScreen
from companion.tui.screens.question import QuestionScreen
from companion.tui.screens.record import RecordScreen
from companion.tui.screens.setup import SetupScreen, Start
from companion.tui.settings import Settings

# The actions that need the highlight on a session, and those that need any session at all.
_ON_A_SESSION = ("rename", "date", "delete")
_ON_SESSIONS = ("search", "again", "standings", "back_up")

_NIGHTS_BETWEEN_BACKUPS = 5


class HomeScreen(CanvasScreen[None]):
    CSS_PATH = FORMS_CSS
    AUTO_FOCUS = "HomeList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new"),
        Binding("d", "demo"),
        Binding("l", "again"),
        Binding("s", "standings"),
        Binding("slash", "search"),
        Binding("b", "back_up"),
        # No letter leads to a change, since a table spends the evening typing a word and Enter.
        Binding("ctrl+r", "rename"),
        Binding("ctrl+t", "date"),
        Binding("ctrl+x", "delete"),
        Binding("ctrl+z", "undelete"),
        Binding("escape", "end_search"),
        Binding("down", "to_list"),
        Binding("q", "app.quit"),
        Binding("f1,question_mark", "help"),
    ]

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._list = HomeList()
        self._search = SafeInput(placeholder="Name, title or player", id="search", compact=True)
        self._notice = Notice()
        # Each session that has been deleted here: its file now, and the name that it had.
        self._deleted: list[tuple[Path, str]] = []

    def compose(self) -> ComposeResult:
        yield Canvas(self._draw_banner, "banner")
        with Container(id="middle"):
            yield self._list
        yield self._search
        yield Canvas(self._draw_foot, "foot", fit=True)

    def _draw_banner(self, width: int, _: int) -> list[Row]:
        name = [Span("companion", "accent strong"), Span("  You roll. It does the sums.", "muted")]
        return [[], *(centred(row, width) for row in (*dice([(6, 4), (6, 4), (6, 2)]), [], name))]

    def _status(self) -> Notice:
        if self._notice.text:
            return self._notice
        if self._search.display and self._list.unread:
            return Notice(f"Searching: {count(self._list.unread, 'session')} to go", "muted")
        if self._search.display and not self._list.option_count:
            return Notice("No session has that in its name, title or players", "warn")
        if self._search.display:
            return Notice(f"Found {count(self._list.option_count, 'session')}", "muted")
        nights = nights_since_backup(self._list.played.values())
        if nights >= _NIGHTS_BETWEEN_BACKUPS:
            return Notice(f"{nights} nights are in no backup yet: b backs up", "muted")
        return Notice(printable(f"Sessions are kept in {folder.home()}"), "muted")

    def _hint(self, key: str, label: str, action: str) -> Hint:
        return key, label, Action(action) if self.check_action(action, ()) else None

    def _draw_foot(self, width: int, _: int) -> list[Row]:
        rows = self._status().rows(width)
        leave = self._hint("esc", "All sessions", "end_search")
        if self.focused is self._search:
            return [*rows, [], keys(self._hint("⏎", "Choose from these", "to_list"), leave)]
        if self._list.paths:
            rows.append(
                keys(
                    self._hint("l", "Next night", "again"),
                    self._hint("s", "Standings", "standings"),
                    leave if self._search.display else self._hint("/", "Search", "search"),
                    self._hint("^r", "Rename", "rename"),
                    self._hint("^t", "Date", "date"),
                    self._hint("^x", "Delete", "delete"),
                )
            )
        hints = keys(
            ("⏎", "Open", Action("open")),
            ("n", "New", Action("new")),
            ("d", "Demo", Action("demo")),
            ("?", "Help", Action("help")),
            ("^p", "More", PALETTE),
            ("q", "Quit", Action("quit", namespace="app")),
        )
        if self._deleted:
            hints += keys(("^z", "Undo delete", Action("undelete")))
        return [*rows, hints]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _ON_A_SESSION:
            return self._list.chosen is not None
        return action not in _ON_SESSIONS or bool(self._list.paths)

    @on(HomeList.Described)
    @on(OptionList.OptionHighlighted)
    @on(events.DescendantFocus)
    def _list_changed(self) -> None:
        self.redraw()

    async def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        if not self.is_active:  # A double click selects twice.
            return
        if path := self._list.chosen:
            with self._showing_errors():
                self._play(OpenSession(path))
        elif selected.option.id:
            await self.run_action(selected.option.id)

    def action_open(self) -> None:
        self._list.action_select()

    def action_search(self) -> None:
        self._search.display = True
        self.set_focus(self._search)
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if self._search.display:
            self._list.search(self._search.value)
            self._say(Notice())

    @on(Input.Submitted)
    def action_to_list(self) -> None:
        self.set_focus(self._list)

    def action_end_search(self) -> None:
        self._search.display, self._search.value = False, ""
        self._list.search(None)
        self.action_to_list()
        self._say(Notice())

    def action_rename(self) -> None:
        def rename(path: Path, name: str) -> None:
            new = moving.rename(path, name)
            self._list.reload(new)
            self._say(Notice(printable(f"Renamed {path.stem} to {new.stem}"), "good"))

        if path := self._list.chosen:
            question = QuestionScreen(
                f"Rename {path.stem}",
                ["It keeps its title, its page's address and its seats."],
                verb="Rename",
                accept=partial(rename, path),
                label="Name",
                value=printable(path.stem),
            )
            self.app.push_screen(question)

    def action_delete(self) -> None:
        def delete(path: Path, _: str) -> None:
            kept = moving.delete(path)
            self._deleted.append((kept, path.stem))
            self._list.reload()
            told = f"Deleted {path.stem}. Ctrl+Z brings it back, and so does Restore later on"
            self._say(Notice(printable(told), "good"))

        if path := self._list.chosen:
            about = [overview(path).summary, f"Its file will be moved to {folder.deleted()}"]
            heading, accept = f"Delete {path.stem}?", partial(delete, path)
            question = QuestionScreen(heading, about, verb="Delete", accept=accept)
            self.app.push_screen(question)

    def action_undelete(self) -> None:
        if self._deleted:
            with self._showing_errors():
                path = moving.undelete(*self._deleted.pop())
                self._list.reload(path)
                self._say(Notice(printable(f"Brought back {path.stem}"), "good"))

    def action_date(self) -> None:
        if path := self._list.chosen:
            self.app.push_screen(keeping.ask_for_date(path), lambda _: self._list.reload(path))

    def action_again(self) -> None:
        """Follow the highlighted session or, if that has had no match, the latest that has."""
        with self._showing_errors():
            last = last_night(filter(None, (self._list.chosen, *self._list.paths)))
            form = NextNightScreen(last, odds=self._settings.odds, session=folder.unused_name())
            self.app.push_screen(form, self._start)

    def action_standings(self) -> None:
        self._show_page(RecordScreen())

    def action_back_up(self) -> None:
        self.app.push_screen(keeping.ask_to_back_up(), self._show_page)

    def action_restore(self) -> None:
        self.app.push_screen(keeping.ask_to_restore(), self._show_page)

    def _show_page(self, page: PageScreen | None) -> None:
        """Any of these may add to the sessions or change them."""
        if page:
            self.app.push_screen(page, lambda _: self._list.reload(self._list.chosen))

    def action_new(self) -> None:
        with self._showing_errors():
            form = SetupScreen(People(), odds=self._settings.odds, session=folder.unused_name())
            self.app.push_screen(form, self._start)

    def action_demo(self) -> None:
        with self._showing_errors():
            scratch = TemporaryDirectory(prefix="companion-", ignore_cleanup_errors=True)
            session = OpenSession(Path(scratch.name, "Demo.db"), "defer")
            session.enter_all(demo.SCRIPT)
            settings = replace(self._settings, quick=False, kept=False)
            self.app.switch_screen(PlayScreen(session, settings, scratch=scratch))

    def action_help(self) -> None:
        self.app.push_screen(help_page("", lambda word: explain(word, Snapshot(CATALOG), USAGES)))

    def _start(self, start: Start | None) -> None:
        with self._showing_errors():
            if start:
                path = folder.locate(start.session, creating=True)
                self._play(OpenSession(path, "create"), start.commands)

    def _play(self, session: OpenSession, opening: Sequence[Command] = ()) -> None:
        self.app.switch_screen(PlayScreen(session, self._settings, opening))

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        try:
            yield
        except (CompanionError, OSError) as error:
            self._say(refusal(error))

    def _say(self, notice: Notice) -> None:
        self._notice = notice
        self.redraw()
