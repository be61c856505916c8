"""The learning panel: how the run stands, its curve, its pace, its settings and the log."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLabel, QStackedLayout, QTabWidget, QWidget

from xolemas.modes.coach.fitness_plot import FitnessPlot
from xolemas.modes.coach.message_log import MessageLog
from xolemas.modes.coach.report_tab import ReportTab
from xolemas.modes.coach.settings_form import SettingsForm
from xolemas.modes.coach.verdict_tab import VerdictTab
from xolemas.session.document import Document
from xolemas.session.playback.replay_chooser import ReplayChooser
from xolemas.session.training.learning_speed import LearningSpeed
from xolemas.session.training.little_to_learn import little_to_learn
from xolemas.session.training.player_training import (
    TRAINING_HINT,
    one_game_ending,
    train_for_a_player,
)
from xolemas.session.training.run_figures import (
    FITNESS_LINES,
    comparison_text,
    curve_caption,
    headline,
)
from xolemas.session.training.run_rewind import RunRewind
from xolemas.session.training.snapshot import PauseReason, RunSnapshot
from xolemas.session.training.stall_detector import StallDetector
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    Panel,
    ShortLabel,
    button,
    column,
    label,
    row,
)
from xolemas.widgets.fields import CheckBox, DropDown
from xolemas_core.model import RecoachingPolicy, TeamReport
from xolemas_core.model.readiness import TRAIN_FOR_A_PLAYER
from xolemas_core.model.room_to_learn import rules_decide_everything
from xolemas_core.model.stakes import Stakes

_INVITATION = (
    "Press Learn (F5) and watch the team improve.\nChange the coaching at any time: "
    "learning pauses for you."
)
_RESUMING = {
    RecoachingPolicy.REEVALUATE: "F5 resumes.",
    RecoachingPolicy.KEEP_SHARE: "F5 resumes with the best share and new random teams.",
    RecoachingPolicy.RESTART: "F5 resumes with a new random population.",
}


class LearningPanel(Panel):
    """Shows and controls the learning run, with tabs for the verdict, report, settings and log."""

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
        self._theme = theme
        self._document = document
        self._run = run
        self._actions = actions
        self._stall_detector = stall_detector
        self._plotted: RunSnapshot | None = None
        self._announced: TeamReport | None = None
        self._has_turned_to_report = False
        self.phase = label(style="caps")
        self.generation = label(style="figure")
        self._limit = ShortLabel(style="muted")
        self.best, self.banner = label(wraps=True), label(style="banner", wraps=True)
        self.pace = DropDown(
            "Pace", "A whole run takes a moment. Slow it down to watch, and to step in."
        )
        self.pace.offer([pace.label for pace in LearningSpeed], list(LearningSpeed).index(run.pace))
        self.keep_going = CheckBox(
            "Keep improving", "Without this, learning pauses at the first team that wins."
        )
        self._accept = button(actions["suggestion"], "framed")
        train = QAction(TRAIN_FOR_A_PLAYER, self, toolTip=TRAINING_HINT)
        train.triggered.connect(self._train_for_a_player)
        self.train = button(train, "framed")
        self._restore = button(actions["restore"], "framed")
        self.plot = FitnessPlot(theme)
        self.settings = SettingsForm(document)
        self.log = MessageLog(document, run)
        self._key = QLabel(textFormat=Qt.TextFormat.RichText, alignment=Qt.AlignmentFlag.AlignRight)
        self._invitation = label(style="muted")
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._chart, self._pages = QWidget(), QStackedLayout()
        self._caption = caption = ShortLabel(style="muted")
        self._chart.setLayout(
            column(row(caption, self._key, grow=caption), self.plot, spacing=0, grow=self.plot)
        )
        self._pages.addWidget(self._invitation)
        self._pages.addWidget(self._chart)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("About learning")
        self.verdict = VerdictTab(document, run.engine)
        self._rewind = RunRewind(document, run, replays, self)
        self._rewind.changed.connect(self._show_rewind)
        self.plot.picked.connect(self._rewind.pick)
        actions["restore"].triggered.connect(self._rewind.go_back)
        self._show_rewind()
        self.tabs.addTab(self.verdict, "Verdict")
        self.report = ReportTab(theme, document, run, actions)
        self.report.wanted.connect(lambda: self.tabs.setCurrentWidget(self.report))
        self.tabs.addTab(self.report, "Report")
        self.tabs.addTab(self.settings, "Settings")
        self.tabs.addTab(self.log, "Log")
        self.tabs.setMinimumWidth(384)
        self.tabs.setMaximumWidth(760)
        summary = QWidget()
        summary.setFixedWidth(246)
        heading = row(label("Learning", "heading"), STRETCH, self.phase)
        counter = row(label("GENERATION", "caps"), self.generation, self._limit, grow=self._limit)
        pace = row(label("Pace", "muted"), self.pace, grow=self.pace)
        summary.setLayout(
            column(
                heading,
                counter,
                self.best,
                STRETCH,
                pace,
                row(self.keep_going, STRETCH, self._restore),
                spacing=5,
            )
        )
        middle = column(
            row(self.banner, self._accept, self.train, grow=self.banner),
            self._pages,
            spacing=4,
            grow=self._pages,
        )
        layout = row(summary, middle, self.tabs, spacing=22, grow=middle)
        layout.setStretchFactor(self.tabs, 1)
        self.fill(layout)

        actions["learn"].triggered.connect(self._learn)
        actions["onward"].triggered.connect(lambda: run.start(onward_from=document.loaded_team))
        self._restore.setVisible(False)
        actions["restore"].enabledChanged.connect(self._restore.setVisible)
        actions["suggestion"].triggered.connect(stall_detector.accept)
        document.changed.connect(self._hold_for_learned_card)
        actions["against"].triggered.connect(lambda: run.start(document.loaded_team))
        actions["pause"].triggered.connect(run.pause)
        actions["stop"].triggered.connect(run.stop)
        self.pace.activated.connect(lambda index: run.set_pace(list(LearningSpeed)[index]))
        self.keep_going.clicked.connect(self._set_keep_going)
        for signal in (
            run.changed,
            document.changed,
            document.team_loaded,
            document.kept_teams_changed,
            stall_detector.changed,
        ):
            signal.connect(self._refresh)
        run.changed.connect(self._turn_to_report)
        document.scenario_edited.connect(self._turn_back)
        document.opened.connect(self._turn_back)
        self.tabs.tabBarClicked.connect(self._leave_tab_to_user)
        theme.changed.connect(self._colour_key)
        self._colour_key()
        self._refresh()

    def _learn(self) -> None:
        state = self._document.state
        if state.team:
            self._document.show(state.sketching(state.picture))
        self._run.start()

    def _train_for_a_player(self) -> None:
        if snapshot := self._run.snapshot:
            train_for_a_player(self._document, self._run, snapshot.team)

    def _turn_to_report(self) -> None:
        """Show new portraits in the verdict's place, until the next edit needs a verdict.

        Agents that only take steps make dull portraits, so they leave the verdict in front.
        """
        snapshot = self._run.snapshot
        if not snapshot or not snapshot.team_report or snapshot.team_report is self._announced:
            return
        self._announced, scenario = snapshot.team_report, snapshot.scenario
        has_character = scenario.coaching.rules or any(a.tactics for a in scenario.level.coachable)
        is_current = scenario.coaching == self._document.scenario.coaching
        is_learned = snapshot.generation and is_current and not snapshot.comparison
        if has_character and is_learned and self.tabs.currentWidget() is self.verdict:
            self._has_turned_to_report = True
            self.tabs.setCurrentWidget(self.report)

    def _turn_back(self) -> None:
        if self._has_turned_to_report and self.tabs.currentWidget() is self.report:
            self.tabs.setCurrentWidget(self.verdict)
        self._has_turned_to_report = False

    def _leave_tab_to_user(self) -> None:
        self._has_turned_to_report = False

    def _show_rewind(self) -> None:
        point, picked = self._rewind.restore_point, self._rewind.picked
        self.plot.show_pick(picked)
        self._actions["restore"].setEnabled(bool(point or picked))
        self._actions["restore"].setIconText(
            f"Restore {point.generation:,}" if point else f"Back to {picked or 0:,}"
        )

    def _hold_for_learned_card(self) -> None:
        """Pause while a learned card is open, or the team would move on from under it."""
        if self._document.state.team and self._run.phase is RunPhase.RUNNING:
            self._run.pause()

    def _set_keep_going(self, wanted: bool) -> None:
        self._document.edit(
            "change a setting",
            self._document.state.with_settings(keep_going=None if wanted else False),
        )

    def _colour_key(self) -> None:
        colours = self._theme.colours
        key = {
            f"{'- -' if line.is_dashed else '—'} {escape(line.title)}": getattr(
                colours, line.colour
            )
            for line in self.plot.lines
        }
        key |= {"• new record": colours.prey} if self.plot.lines == FITNESS_LINES else {}
        key["¦ recoached"] = colours.coached
        self._key.setText(
            " &nbsp; ".join(
                f'<span style="color: {colour}">{text}</span>' for text, colour in key.items()
            )
        )

    def _refresh(self) -> None:
        run, snapshot = self._run, self._run.snapshot
        self._actions["learn"].setEnabled(run.phase not in (RunPhase.WAITING, RunPhase.RUNNING))
        self._actions["learn"].setIconText("Resume" if run.phase is RunPhase.PAUSED else "Learn")
        self._actions["pause"].setEnabled(run.phase is RunPhase.RUNNING)
        for name in ("against", "onward"):
            self._actions[name].setEnabled(
                self._document.loaded_team is not None and not run.is_active
            )
        self._actions["train_for_player"].setEnabled(
            bool(self._document.scenario.level.learning_hunters)
        )
        has_hint = self._stall_detector.suggestion is not None
        self._actions["suggestion"].setEnabled(has_hint)
        self._accept.setVisible(has_hint)
        self._actions["stop"].setEnabled(run.is_active)
        self.keep_going.setChecked(self._document.scenario.settings.keep_going is not False)
        self.settings.remark.setVisible(run.is_active and run.settings_differ)
        self.phase.setText("" if run.phase is RunPhase.IDLE else run.phase.name)
        self.generation.setText(f"{snapshot.generation if snapshot else 0:,}")
        self._limit.setText(
            f"of {snapshot.limit if snapshot else self._document.scenario.settings.generations:,}"
        )
        self.best.setText(headline(snapshot) if snapshot else "")
        self._caption.setText(curve_caption(snapshot) if snapshot else "")
        self.banner.setText(self._warning() or self._one_game_advice() or self._advice())
        self.banner.setVisible(bool(self.banner.text()))
        self.train.setVisible(bool(self._one_game_advice()) and not self._warning())
        self._invitation.setText(self._text_without_curve())
        self._pages.setCurrentWidget(
            self._chart if snapshot and snapshot.generation else self._invitation
        )
        if snapshot and snapshot is not self._plotted:
            self._plotted = snapshot
            self.plot.show_run(snapshot)
            self._colour_key()

    def _text_without_curve(self) -> str:
        if self._run.phase is RunPhase.WAITING:
            return f"{self._run.engine.activity}\nLearning starts as soon as it is ready."
        if self._run.phase is RunPhase.RUNNING:
            return "Working on the first generation…\nThe curve begins when it is finished."
        return (
            "Paused within the first generation. F5 begins it again."
            if self._run.is_active
            else _INVITATION
        )

    def _warning(self) -> str:
        """That a team is stuck comes first, unless there is only its rules to blame."""
        scenario, stall = self._document.scenario, self._stall_detector
        remark = little_to_learn(scenario, self._run.snapshot)
        if remark and not stall.suggestion and rules_decide_everything(scenario):
            return remark
        return stall.text or remark

    def _one_game_advice(self) -> str:
        snapshot = self._run.snapshot
        return one_game_ending(snapshot) if snapshot and self._run.phase is RunPhase.PAUSED else ""

    def _advice(self) -> str:
        snapshot, settings = self._run.snapshot, self._document.scenario.settings
        if not snapshot or self._run.phase is not RunPhase.PAUSED:
            return ""
        if snapshot.comparison:
            before, after = snapshot.comparison
            patience = (
                "Even good coaching can score worse until it is learned. "
                if after.fitness > before.fitness and not snapshot.favours_prey
                else ""
            )
            text = comparison_text(snapshot.comparison, snapshot.scenario)
            return f"{text} {patience}{_RESUMING[settings.recoaching]}"
        if snapshot.halt is PauseReason.SUCCEEDED:
            return "Success. Save the team from the File menu, or tick Keep improving and press F5."
        if snapshot.halt is PauseReason.AT_LIMIT:
            step = (
                "Save the team (Ctrl+T)"
                if Stakes.of(snapshot.scenario.level).held(snapshot.score) or snapshot.favours_prey
                else "Coach the hunters where it goes wrong"
            )
            return (
                "That was the last generation. "
                f"{step}, or press F5 for {settings.generations:,} more."
            )
        return ""
