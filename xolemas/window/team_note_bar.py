"""Says so when the team in use lags behind the scenario or knows one game, and offers a remedy."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.playback.replay_chooser import ReplayChooser, ReplaySource
from xolemas.session.team_selection import TeamSelection, title_of
from xolemas.session.training.player_training import TRAINING_HINT, ReadinessNotice
from xolemas.widgets.basic_widgets import ShortLabel, button, row
from xolemas.window.mode_stack import ModeStack
from xolemas_core.model import Team
from xolemas_core.model.readiness import TRAIN_FOR_A_PLAYER, needs_training
from xolemas_core.model.team_fit import team_notes


class TeamNoteBar(QFrame):
    """A line above the panels that warns when the team in use lags behind the scenario.

    In Play mode it also warns of a team that has learned only one game.
    """

    learning_wanted = Signal(object)
    """The team to learn on from."""
    training_wanted = Signal(object)
    """The team to train for a player."""

    def __init__(
        self,
        document: Document,
        team_selection: TeamSelection,
        replays: ReplayChooser,
        modes: ModeStack,
        engine: JobRunner,
    ) -> None:
        super().__init__()
        self._document = document
        self._team_selection = team_selection
        self._replays = replays
        self._modes = modes
        self.setObjectName("note")
        self._team: Team | None = None
        self._is_quiet = False
        self.message, learn = ShortLabel(), QAction("Learn on from it", self)
        learn.setToolTip("Go on from what this team has learned, under the present coaching")
        learn.triggered.connect(lambda: self.learning_wanted.emit(self._team))
        self.learn = button(learn, "framed")
        train = QAction(TRAIN_FOR_A_PLAYER, self, toolTip=TRAINING_HINT)
        train.triggered.connect(lambda: self.training_wanted.emit(team_selection.team))
        self.train = button(train, "framed")
        self._readiness = ReadinessNotice(engine, self)
        self._readiness.measured.connect(self._refresh)
        layout = row(self.message, self.learn, self.train, spacing=10, grow=self.message)
        layout.setContentsMargins(12, 2, 4, 2)
        self.setLayout(layout)
        for signal in (team_selection.changed, replays.changed, modes.currentChanged):
            signal.connect(self._refresh)
        self.hide()

    def set_quiet(self, is_quiet: bool) -> None:
        """Stay hidden whatever there is to say, or go back to showing it."""
        self._is_quiet = is_quiet
        self._refresh()

    def _team_in_use(self) -> tuple[str, Team | None]:
        document = self._document
        team_selection = self._team_selection
        mode = self._modes.name
        if mode == "coach" and self._replays.source is ReplaySource.LOADED and document.loaded:
            return document.loaded.name, document.loaded_team
        is_played = mode in ("play", "study") or (
            mode == "coach" and self._replays.source is ReplaySource.PICKED
        )
        team = team_selection.team if is_played and team_selection.is_kept_team else None
        return title_of(team_selection.chosen), team

    def _refresh(self) -> None:
        name, self._team = self._team_in_use()
        scenario = self._document.scenario
        notes = team_notes(scenario, self._team) if self._team else []
        played = self._team_selection.team if self._modes.name == "play" else None
        self._readiness.follow(scenario, played)
        lag = " ".join(notes).replace("The team", f"“{name}”", 1)
        self.message.setText(f"{self._readiness.text} {lag}".strip())
        # Training for a player takes up the present coaching too, so one button is enough.
        can_train = bool(played and needs_training(scenario, played))
        self.train.setVisible(can_train)
        self.learn.setVisible(bool(notes) and not can_train)
        self.setVisible(bool(notes or self._readiness.text) and not self._is_quiet)
