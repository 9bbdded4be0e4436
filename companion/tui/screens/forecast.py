"""The pages of a forecast and of a balance, whose figures fill in as they are played."""

from textual import on

from companion.engine.display.document import Paragraph
from companion.engine.display.log import Names
from companion.engine.rules.simulation import Simulation
from companion.reports.odds.balance import Balance
from companion.tui.balancer import Balancer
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


class BalancePage(PageScreen):
    def __init__(self, balance: Balance) -> None:
        super().__init__("How strong is it?", [Paragraph("Playing it out…")])
        self._balance, self._balancer = balance, Balancer(self)

    def on_mount(self) -> None:
        self._balancer.follow(self._balance, head_start=True)

    def on_unmount(self) -> None:
        self._balancer.close()

    @on(Balancer.Updated)
    def _show_figures(self, figures: Balancer.Updated) -> None:
        self._blocks = figures.page
        self.redraw()
