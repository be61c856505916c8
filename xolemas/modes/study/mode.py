"""The four panels of Study mode."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from xolemas.modes.study.drills import DrillsPanel
from xolemas.modes.study.experiment import ExperimentPanel
from xolemas.modes.study.teams import TeamsPanel
from xolemas.modes.study.weaknesses import WeaknessesPanel
from xolemas.session.document import Document
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, column, splitter


class StudyMode(QWidget):
    """Lays out the loopholes and weak spots, the drills, the experiment and the teams."""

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
        self.weaknesses = WeaknessesPanel(theme, document, run, team_selection, actions)
        self.loopholes, self.weak_spots = self.weaknesses.loopholes, self.weaknesses.weak_spots
        self.board = self.weaknesses.board
        self.drills = DrillsPanel(theme, document, team_selection, actions)
        self.experiment = ExperimentPanel(theme, document, run.engine, actions, seed)
        self.teams = TeamsPanel(theme, document, run, team_selection, actions)
        charts = splitter(
            "charts", Qt.Orientation.Vertical, {self.experiment: (340, 1), self.teams: (270, 1)}
        )
        parts: dict[QWidget, tuple[int, int]] = {
            self.weaknesses: (510, 2),
            self.drills: (270, 0),
            charts: (470, 1),
        }
        self.setLayout(column(splitter("study", Qt.Orientation.Horizontal, parts)))
        self.weak_spots.drill_picked.connect(self.drills.keep)
        self.weak_spots.game_picked.connect(self.game_picked)
        self.loopholes.game_picked.connect(self.game_picked)
        self.drills.game_picked.connect(self.game_picked)
