"""The plot of a double's practice."""

from xolemas.widgets.plots import Plot  # isort: skip (it imports Qt before pyqtgraph)

import numpy as np
import pyqtgraph as pg

from xolemas.theme import Colours, Theme, faded
from xolemas_core.model.play_mode_results import PracticeGame

_MEAN_OF = 50
_MOST_DOTS = 2000


class PracticePlot(Plot):
    """Plots how long each game of a double's practice lasted."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "Turns by game of practice")
        self.catches = pg.ScatterPlotItem(symbol="o", size=4)
        self.escapes = pg.ScatterPlotItem(symbol="x", size=6)
        self.mean = pg.PlotCurveItem(antialias=True)
        for item in (self.catches, self.escapes, self.mean):
            self.addItem(item)
        self.getAxis("left").setWidth(36)
        self.recolour()

    def colour_items(self, colours: Colours) -> None:
        """Colour the catches, the escapes and the running mean."""
        self.mean.setPen(pg.mkPen(colours.learned, width=2.5))
        for item, colour in ((self.catches, colours.hunter), (self.escapes, colours.prey)):
            item.setBrush(faded(colour, 0.6))
            item.setPen(None)

    def show_games(self, games: list[PracticeGame], most: int) -> None:
        """Plot the games so far, on an axis that is `most` games long."""
        numbers, caught, turns = np.array(games, int).reshape(-1, 3).T
        is_drawn, sums = numbers % (most // _MOST_DOTS + 1) == 0, np.cumsum([0, *turns])
        for item, outcome in ((self.catches, 1), (self.escapes, 0)):
            item.setData(
                numbers[is_drawn & (caught == outcome)], turns[is_drawn & (caught == outcome)]
            )
        means = (sums[numbers] - sums[(numbers - _MEAN_OF).clip(0)]) / numbers.clip(max=_MEAN_OF)
        self.mean.setData(numbers[_MEAN_OF // 5 :], means[_MEAN_OF // 5 :])
        self.setRange(xRange=(0, most), yRange=(0, 1.04 * turns.max(initial=10)), padding=0.015)
