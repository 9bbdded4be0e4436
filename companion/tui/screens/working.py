"""A page that fills in while it is being worked out."""

from collections.abc import Callable
from functools import partial

from companion.engine.display.document import Block, Drawing, Paragraph
from companion.errors import CompanionError
from companion.tui.background import Background, Tell
from companion.tui.screens.page import PageScreen

_BAR_WIDTH = 40

Job = Callable[[Tell[list[Block]]], list[Block]]


class WorkingPage(PageScreen):
    def __init__(self, title: str, job: Job, *, may_stop: bool = True) -> None:
        """Leaving the page stops a job that `may_stop`. Any other is waited for."""
        super().__init__(title)
        self._job, self._may_stop, self._finished = job, may_stop, False
        self._background = Background(self, self._show)

    def on_mount(self) -> None:
        self.start(self._job)

    def start(self, job: Job) -> None:
        self._finished = False
        self._show([Paragraph("Working it out…")])
        self._background.start(partial(self._work, job), may_stop=self._may_stop)

    def _work(self, job: Job, tell: Tell[list[Block]]) -> list[Block]:
        try:
            return job(tell)
        except (CompanionError, OSError) as error:
            return [Paragraph(f"✗ {error}")]
        finally:
            self._finished = True

    def _show(self, blocks: list[Block]) -> None:
        self._blocks = blocks
        self.redraw()

    def action_back(self) -> None:
        if self._finished or self._may_stop:
            super().action_back()


def over_sessions(job: Callable[[Callable[[int, int], None]], list[Block]]) -> Job:
    """A job that reports how many sessions are done, and of how many, shown as a bar."""

    def bar(done: int, total: int) -> list[Block]:
        filled = ("█" * (_BAR_WIDTH * done // total)).ljust(_BAR_WIDTH, "░")
        return [Paragraph(f"Going through the sessions: {done} of {total}"), Drawing([filled])]

    return lambda tell: job(lambda done, total: tell(bar(done, total)))
