"""The page with Study mode's board: the loopholes of a team, or its weak spots."""

from PySide6.QtWidgets import QWidget

from xolemas.modes.study.drills import DrillsPanel
from xolemas.modes.study.loopholes import LoopholesPage
from xolemas.modes.study.weak_spots import HeatMapBoard, WeakSpotsPage
from xolemas.session.document import Document
from xolemas.session.loophole_search import LoopholeSearch
from xolemas.session.scene import Scene
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, Panel, beside, button, column, row, tabs
from xolemas.widgets.caption_line import CaptionLine


class WeaknessesPage(QWidget):
    """Lays out the board, and beside it the two views that share it, and the drills."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        team_selection: TeamSelection,
        actions: Actions,
    ) -> None:
        super().__init__()
        self.board = HeatMapBoard(theme, Scene(document.scenario.world))
        search = LoopholeSearch(document, run, team_selection, self)
        self.loopholes = LoopholesPage(theme, document, search, self.board, actions)
        self.weak_spots = WeakSpotsPage(document, team_selection, run.engine, self.board, actions)
        self.drills = DrillsPanel(theme, document, team_selection, actions)
        self.views = tabs(
            "What the board shows", {"Loopholes": self.loopholes, "Weak spots": self.weak_spots}
        )
        stage, findings, side = Panel(), Panel(), QWidget()
        caption = CaptionLine(self.board)
        foot = row(caption, button(actions["fit"]), grow=caption)
        stage.fill(column(self.board, foot, grow=self.board, spacing=2))
        findings.fill(column(self.views))
        layout = column(findings, self.drills, spacing=8, grow=self.drills)
        layout.setStretchFactor(findings, 1)
        side.setLayout(layout)
        self.setLayout(beside("study stage", stage, side))

        self.views.currentChanged.connect(self._follow_view)
        actions["fit"].triggered.connect(self.board.fit)
        actions["other_view"].triggered.connect(
            lambda: self.views.setCurrentIndex(1 - self.views.currentIndex())
        )
        self.weak_spots.drill_picked.connect(self.drills.keep)
        document.opened.connect(self.board.fit)
        self._follow_view(0)

    def _follow_view(self, index: int) -> None:
        self.board.picks_starts = self.views.currentWidget() is self.weak_spots
        self.board.cell = None
        self.board.setAccessibleName(self.views.tabText(index))
