"""Study mode: a team's weaknesses on the board, the teams compared, and the experiment."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from xolemas.modes.study.experiment import ExperimentPanel
from xolemas.modes.study.teams import TeamsPage
from xolemas.modes.study.weaknesses import WeaknessesPage
from xolemas.session.document import Document
from xolemas.session.team_selection import TeamSelection, title_of
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, column, label, row
from xolemas.widgets.fields import DropDown
from xolemas.widgets.fold import reveal


class StudyMode(QWidget):
    """Holds the three pages of Study mode, and the choice of the team that they are about."""

    game_picked = Signal(object)
    """A `ReplayRequest` for the live game."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        team_selection: TeamSelection,
        actions: Actions,
        seed: int | None,
    ) -> None:
        super().__init__()
        self._team_selection = team_selection
        self.weaknesses = page = WeaknessesPage(theme, document, run, team_selection, actions)
        self.loopholes, self.weak_spots = page.loopholes, page.weak_spots
        self.board, self.drills = page.board, page.drills
        self.teams = TeamsPage(theme, document, run, team_selection, actions)
        self.experiment = ExperimentPanel(theme, document, run.engine, actions, seed)
        self.team = DropDown("Team to study", "The team that these pages are about.", 22)
        self._lay_out()

        for source in (self.weak_spots, self.loopholes, self.drills):
            source.game_picked.connect(self.game_picked)
        for shown, names in (
            (self.weaknesses, ("other_view", "keep_board")),
            (self.teams, ("keep_team",)),
            (self.experiment, ("experiment",)),
        ):
            for name in names:
                actions[name].triggered.connect(lambda _=False, shown=shown: reveal(shown))
        self.team.activated.connect(
            lambda index: team_selection.choose(list(team_selection.options)[index])
        )
        for signal in (document.kept_teams_changed, team_selection.changed):
            signal.connect(self._offer_teams)
        self._offer_teams()

    def _lay_out(self) -> None:
        self.tabs, chooser = QTabWidget(usesScrollButtons=False), QWidget()
        self.tabs.tabBar().setAccessibleName("Pages of Study mode")
        for title, page in (
            ("Find weaknesses", self.weaknesses),
            ("Compare teams", self.teams),
            ("Does coaching help?", self.experiment),
        ):
            holder = QWidget()
            holder.setLayout(column(page))
            holder.setContentsMargins(0, 6, 0, 0)
            self.tabs.addTab(holder, title)
        chooser.setLayout(row(label("Team", "muted"), self.team))
        self.tabs.setCornerWidget(chooser)
        self.setLayout(column(self.tabs))

    def _offer_teams(self) -> None:
        options = list(self._team_selection.options)
        self.team.offer(list(map(title_of, options)), options.index(self._team_selection.chosen))
