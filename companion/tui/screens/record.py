"""The group's standings across nights, with the keys that narrow, save and mend them."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import Binding, BindingType

from companion.engine.display.document import Block, Paragraph
from companion.engine.display.styled import strong
from companion.games import CATALOG
from companion.reports.record import record_files, renaming
from companion.reports.record.gathering import Progress, gather
from companion.reports.record.group_record import GroupRecord
from companion.reports.record.season import EVERYTHING, Season
from companion.session import folder
from companion.session.folder import typed_path
from companion.text import printable
from companion.tui.actions import Action
from companion.tui.draw.rows import Hint
from companion.tui.screens.question import QuestionScreen
from companion.tui.screens.working import WorkingPage, over_sessions


class RecordScreen(WorkingPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "since"),
        Binding("u", "until"),
        Binding("g", "next_game"),
        Binding("w", "save"),
        Binding("ctrl+r", "rename"),
    ]

    def __init__(self) -> None:
        super().__init__(
            "Standings across nights", over_sessions(partial(self._standings, EVERYTHING, ""))
        )
        self._season = EVERYTHING
        # As it was last shown, for saving.
        self._record: GroupRecord | None = None

    def _standings(self, season: Season, news: str, progress: Progress) -> list[Block]:
        record = self._record = gather(folder.recent(), season, progress)
        return [Paragraph(strong(news)), *record.page()] if news else record.page()

    def _show_season(self, season: Season, news: str = "") -> None:
        self._season, self._record = season, None
        self.start(over_sessions(partial(self._standings, season, news)))

    def hints(self) -> list[Hint]:
        return [
            *super().hints()[:1],
            ("s", "Since", Action("since")),
            ("u", "Until", Action("until")),
            ("g", "Game", Action("next_game")),
            ("w", "Save as a file", Action("save")),
            ("^r", "Rename a player", Action("rename")),
        ]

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
        games = [None, *CATALOG.games]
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
