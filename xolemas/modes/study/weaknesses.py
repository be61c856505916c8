"""The panel with Study mode's board: the loopholes of a team, or its weak spots."""

from PySide6.QtWidgets import QTabBar

from xolemas.modes.study.loopholes import LoopholesPage
from xolemas.modes.study.weak_spots import HeatMapBoard, WeakSpotsPage
from xolemas.session.document import Document
from xolemas.session.loophole_search import LoopholeSearch
from xolemas.session.scene import Scene
from xolemas.session.team_selection import TeamSelection, title_of
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, Panel, button, column, label, row, tip
from xolemas.widgets.fields import DropDown

_VIEWS = {
    "Loopholes": "What a player could do to beat the team",
    "Weak spots": "The starts from which the team loses",
}


class WeaknessesPanel(Panel):
    """Holds the choice of the team, the board, and the two views that share it."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        team_selection: TeamSelection,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._team_selection = team_selection
        self.board = HeatMapBoard(theme, Scene(document.scenario.world))
        self.views = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.views.setObjectName("heading")
        self.views.setAccessibleName("What the board shows")
        for title, text in _VIEWS.items():
            self.views.setTabToolTip(self.views.addTab(title), tip(text))
        self.team = DropDown("Team", "The team that this board and the drills are about.", 10)
        search = LoopholeSearch(document, run, team_selection, self)
        self.loopholes = LoopholesPage(theme, document, search, self.board, actions)
        self.weak_spots = WeakSpotsPage(document, team_selection, run.engine, self.board, actions)
        heading = row(
            self.views, label("of", "muted"), self.team, button(actions["fit"]), grow=self.team
        )
        self.fill(column(heading, self.board, self.loopholes, self.weak_spots, grow=self.board))

        self.views.currentChanged.connect(self._turn_to)
        self.team.activated.connect(
            lambda index: team_selection.choose(list(team_selection.options)[index])
        )
        actions["fit"].triggered.connect(self.board.fit)
        actions["other_view"].triggered.connect(
            lambda: self.views.setCurrentIndex(1 - self.views.currentIndex())
        )
        document.opened.connect(self.board.fit)
        document.kept_teams_changed.connect(self._offer)
        team_selection.changed.connect(self._offer)
        self._offer()
        self._turn_to(0)

    def _turn_to(self, index: int) -> None:
        pages = self.loopholes, self.weak_spots
        pages[1 - index].hide()
        pages[index].show()
        self.board.picks_starts = pages[index] is self.weak_spots
        self.board.cell = None
        self.board.setAccessibleName(self.views.tabText(index))

    def _offer(self) -> None:
        options = list(self._team_selection.options)
        self.team.offer(
            [title_of(option) for option in options], options.index(self._team_selection.chosen)
        )
