"""The four panels of Coach mode, and what they share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from xolemas.board.view import BoardView
from xolemas.modes.coach.learning_panel import LearningPanel
from xolemas.modes.coach.live_panel import LivePanel
from xolemas.modes.coach.playbook import PlaybookPanel
from xolemas.modes.coach.situation_panel import SituationPanel
from xolemas.session.document import Document
from xolemas.session.editing.route_fitter import RouteFitter
from xolemas.session.playback.replay_chooser import ReplayChooser
from xolemas.session.team_selection import TeamSelection
from xolemas.session.training.stall_detector import StallDetector
from xolemas.session.training.training_run import TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, column, splitter


class CoachMode(QWidget):
    """Lays out the playbook, the situation board, the live game and the learning panel."""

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
        self.replays = ReplayChooser(document, run, seed, self)
        self.route_fitter = RouteFitter(document, run.engine, self)
        self.stall_detector = StallDetector(document, run, self.route_fitter, self)
        self.playbook = PlaybookPanel(theme, document, team_selection, self.route_fitter, actions)
        self.situation = SituationPanel(
            theme, document, team_selection, self.route_fitter, run.engine, actions
        )
        self.live = LivePanel(theme, document, run, self.replays, self.stall_detector, actions)
        self.learning = LearningPanel(
            theme, document, run, self.replays, self.stall_detector, actions
        )
        top: dict[QWidget, tuple[int, int]] = {
            self.playbook: (266, 0),
            self.situation: (460, 1),
            self.live: (522, 1),
        }
        boards = splitter("boards", Qt.Orientation.Horizontal, top)
        self.setLayout(
            column(
                splitter(
                    "coach", Qt.Orientation.Vertical, {boards: (422, 4), self.learning: (200, 1)}
                )
            )
        )
        actions["coach_here"].triggered.connect(
            lambda: self.situation.board.flash("Now draw the right move", "coached")
        )
        run.set_replay_speed(self.replays.playhead.speed)
        self.live.replay_controls.speed_changed.connect(run.set_replay_speed)

    @property
    def board(self) -> BoardView:
        """The board that is being worked on: the live one if it has the focus."""
        return self.live.board if self.live.board.hasFocus() else self.situation.board
