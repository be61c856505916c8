"""The team against each kind of prey, beside hunters that all take the shortest path."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from xolemas.session.document import Document
from xolemas.session.jobs.auto_job import Task
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.tasks import matchups_task
from xolemas.session.matchup_bars import MatchupBar, MatchupBars, matchup_bars
from xolemas.session.team_selection import TeamSelection, title_of
from xolemas.theme import Theme
from xolemas.widgets.bar_chart import write
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    button,
    column,
    label,
    row,
    scrolling,
    tip,
)
from xolemas.widgets.while_visible_job import WhileVisibleJob
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.model import Opponents
from xolemas_core.model.study_results import BaselineComparison

_GAMES = 300
_WINS = "The bars are the prey's wins: shorter is better."
_SPEED = "The bars are how fast they catch it: longer is better."
_LINE = 17
_GROUP = 60
_LEFT = 104
_RIGHT = 150


class MatchupChart(QWidget):
    """Two bars for each kind of prey: how well the hunters do, with 95% intervals."""

    def __init__(self, theme: Theme, document: Document) -> None:
        super().__init__()
        self._theme, self._document, self._note = theme, document, ""
        self._groups: list[MatchupBars] = []
        self.matchups: Sequence[BaselineComparison] = ()
        self.setAccessibleName("Results against each kind of prey")

    def show_matchups(self, matchups: Sequence[BaselineComparison], note: str = "") -> None:
        """Chart some matchups, or show a note in their place."""
        self.matchups, self._note = matchups, note
        self._groups = [matchup_bars(self._document.scenario.level, one) for one in matchups]
        lines = [group.description for group in self._groups]
        self.setAccessibleDescription(" ".join(lines) or note)
        self.setToolTip(tip(" ".join(lines)) if lines else "")
        self.setMinimumHeight(_GROUP * len(matchups))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = self._theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.muted))
            painter.drawText(
                self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._note
            )
            for index, (heading, team, baseline, _) in enumerate(self._groups):
                top = index * min(self.height() / len(self._groups), _GROUP + 16)
                write(painter, QRectF(0, top, self.width(), _LINE), heading, 12, colours.text)
                self._paint_bar(painter, top + _LINE + 1, "This team", team, colours.hunter)
                self._paint_bar(
                    painter, top + 2 * _LINE + 1, "Everyone chases", baseline, colours.bystander
                )

    def _paint_bar(
        self, painter: QPainter, top: float, title: str, bar: MatchupBar, colour: str
    ) -> None:
        colours, room = self._theme.colours, max(self.width() - _LEFT - _RIGHT - 8, 10)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(_LEFT, top + 2, bar.length * room, _LINE - 4), 3, 3)
        (low, high) = (_LEFT + end * room for end in bar.interval)
        middle = top + _LINE / 2
        painter.setPen(QPen(QColor(colours.text), 1.3))
        painter.drawLines(
            [
                QLineF(low, middle, high, middle),
                *(QLineF(x, middle - 3, x, middle + 3) for x in (low, high)),
            ]
        )
        write(painter, QRectF(0, top, _LEFT, _LINE), title, 11, colours.muted)
        write(
            painter,
            QRectF(self.width() - _RIGHT, top, _RIGHT, _LINE),
            bar.facts,
            11,
            colours.muted,
        )


class MatchupsPage(QWidget):
    """Plays the chosen team against each kind of prey, and charts the results."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        team_selection: TeamSelection,
        engine: JobRunner,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._document = document
        self._team_selection = team_selection
        self.chart, self.remark = MatchupChart(theme, document), label(style="muted", wraps=True)
        self.job = WhileVisibleJob(engine, JobQueue.STUDY, self, self._question, all_cores())
        chart, self._train = scrolling(self.chart), button(actions["train_for_player"], "framed")
        heading = row(label("Against each kind of prey", "heading"), STRETCH, self._train)
        self.setLayout(column(heading, self.remark, chart, grow=chart))
        self.job.answered.connect(self.chart.show_matchups)
        self.job.refused.connect(lambda why: self.chart.show_matchups((), why))
        team_selection.changed.connect(self._follow)
        self._follow(True)

    def _follow(self, is_void: bool) -> None:
        scenario = self._document.scenario
        self.job.outdate(is_void)
        self.remark.setText(
            f"{title_of(self._team_selection.chosen)}, on the same {_GAMES} starts. "
            + (_WINS if scenario.level.prey_wins else _SPEED)
        )
        self._train.setVisible(scenario.opponents is Opponents.SCENARIO)
        if is_void:
            self.chart.show_matchups((), "Playing…")

    def _question(self) -> Task:
        return partial(matchups_task, self._document.scenario, self._team_selection.team, _GAMES)
