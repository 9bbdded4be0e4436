"""Runs a forecast in the gaps between keystrokes."""

import asyncio
from collections.abc import Callable
from time import monotonic

from companion.insight.forecast import Forecast
from companion.rules.match import Mark

# A thread would fight the screen for the interpreter. Short slices, held off while someone is
# typing, can delay a key by one slice at most.
_SLICE, _HOLD = 0.002, 0.12
_FIRST_FIGURE, _LATER_FIGURES, _LONGEST = 0.35, 1.0, 15.0


class Forecaster:
    """Its screen runs `work` as a worker, and is asked to `show` each new figure."""

    def __init__(self, show: Callable[[], None]) -> None:
        self._show = show
        self._mark: Mark | None = None
        self._wanted = asyncio.Event()
        self._quiet_from = 0.0
        # None until there is a first figure.
        self.forecast: Forecast | None = None

    def hold(self) -> None:
        self._quiet_from = monotonic() + _HOLD

    def follow(self, mark: Mark | None) -> None:
        """Forecast from `mark` instead, or stop."""
        if mark != self._mark:
            self._mark, self.forecast = mark, None
            self.hold()
            self._wanted.set()

    async def work(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            if self._mark:
                await self._estimate(self._mark)

    async def _estimate(self, mark: Mark) -> None:
        forecast, started = None, monotonic()
        due = started + _FIRST_FIGURE
        while not self._wanted.is_set():
            if (now := monotonic()) >= self._quiet_from:
                forecast = forecast or Forecast(mark)
                forecast.run(_SLICE)
                finished = forecast.done or (forecast.plays and now > started + _LONGEST)
                if finished or (now > due and forecast.plays):
                    self.forecast, due = forecast, now + _LATER_FIGURES
                    self._show()
                if finished:
                    return
            await asyncio.sleep(max(0.0005, self._quiet_from - now))
