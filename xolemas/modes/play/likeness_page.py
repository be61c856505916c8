"""A map and a table of how alike people, doubles, teams and scripted brains play."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from xolemas.modes.play.context import PlayModeDependencies
from xolemas.modes.play.player_kinds import KIND_LOOKS
from xolemas.session.jobs.auto_job import Task
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.play_tasks import likeness_task
from xolemas.session.play.comparable_players import machines, people
from xolemas.theme import Theme, faded
from xolemas.widgets.basic_widgets import column, label, tip
from xolemas.widgets.deferred import Deferred
from xolemas.widgets.while_visible_job import WhileVisibleJob
from xolemas_core.model.wording import counted

if TYPE_CHECKING:
    from xolemas.modes.play.likeness_map import LikenessMap
    from xolemas_core.study.likeness import StyleSimilarity

_GAMES, _ENOUGH_MOVES = 60, 400
_METHOD = (
    "A style is how often each move follows each other one. "
    "100 is the same style, and 0 has nothing in common."
)
_LONGEST_NAME = 16


def _make_map(theme: Theme) -> "LikenessMap":
    from xolemas.modes.play.likeness_map import LikenessMap

    return LikenessMap(theme)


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
        self.found: StyleSimilarity | None = None
        self.map = Deferred(partial(_make_map, theme))
        self.table = QTableWidget()
        self.remark = label(style="muted", wraps=True)
        self.table.setAccessibleName("Table of likeness")
        self.table.setToolTip(tip(_METHOD))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setMinimumSectionSize(20)
        self.table.verticalHeader().setMinimumSectionSize(20)
        self.table.verticalHeader().setDefaultSectionSize(22)
        self.job = WhileVisibleJob(context.engine, JobQueue.STUDY, self, self._question)
        self.setLayout(column(self.remark, self.map, self.table, grow=self.map))

        self.job.answered.connect(self._show)
        self.job.refused.connect(self.remark.setText)
        context.team_selection.changed.connect(self.job.outdate)
        context.document.kept_teams_changed.connect(self.job.outdate)
        theme.changed.connect(lambda: self._show(self.found) if self.found else None)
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
        self.found = found
        self.map.content.show_likeness(found)
        self.table.setRowCount(len(players))
        self.table.setColumnCount(len(players))
        self.table.setHorizontalHeaderLabels([str(number) for number in range(1, len(players) + 1)])
        for index, (player, similar) in enumerate(
            zip(players, found.similar.tolist(), strict=True)
        ):
            name = (
                player.name
                if len(player.name) <= _LONGEST_NAME
                else f"{player.name[:8]}…{player.name[-7:]}"
            )
            self.table.setVerticalHeaderItem(
                index, title := QTableWidgetItem(f"{index + 1}  {name}")
            )
            title.setToolTip(tip(f"{player.name} ({KIND_LOOKS[player.kind].name})"))
            title.setForeground(QColor(getattr(colours, KIND_LOOKS[player.kind].tone)))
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
