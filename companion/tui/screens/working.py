"""A page that is worked out from many sessions, while a bar shows how far that has got."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.worker import WorkerCancelled, get_current_worker

from companion.engine.display.document import Block, Paragraph
from companion.errors import CompanionError
from companion.tui.draw.rows import Row, Span
from companion.tui.screens.page import PageScreen

_BAR_WIDTH = 40

# It is given a function to tell how many sessions are done, and of how many.
Job = Callable[[Callable[[int, int], None]], list[Block]]


class WorkingPage(PageScreen):
    def __init__(self, title: str, job: Job, *, may_stop: bool = True) -> None:
        """Leaving the page stops a job that `may_stop`. Any other is waited for."""
        super().__init__(title)
        self._job, self._may_stop, self._done = job, may_stop, (0, 0)

    def on_mount(self) -> None:
        self.start(self._job)

    def start(self, job: Job) -> None:
        self._job, self._blocks, self._done = job, (), (0, 0)
        self.run_worker(partial(self._work, job), thread=True, exclusive=True)
        self.redraw()

    def _work(self, job: Job) -> None:
        worker = get_current_worker()

        def progress(done: int, total: int) -> None:
            if worker.is_cancelled and self._may_stop:
                raise WorkerCancelled
            self.call_later(self._show, job, (done, total), ())

        try:
            blocks = job(progress)
        except WorkerCancelled:
            return
        except (CompanionError, OSError) as error:
            blocks = [Paragraph(f"✗ {error}")]
        self.call_later(self._show, job, (0, 0), blocks)

    def _show(self, job: Job, done: tuple[int, int], blocks: Sequence[Block]) -> None:
        if job is self._job:
            self._done, self._blocks = done, blocks
            self.redraw()

    def action_back(self) -> None:
        if self._blocks or self._may_stop:
            super().action_back()

    def draw(self, width: int) -> list[Row]:
        if self._blocks:
            return super().draw(width)
        done, total = self._done
        if not total:
            return []
        filled = _BAR_WIDTH * done // total
        bar = [Span(" " + "█" * filled, "accent"), Span("░" * (_BAR_WIDTH - filled), "faint")]
        return [[], [Span(f" Going through the sessions: {done} of {total}")], bar]
