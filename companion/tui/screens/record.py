"""The group's standings across nights, with the keys that narrow, save and mend them."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import Binding, BindingType

from companion.engine.display.document import Block, Bullets, Heading, Paragraph
from companion.games import CATALOG
from companion.reports.record import record_files, renaming
from companion.reports.record.gathering import Progress
from companion.reports.record.group_record import GroupRecord
from companion.reports.record.season import Season
from companion.session.folder import typed_path
from companion.text import printable
from companion.tui.actions import Action
from companion.tui.draw.rows import Hint, Row
from companion.tui.input.readback import Notice
from companion.tui.screens.page import page_rows
from companion.tui.screens.question import QuestionScreen
from companion.tui.screens.tab import TabPage
from companion.tui.screens.working import WorkingPage, over_sessions


class RecordScreen(TabPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "since"),
        Binding("u", "until"),
        Binding("g", "next_game"),
        Binding("w", "save"),
        Binding("h", "details"),
        Binding("ctrl+r", "rename"),
    ]

    def __init__(self) -> None:
        super().__init__("Standings across nights")
        self._details, self._own_games = False, list[str]()

    def _above(self, record: GroupRecord) -> list[Block]:
        self._own_games = record.own_games
        return record.table()

    def _below(self, record: GroupRecord) -> list[Block]:
        damaged: list[Block] = [
            Heading("Counted only as far as they can be read"),
            Bullets(record.problems),
        ]
        return record.leaders() + (damaged if record.problems else [])

    def draw(self, width: int) -> list[Row]:
        if self._details and self._record:
            return page_rows(self._record.details() or [Paragraph("Nobody has won yet.")], width)
        return super().draw(width)

    def _show_season(self, season: Season, news: str = "") -> None:
        self._season = season
        self._again(Notice(news, "good"))

    def hints(self) -> list[Hint]:
        hints: list[Hint] = [
            ("h", "Table" if self._details else "Head to head", Action("details")),
            ("s", "Since", Action("since")),
            ("u", "Until", Action("until")),
            ("g", "Game", Action("next_game")),
            ("w", "Save", Action("save")),
            ("^r", "Rename", Action("rename")),
        ]
        first = [hint for hint in super().hints() if hint[0] != "↑↓"]
        return first + (hints if self._cursor < 0 else [])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_hidden = self._details and action in ("highlight", "pay")
        return not is_hidden and super().check_action(action, parameters)

    def action_details(self) -> None:
        self._details, self._cursor = not self._details, -1
        self.redraw()

    def action_since(self) -> None:
        def accept(typed: str) -> None:
            self._show_season(self._season.between(typed, str(self._season.until or "")))

        self._ask_day("Since", "Count from this day on", self._season.since, accept)

    def action_until(self) -> None:
        def accept(typed: str) -> None:
            self._show_season(self._season.between(str(self._season.since or ""), typed))

        self._ask_day("Until", "Count up to this day", self._season.until, accept)

    def _ask_day(
        self, label: str, about: str, day: date | None, accept: Callable[[str], None]
    ) -> None:
        lines = [f"{about}, such as 2026-09-01 or September. Leave it empty for all nights."]
        self.app.push_screen(
            QuestionScreen(
                "Season", lines, verb="Show", accept=accept, label=label, value=str(day or "")
            )
        )

    def action_next_game(self) -> None:
        games = [None, *CATALOG.games, *self._own_games]
        game = games[(games.index(self._season.game) + 1) % len(games)]
        self._show_season(replace(self._season, game=game))

    def action_save(self) -> None:
        def accept(record: GroupRecord, typed: str) -> None:
            path = record_files.write_record(record, record_files.checked_path(typed_path(typed)))
            self._show_season(self._season, printable(f"Saved to {path}"))

        if self._record:
            question = QuestionScreen(
                "Save the standings",
                ["End it in .html for a page, .xlsx for Excel, .md or .csv."],
                verb="Save",
                accept=partial(accept, self._record),
                label="File",
                value=str(Path("exports", "standings.html")),
            )
            self.app.push_screen(question)

    def action_rename(self) -> None:
        about = ["Mend a name in every session, or make two names one person."]
        question = QuestionScreen(
            "Rename a player", about, verb="Next", accept=str, label="Old name"
        )
        self.app.push_screen(question, self._ask_new_name)

    def _ask_new_name(self, old: str | None) -> None:
        def job(new: str, progress: Progress) -> list[Block]:
            renamed = renaming.rename_player(str(old), new, progress)
            return [Paragraph(f"{told}.") for told in (*renamed.told, *renamed.problems)]

        def rename(new: str | None) -> None:
            if new:
                page = WorkingPage(
                    "Rename a player", over_sessions(partial(job, new)), may_stop=False
                )
                self.app.push_screen(page, lambda _: self._show_season(self._season))

        if old:
            about = ["It may be someone else's name, if the two never sat in one match."]
            question = QuestionScreen(
                f"Rename {old}", about, verb="Rename", accept=str, label="New name"
            )
            self.app.push_screen(question, rename)
