"""Runs a forecast in the gaps between keystrokes."""

import asyncio
from time import monotonic

from textual.message import Message
from textual.message_pump import MessagePump

from companion.engine.rules.simulation import Simulation
from companion.reports.odds.forecast import Forecast

# A thread would fight the screen for the interpreter. Short slices, held off while someone is
# typing, can delay a key by one slice at most.
_SLICE, _HOLD = 0.002, 0.12
# Turns of the event loop: enough for a key to travel from the terminal to the screen.
_TURNS_BETWEEN_SLICES = 30
_FIRST_FIGURE, _LATER_FIGURES, _LONGEST = 0.35, 1.0, 15.0


class Forecaster:
    """Its screen runs `work` as a worker."""

    class Updated(Message):
        """`forecast` has new figures."""

    def __init__(self, screen: MessagePump) -> None:
        self._screen = screen
        self._simulation: Simulation | None = None
        self._wanted = asyncio.Event()
        self._quiet_from = 0.0
        # None until there is a first figure.
        self.forecast: Forecast | None = None

    def hold(self) -> None:
        """Pause for a moment, because someone is typing."""
        self._quiet_from = monotonic() + _HOLD

    def follow(self, simulation: Simulation | None) -> None:
        """Forecast `simulation` instead, or stop."""
        old, new = (one.checkpoint if one else None for one in (self._simulation, simulation))
        if new != old:
            self._simulation, self.forecast = simulation, None
            self.hold()
            self._wanted.set()

    async def work(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            if self._simulation:
                await self._estimate(self._simulation)

    async def _estimate(self, simulation: Simulation) -> None:
        forecast, started = None, monotonic()
        due = started + _FIRST_FIGURE
        while not self._wanted.is_set():
            if (now := monotonic()) >= self._quiet_from:
                forecast = forecast or Forecast(simulation)
                forecast.run(_SLICE)
                finished = forecast.done or (forecast.plays and now > started + _LONGEST)
                if finished or (now > due and forecast.plays):
                    self.forecast, due = forecast, now + _LATER_FIGURES
                    self._screen.post_message(self.Updated())
                if finished:
                    return
                # No timer: on Windows the shortest sleep is 16 ms, eight times a slice.
                for _ in range(_TURNS_BETWEEN_SLICES):
                    await asyncio.sleep(0)
            else:
                await asyncio.sleep(self._quiet_from - now)
