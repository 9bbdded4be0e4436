"""The group's standings across nights, gathered while a bar shows how far it has got."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.worker import WorkerCancelled, get_current_worker

from companion.engine.display.document import Block, Paragraph
from companion.errors import CompanionError
from companion.language.dates import read_date
from companion.reports.record.gathering import gather
from companion.reports.record.season import Season
from companion.tui.actions import Action
from companion.tui.draw.rows import Hint, Row, Span
from companion.tui.screens.page import PageScreen
from companion.tui.screens.question import QuestionScreen

_BAR_WIDTH = 40


class RecordScreen(PageScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s", "season")]

    def __init__(self, paths: Sequence[Path]) -> None:
        super().__init__("Standings across nights")
        self._paths, self._read = paths, (0, 0)
        self._since: date | None = None

    def on_mount(self) -> None:
        self._start()

    def _start(self) -> None:
        self._blocks, self._read = (), (0, 0)
        self.run_worker(partial(self._gather, self._since), thread=True, exclusive=True)
        self.redraw()

    def _gather(self, since: date | None) -> None:
        worker = get_current_worker()

        def progress(done: int, total: int) -> None:
            if worker.is_cancelled:
                raise WorkerCancelled
            self.call_later(self._show, since, (done, total), ())

        try:
            blocks = gather(self._paths, Season(since), progress=progress).page()
        except WorkerCancelled:
            return
        except (CompanionError, OSError) as error:
            blocks = [Paragraph(str(error))]
        self.call_later(self._show, since, (0, 0), blocks)

    def _show(self, since: date | None, read: tuple[int, int], blocks: Sequence[Block]) -> None:
        """Show how many sessions have been read, of how many, and in the end the page."""
        if since == self._since:
            self._read, self._blocks = read, blocks
            self.redraw()

    def draw(self, width: int) -> list[Row]:
        if self._blocks:
            return super().draw(width)
        done, total = self._read
        if not total:
            return []
        filled = _BAR_WIDTH * done // total
        bar = [Span(" " + "█" * filled, "accent"), Span("░" * (_BAR_WIDTH - filled), "faint")]
        return [[], [Span(f" Reading the sessions: {done} of {total}")], bar]

    def hints(self) -> list[Hint]:
        season = f"Season: since {self._since}" if self._since else "Season: all nights"
        return [*super().hints(), ("s", season, Action("season"))]

    def action_season(self) -> None:
        question = QuestionScreen(
            "Season",
            ["Count from this day on, such as 2026-09-01. Leave it empty for all nights."],
            verb="Show",
            accept=self._set_season,
            label="Since",
            value=str(self._since or ""),
        )
        self.app.push_screen(question)

    def _set_season(self, typed: str) -> None:
        self._since = read_date(typed, date.today()) if typed else None
        self._start()
