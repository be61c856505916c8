"""A map and a table of how alike people, doubles, teams and scripted brains play."""

from PySide6.QtCore import Qt  # isort: skip (pyqtgraph uses whichever Qt is imported first)

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.session.jobs.auto_job import Task
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.play_tasks import likeness_task
from xolemas.session.play.comparable_players import machines, people
from xolemas.theme import Colours, Theme, faded
from xolemas.widgets.basic_widgets import ShortLabel, column, tip
from xolemas.widgets.plots import Plot
from xolemas.widgets.while_visible_job import WhileVisibleJob
from xolemas_core.model.wording import counted

if TYPE_CHECKING:
    from xolemas_core.study.likeness import StyleSimilarity

_GAMES, _ENOUGH_MOVES = 60, 400
_LOOKS = {
    "player": ("star", "prey"),
    "captured": ("o", "coached"),
    "reinforced": ("d", "learned"),
    "evolved": ("t1", "hunter"),
    "scripted": ("s", "muted"),
}
_METHOD = (
    "A style is how often each move follows each other one. "
    "100 is the same style, and 0 has nothing in common."
)
_LONGEST_NAME = 24


class LikenessMap(Plot):
    """A scatter plot on which players with like styles lie near each other."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, "Map of styles")
        self.found: StyleSimilarity | None = None
        self.dots = {
            kind: pg.ScatterPlotItem(symbol=symbol, size=16 if symbol == "star" else 11)
            for kind, (symbol, _) in _LOOKS.items()
        }
        self._numbers: list[pg.TextItem] = []
        self._key = pg.LegendItem(verSpacing=-4, labelTextSize="8pt", offset=(-2, 2))
        self._key.setParentItem(self.getViewBox())
        for kind, dots in self.dots.items():
            self.addItem(dots)
            self._key.addItem(dots, kind)
        for axis in ("left", "bottom"):
            self.hideAxis(axis)
        self.setAspectLocked()
        self.setToolTip(
            tip("The nearer two are, the more alike they play. The numbers are those of the table.")
        )
        self.recolour()

    def colour_items(self, colours: Colours) -> None:
        """Colour the dots and the key by the kind of player."""
        self.setBackground(colours.board)
        for (_, name), (_, token), dots in zip(
            self._key.items, _LOOKS.values(), self.dots.values(), strict=True
        ):
            dots.setBrush(faded(getattr(colours, token), 0.9))
            dots.setPen(colours.board)
            name.setText(name.text, color=colours.muted)
        self.show_likeness(self.found)

    def show_likeness(self, found: "StyleSimilarity | None") -> None:
        """Plot a numbered dot for each player, or clear the map."""
        self.found = found
        points, kinds = (
            (found.points, [one.kind for one in found.players]) if found else (np.zeros((0, 2)), [])
        )
        for kind, dots in self.dots.items():
            dots.setData(*points[[other == kind for other in kinds]].reshape(-1, 2).T)
        for number in self._numbers:
            self.removeItem(number)
        # Those that play alike stand on one spot, so each number takes another side of its dot.
        sides = [
            (0.5 - math.cos(2.4 * n), 0.5 + 0.9 * math.sin(2.4 * n)) for n in range(len(points))
        ]
        self._numbers = [
            pg.TextItem(str(n), self._theme.colours.text, anchor=side)
            for n, side in enumerate(sides, 1)
        ]
        for number, point in zip(self._numbers, points, strict=True):
            number.setPos(*point)
            self.addItem(number)
        if found:
            (left, bottom), (right, top) = points.min(axis=0) - 0.05, points.max(axis=0) + 0.05
            self.setRange(
                xRange=(left, right + 0.35 * (right - left)), yRange=(bottom, top), padding=0.1
            )


class LikenessPage(QWidget):
    """Compares the styles of all who can play the chosen agent."""

    def __init__(self, context: PlayModeDependencies) -> None:
        super().__init__()
        theme = context.theme
        self._theme = theme
        self._document = context.document
        self._team_selection = context.team_selection
        self._play_session = context.play_session
        self._about = ""
        self.map = LikenessMap(theme)
        self.table = QTableWidget()
        self.remark = ShortLabel(style="small", lines=3)
        self.table.setAccessibleName("Table of likeness")
        self.table.setToolTip(tip(_METHOD))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setMinimumSectionSize(24)
        self.table.verticalHeader().setMinimumSectionSize(20)
        self.table.verticalHeader().setDefaultSectionSize(22)
        self.job = WhileVisibleJob(context.engine, JobQueue.STUDY, self, self._question)
        self.setLayout(column(self.remark, self.map, self.table, grow=self.map))

        self.job.answered.connect(self._show)
        self.job.refused.connect(self.remark.setText)
        context.team_selection.changed.connect(self.job.outdate)
        context.document.kept_teams_changed.connect(self.job.outdate)
        theme.changed.connect(lambda: self._show(self.map.found) if self.map.found else None)
        context.play_session.changed.connect(self._follow_agent)
        self._follow_agent()

    def _follow_agent(self) -> None:
        if self._play_session.agent.name != self._about:
            self._about = self._play_session.agent.name
            self.job.outdate()

    def _question(self) -> Task:
        scenario, agent = self._document.scenario, self._play_session.agent
        players = [*people(scenario, agent), *machines(scenario, self._team_selection, agent)]
        self.remark.setText(f"Letting each of them play {_GAMES} games as {agent.name}…")
        return partial(
            likeness_task, *self._play_session.scenario_and_team(), agent.name, players, _GAMES
        )

    def _show(self, found: "StyleSimilarity") -> None:
        players = found.players
        colours = self._theme.colours
        nearest = found.nearest(0)
        if players[0].kind == "player" and nearest is not None:
            summary = (
                f"Most like {players[0].name}: “{players[nearest].name}”, at "
                f"{100 * found.similar[0, nearest]:.0f}."
            )
            moves = (
                sum(len(played.turns) for played in players[0].mind)
                if isinstance(players[0].mind, tuple)
                else 0
            )
            summary += (
                f" From {counted(moves, 'move')} that is rough: play more."
                if moves < _ENOUGH_MOVES
                else ""
            )
        else:
            summary = "Play a game to see yourself among them."
        self.remark.setText(
            f"How alike they play {self._about}, from 0 to 100. "
            f"On the map, near means alike. {summary}"
        )
        self.map.show_likeness(found)
        self.table.setRowCount(len(players))
        self.table.setColumnCount(len(players))
        self.table.setHorizontalHeaderLabels([str(number) for number in range(1, len(players) + 1)])
        for index, (player, similar) in enumerate(
            zip(players, found.similar.tolist(), strict=True)
        ):
            name = (
                player.name
                if len(player.name) <= _LONGEST_NAME
                else f"{player.name[:12]}…{player.name[-11:]}"
            )
            self.table.setVerticalHeaderItem(
                index, title := QTableWidgetItem(f"{index + 1}  {name}")
            )
            title.setToolTip(tip(f"{player.name} ({player.kind})"))
            title.setForeground(QColor(getattr(colours, _LOOKS[player.kind][1])))
            for other, share in enumerate(similar):
                self.table.setItem(
                    index,
                    other,
                    cell := QTableWidgetItem("" if other == index else f"{100 * share:.0f}"),
                )
                cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                cell.setBackground(faded(colours.accent, 0 if other == index else 0.8 * share**4))
        self.table.setFixedHeight(
            min(22 * len(players), 220) + self.table.horizontalHeader().sizeHint().height() + 2
        )
