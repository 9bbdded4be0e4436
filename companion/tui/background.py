"""Runs a forecast in the gaps between keystrokes."""

import asyncio
from collections.abc import Callable
from time import monotonic

from textual.dom import DOMNode

from companion.insight.forecast import Forecast
from companion.rules.match import Mark

# A thread would fight the screen for the interpreter. Short slices, held off while someone is
# typing, can delay a key by one slice at most.
_SLICE, _HOLD = 0.002, 0.12
_FIRST_FIGURE, _LATER_FIGURES, _LONGEST = 0.35, 1.0, 15.0


class Forecaster:
    def __init__(self, owner: DOMNode, show: Callable[[], None]) -> None:
        self._owner, self._show = owner, show
        self._mark: Mark | None = None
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
            if mark:
                self._owner.run_worker(self._work, group="forecast")  # type: ignore[arg-type]

    async def _work(self) -> None:
        mark, started = self._mark, monotonic()
        await asyncio.sleep(_HOLD)
        if mark is None or mark is not self._mark:
            return
        forecast, due = Forecast(mark), started + _FIRST_FIGURE
        while mark is self._mark:
            if (now := monotonic()) >= self._quiet_from:
                forecast.run(_SLICE)
                finished = forecast.done or (forecast.plays and now > started + _LONGEST)
                if finished or (now > due and forecast.plays):
                    self.forecast, due = forecast, now + _LATER_FIGURES
                    self._show()
                if finished:
                    return
            await asyncio.sleep(max(0.0005, self._quiet_from - now))
