"""Runs long work beside the screen, in the gaps between keystrokes."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from time import monotonic, sleep
from typing import Any, Generic, TypeVar

from textual.screen import Screen
from textual.worker import Worker, WorkerCancelled, get_current_worker

from companion.engine.rules.simulation import Simulation
from companion.reports.odds.balance import Balance
from companion.reports.odds.forecast import Forecast
from companion.reports.workers import new_pool

T = TypeVar("T")
# Work calls it often, with something to show or with None. It raises if the work is to stop.
Tell = Callable[[T | None], None]
# A thread fights the screen for the interpreter, so all of them rest this long after a key.
_REST_SECONDS = 0.12
_SLICE, _FIRST_FIGURE, _LATER_FIGURES, _LONGEST_FORECAST = 0.002, 0.35, 1.0, 15.0


class Background(Generic[T]):
    """One piece of work at a time, in a thread. `show` is called on the screen's own thread."""

    _resting_until = 0.0

    def __init__(self, screen: Screen[Any], show: Callable[[T], object]) -> None:
        self._screen, self._show = screen, show
        self._worker: Worker[None] | None = None

    @classmethod
    def rest(cls) -> None:
        cls._resting_until = monotonic() + _REST_SECONDS

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()

    def start(self, work: Callable[[Tell[T]], T], *, may_stop: bool = True) -> None:
        """Do `work` instead, and show what it tells and then what it returns."""
        self.stop()
        self._worker = self._screen.run_worker(partial(self._run, work, may_stop), thread=True)

    def _run(self, work: Callable[[Tell[T]], T], may_stop: bool) -> None:
        worker = get_current_worker()

        def tell(news: T | None) -> None:
            if news is not None:
                self._screen.call_later(lambda: worker.is_cancelled or self._show(news))
            sleep(max(0, self._resting_until - monotonic()))
            if worker.is_cancelled and may_stop:
                raise WorkerCancelled

        with suppress(WorkerCancelled):
            tell(None)
            tell(work(tell))


def forecasting(simulation: Simulation, shown: Callable[[Forecast], T], tell: Tell[T]) -> T:
    forecast, started = Forecast(simulation), monotonic()
    due = started + _FIRST_FIGURE
    while not (forecast.done or (forecast.plays and monotonic() > started + _LONGEST_FORECAST)):
        forecast.run(_SLICE)
        is_due = forecast.plays and monotonic() > due
        due = monotonic() + _LATER_FIGURES if is_due else due
        tell(shown(forecast) if is_due else None)
    return shown(forecast)


def balancing(balance: Balance, shown: Callable[[Balance], T], tell: Tell[T]) -> T:
    with new_pool() as pool, closing(balance.run(pool)) as steps:
        for _ in steps:
            tell(shown(balance) if balance.duels else None)
    return shown(balance)


class LiveForecast:
    """Keeps up the forecast of whatever a screen is showing."""

    def __init__(self, screen: Screen[Any], redraw: Callable[[], None]) -> None:
        self._background, self._redraw = Background(screen, self._show), redraw
        self._checkpoint: object = None
        # None until there is a first figure.
        self.forecast: Forecast | None = None

    def follow(self, simulation: Simulation | None) -> None:
        checkpoint = simulation.checkpoint if simulation else None
        if checkpoint != self._checkpoint:
            self._checkpoint, self.forecast = checkpoint, None
            self._background.stop()
            if simulation:
                self._background.start(partial(forecasting, simulation, lambda whole: whole))

    def _show(self, forecast: Forecast) -> None:
        self.forecast = forecast
        self._redraw()
