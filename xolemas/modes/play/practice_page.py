"""Reinforcement: the chosen double practises, and its success is plotted game by game."""

from PySide6.QtCore import QTimer  # isort: skip (pyqtgraph uses whichever Qt is imported first)

from dataclasses import replace
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from xolemas.modes.play.context import PlayContext
from xolemas.modes.play.double_page import DoubleChoice
from xolemas.session.editing.double_edits import fresh_double_name
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.play_tasks import practice_task
from xolemas.theme import Colours, Theme, faded
from xolemas.widgets.basics import button, column, label, row
from xolemas.widgets.fields import NumberField, PercentSlider
from xolemas.widgets.plots import Plot
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.game.random_streams import pick_seed
from xolemas_core.model import Role
from xolemas_core.model.double import FAITHFULNESS
from xolemas_core.model.play_findings import PracticeGame, PracticeResult

_INVITATION = "The double practises alone. Moves that turn out well gain weight, and the result is a new double."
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

    def __init__(self, context: PlayContext) -> None:
        super().__init__()
        document, doubles = context.document, context.doubles
        self._document = document
        self._play_session = context.play_session
        self._doubles = doubles
        self._action, self._seed = context.actions["reinforce"], context.seed
        self._games: list[PracticeGame] = []
        self.job = LatestJob(context.engine, JobQueue.BATCH, self, all_cores())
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
        choice = DoubleChoice(document, doubles)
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
        self.job.answered.connect(self._receive)
        self.job.refused.connect(self._stop)
        doubles.changed.connect(self._draw)
        document.opened.connect(self._reset)
        self._reset()

    def _reset(self) -> None:
        self._games = []
        self._stop("")

    def _run_or_cancel(self) -> None:
        self._play_session.end()
        if self.job.is_busy or not (double := self._doubles.chosen):
            self._stop("")
            return
        (scenario, team) = self._play_session.scenario_and_team()
        name = self._doubles.agent_for(double)
        self._games = []
        games = self.count.value()
        faithfulness = self.faithfulness.percent
        seed = pick_seed(self._seed)
        self.job.ask(
            partial(
                practice_task,
                scenario.driven(name, double),
                team,
                name,
                games,
                faithfulness,
                seed,
                self._games.append,
            )
        )
        self.result.setText(f"“{double.name}” is practising as {name}…")
        self._timer.start()
        self._draw()

    def _receive(self, gain: PracticeResult) -> None:
        name = fresh_double_name(
            self._document.state, f"{gain.double.name.partition(', reinforced')[0]}, reinforced"
        )
        self._doubles.put(f"reinforce {gain.double.name}", replace(gain.double, name=name))
        self._stop(" ".join([*gain.lines(), f"It is kept as “{name}”."]))

    def _stop(self, result: str) -> None:
        self.job.cancel()
        self._timer.stop()
        self.result.setText(result)
        self._draw()

    def _draw(self) -> None:
        double = self._doubles.chosen
        better = "higher" if double and double.role is Role.PREY else "lower"
        self._key.setText(
            f"Turns by game: {better} is better.   • caught   × no catch   — mean of {_MEAN_OF}"
        )
        self._percent.setText(f"keep {self.faithfulness.percent}%")
        self._action.setIconText("Cancel" if self.job.is_busy else "Reinforce")
        self.plot.show_games(self._games.copy(), max(len(self._games), self.count.value()))
