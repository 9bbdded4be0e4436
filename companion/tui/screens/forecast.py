"""The page of a forecast, whose figures fill in as it is played."""

from textual import on

from companion.engine.display.document import Paragraph
from companion.engine.display.log import Names
from companion.engine.rules.simulation import Simulation
from companion.tui.forecaster import Forecaster
from companion.tui.screens.page import PageScreen


class ForecastPage(PageScreen):
    def __init__(self, simulation: Simulation, names: Names) -> None:
        super().__init__("Forecast", [Paragraph("Playing it out…")])
        self._names, self._forecaster = names, Forecaster(self)
        self._forecaster.follow(simulation)

    def on_mount(self) -> None:
        self.run_worker(self._forecaster.work())

    @on(Forecaster.Updated)
    def _show_figures(self) -> None:
        if forecast := self._forecaster.forecast:
            self._blocks = forecast.page(self._names)[1:]
            self.redraw()
