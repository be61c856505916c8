"""The learning strip: how learning stands, what the last edit did, and a way to the details."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy

from xolemas.modes.coach.learning_details import LearningDetails
from xolemas.modes.coach.sparkline import Sparkline
from xolemas.modes.coach.verdict_tab import VerdictTab
from xolemas.session.document import Document
from xolemas.session.playback.replay_chooser import ReplayChooser
from xolemas.session.training.edit_sentence import has_learned_since_edit, team_edit_sentence
from xolemas.session.training.little_to_learn import little_to_learn
from xolemas.session.training.player_training import (
    TRAINING_HINT,
    one_game_ending,
    train_for_a_player,
)
from xolemas.session.training.run_words import is_ready_to_play, next_step, phase_words, standing
from xolemas.session.training.stall_detector import StallDetector
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, Panel, ShortLabel, button, column, row
from xolemas.widgets.fold import OnDemand
from xolemas_core.model.readiness import TRAIN_FOR_A_PLAYER
from xolemas_core.model.room_to_learn import rules_decide_everything

if TYPE_CHECKING:
    from xolemas.modes.coach.fitness_plot import FitnessPlot

_STANDING_WIDTH = 440
_LINES_HEIGHT = 36


class LearningPanel(Panel):
    """Tells of the learning run in two sentences, and serves the commands that control it."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        replays: ReplayChooser,
        stall_detector: StallDetector,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._theme, self._document, self._run, self._actions = theme, document, run, actions
        self._stall_detector, self._replays = stall_detector, replays
        self.sparkline = Sparkline(theme)
        self.best, self.phase = ShortLabel(style="strong"), ShortLabel(style="small")
        self.banner = ShortLabel(lines=2)
        """A warning, or else the sentence on the last edit, or else the latest news."""
        self.banner.setFixedHeight(_LINES_HEIGHT)
        self.banner.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for line in (self.best, self.phase):
            line.setFixedWidth(_STANDING_WIDTH)
        self._accept = button(actions["suggestion"], "framed")
        train = QAction(TRAIN_FOR_A_PLAYER, self, toolTip=TRAINING_HINT)
        self.train = button(train, "framed")
        actions["onward"].setIconText("Learn on from it")
        self.onward = button(actions["onward"], "framed")
        play = QAction("Play against it", self, toolTip="Try this team yourself, in Play mode")
        play.triggered.connect(actions["play_mode"].trigger)
        self.play = button(play, "framed")
        self.details = button(actions["details"], "framed")
        self.verdict = VerdictTab(document, run, self)
        self._drawer = drawer = LearningDetails(
            theme, document, run, replays, self.verdict, actions
        )
        self.tabs, self.report, self.settings = drawer.tabs, drawer.report, drawer.settings
        self.log, self.pace, self.keep_going = drawer.log, drawer.pace, drawer.keep_going
        standing_lines = column(self.best, self.phase, spacing=0)
        standing_lines.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        buttons = row(self._accept, self.onward, self.train, self.play, self.details)
        strip = row(
            self.sparkline, standing_lines, self.banner, buttons, spacing=12, grow=self.banner
        )
        opened = OnDemand(drawer, lambda: actions["details"].setChecked(True))
        layout = column(strip, opened, spacing=4)
        layout.setContentsMargins(6, 3, 6, 3)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        opened.setVisible(actions["details"].isChecked())

        actions["details"].toggled.connect(opened.setVisible)
        actions["learn"].triggered.connect(self._learn)
        actions["onward"].triggered.connect(lambda: run.start(onward_from=document.loaded_team))
        actions["against"].triggered.connect(lambda: run.start(document.loaded_team))
        actions["pause"].triggered.connect(run.pause)
        actions["stop"].triggered.connect(run.stop)
        actions["suggestion"].triggered.connect(stall_detector.accept)
        train.triggered.connect(self._train_for_a_player)
        document.changed.connect(self._hold_for_learned_card)
        run.changed.connect(lambda: self.sparkline.show_run(run.snapshot))
        for signal in (
            run.changed,
            document.changed,
            document.team_loaded,
            document.kept_teams_changed,
            stall_detector.changed,
            replays.changed,
            self.verdict.changed,
            theme.changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def plot(self) -> "FitnessPlot":
        """The curve in the details."""
        return self._drawer.plot

    def _learn(self) -> None:
        state = self._document.state
        if state.team:
            self._document.show(state.sketching(state.picture))
        self._run.start()

    def _train_for_a_player(self) -> None:
        if snapshot := self._run.snapshot:
            train_for_a_player(self._document, self._run, snapshot.team)

    def _hold_for_learned_card(self) -> None:
        """Pause while a learned card is open, or the team would move on from under it."""
        if self._document.state.team and self._run.phase is RunPhase.RUNNING:
            self._run.pause()

    def _refresh(self) -> None:
        self._enable_commands()
        run, snapshot, colours = self._run, self._run.snapshot, self._theme.colours
        has_only_team = not snapshot and self._actions["onward"].isEnabled()
        if has_only_team and (loaded := self._document.loaded):
            self.best.setText(f"“{loaded.name}” keeps what it has learned")
            self.phase.setText("Learn on from it, or press Learn to begin anew")
        else:
            self.best.setText(standing(snapshot) if snapshot else "Learning has not begun")
            self.phase.setText(phase_words(run, self._document.scenario.settings))
        self.onward.setVisible(has_only_team)
        warning = self._warning()
        is_paused = snapshot and run.phase is RunPhase.PAUSED
        one_game = one_game_ending(snapshot) if snapshot and is_paused and not warning else ""
        self.banner.setText(warning or one_game or self._news())
        self.banner.set_colour(colours.prey if warning else colours.text)
        self._accept.setVisible(self._actions["suggestion"].isEnabled())
        self.train.setVisible(bool(one_game))
        self.play.setVisible(is_ready_to_play(run) and not (warning or one_game))

    def _enable_commands(self) -> None:
        run, actions = self._run, self._actions
        actions["learn"].setEnabled(run.phase not in (RunPhase.WAITING, RunPhase.RUNNING))
        is_paused = run.phase is RunPhase.PAUSED
        actions["learn"].setIconText("Resume learning" if is_paused else "Learn")
        actions["pause"].setEnabled(run.phase is RunPhase.RUNNING)
        actions["stop"].setEnabled(run.is_active)
        for name in ("against", "onward"):
            actions[name].setEnabled(self._document.loaded_team is not None and not run.is_active)
        actions["train_for_player"].setEnabled(bool(self._document.scenario.level.learning_hunters))
        actions["suggestion"].setEnabled(self._stall_detector.suggestion is not None)

    def _warning(self) -> str:
        """That a team is stuck comes first, unless there is only its rules to blame."""
        scenario, stall = self._document.scenario, self._stall_detector
        if not stall.suggestion and rules_decide_everything(scenario):
            return little_to_learn(scenario, self._run.snapshot) or stall.text
        return stall.text

    def _news(self) -> str:
        """While learning runs, a breakthrough since the last edit matters more than that edit."""
        run, snapshot = self._run, self._run.snapshot
        step = next_step(run, self._replays.shows_breakthrough)
        if snapshot and snapshot.breakthroughs and run.phase is RunPhase.RUNNING:
            is_since = snapshot.breakthroughs[-1].generation > max(snapshot.marks, default=0)
            return step if is_since else self._edit_sentence() or step
        little = little_to_learn(self._document.scenario, snapshot)
        if run.phase is RunPhase.RUNNING:
            return little or self._edit_sentence() or step
        return self._edit_sentence() or little or step

    def _edit_sentence(self) -> str:
        """A verdict learns from scratch, so it cannot judge an edit of what has been learned."""
        snapshot = self._run.snapshot
        if snapshot and snapshot.comparison and (snapshot.is_adopted or not self.verdict.sentence):
            return team_edit_sentence(snapshot.scenario, snapshot.comparison)
        is_outdated = snapshot and self._run.is_active and has_learned_since_edit(snapshot)
        return "" if is_outdated else self.verdict.sentence
