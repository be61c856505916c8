"""The chosen double practises, and its success is plotted game by game."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.double_page import DoubleDropDown
from xolemas.session.play.practice import DoublePractice
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import STRETCH, button, column, label, row
from xolemas.widgets.deferred import Deferred
from xolemas.widgets.fields import NumberField, PercentSlider
from xolemas.widgets.fold import Fold
from xolemas.widgets.form import form
from xolemas_core.model import Role
from xolemas_core.model.double import FAITHFULNESS

if TYPE_CHECKING:
    from xolemas.modes.play.practice_plot import PracticePlot

_INVITATION = "Let your double practise alone. The result is a stronger double with your style."
_FAITHFULNESS = "How much of its style it must keep. The less, the stronger it can get."


def _make_plot(theme: Theme) -> "PracticePlot":
    from xolemas.modes.play.practice_plot import PracticePlot

    return PracticePlot(theme)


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
        self.plot = Deferred(partial(_make_plot, context.theme))
        self.faithfulness = PercentSlider(
            "Style that the double keeps", _FAITHFULNESS, 70, FAITHFULNESS
        )
        self._percent = label(style="strong")
        self.count = NumberField(
            "Games of practice", 10, 100_000, "The games that it practises in."
        )
        self.count.setValue(500)
        self._key, self.result = label(style="small", wraps=True), label(style="strong", wraps=True)
        self.result.setMinimumHeight(52)
        self._percent.setMinimumWidth(70)
        self._timer = QTimer(self, interval=100)
        choice = DoubleDropDown(document, doubles)
        heading = row(choice, button(self._action, "framed"), grow=choice)
        settings = form(
            {
                "Games": row(self.count, STRETCH),
                "Style": row(self.faithfulness, self._percent, grow=self.faithfulness),
            }
        )
        self.setLayout(
            column(
                label(_INVITATION, "muted", wraps=True),
                heading,
                Fold(context.theme, "Details", "How long it practises, and how freely.", settings),
                self._key,
                self.plot,
                self.result,
                grow=self.plot,
            )
        )

        self.plot.shown.connect(self._draw)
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
            f"How many turns each game lasts: {better} is better. "
            "A dot is a catch, a cross is none, and the line is the recent average."
        )
        self._percent.setText(f"keep {self.faithfulness.percent}%")
        self._action.setIconText("Cancel" if self.practice.job.is_busy else "Practise")
        if self.plot.isVisible():
            games = self.practice.games.copy()
            self.plot.content.show_games(games, max(len(games), self.count.value()))
