"""Reinforcement: the chosen double practises, and its success is plotted game by game."""

from xolemas.session.play.practice import DoublePractice

from PySide6.QtCore import QTimer  # isort: skip (pyqtgraph uses whichever Qt is imported first)


import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.double_page import DoubleDropDown
from xolemas.theme import Colours, Theme, faded
from xolemas.widgets.basic_widgets import button, column, label, row
from xolemas.widgets.fields import NumberField, PercentSlider
from xolemas.widgets.plots import Plot
from xolemas_core.model import Role
from xolemas_core.model.double import FAITHFULNESS
from xolemas_core.model.play_mode_results import PracticeGame

_INVITATION = (
    "The double practises alone. "
    "Moves that turn out well gain weight, and the result is a new double."
)
_FAITHFULNESS = "How much of its style it must keep. The less, the stronger it can get."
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


class PracticePage(QWidget):
    """Lets the chosen double practise, and keeps the result as a new double."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        document, doubles = context.document, context.doubles
        self._doubles = doubles
        self._action = context.actions["reinforce"]
        self.practice = DoublePractice(
            document, context.play_session, doubles, context.engine, context.seed, self
        )
        self.plot = PracticePlot(context.theme)
        self.faithfulness = PercentSlider("Faithfulness", _FAITHFULNESS, 70, FAITHFULNESS)
        self._percent = label(style="strong")
        self.count = NumberField(
            "Games of practice", 10, 100_000, "The games that it practises in."
        )
        self.count.setValue(500)
        self._key, self.result = label(style="small"), label(style="strong", wraps=True)
        self.result.setMinimumHeight(52)
        self._percent.setMinimumWidth(76)
        self._timer = QTimer(self, interval=100)
        choice = DoubleDropDown(document, doubles)
        heading = row(
            choice, self.count, label("games", "muted"), button(self._action, "framed"), grow=choice
        )
        dial = row(
            label("Strong", "muted"),
            self.faithfulness,
            label("Faithful", "muted"),
            self._percent,
            grow=self.faithfulness,
            spacing=8,
        )
        self.setLayout(
            column(
                label(_INVITATION, "small", wraps=True),
                heading,
                dial,
                self._key,
                self.plot,
                self.result,
                grow=self.plot,
            )
        )

        self._action.triggered.connect(self._run_or_cancel)
        self._timer.timeout.connect(self._draw)
        self.faithfulness.valueChanged.connect(self._draw)
        self.practice.reported.connect(self._show_report)
        doubles.changed.connect(self._draw)
        self._draw()

    def _run_or_cancel(self) -> None:
        self.practice.start_or_cancel(self.count.value(), self.faithfulness.percent)

    def _show_report(self, text: str) -> None:
        self.result.setText(text)
        if self.practice.job.is_busy:
            self._timer.start()
        else:
            self._timer.stop()
        self._draw()

    def _draw(self) -> None:
        double = self._doubles.chosen
        better = "higher" if double and double.role is Role.PREY else "lower"
        self._key.setText(
            f"Turns by game: {better} is better.   • caught   × no catch   — mean of {_MEAN_OF}"
        )
        self._percent.setText(f"keep {self.faithfulness.percent}%")
        self._action.setIconText("Cancel" if self.practice.job.is_busy else "Reinforce")
        games = self.practice.games.copy()
        self.plot.show_games(games, max(len(games), self.count.value()))
