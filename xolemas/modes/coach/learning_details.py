"""What the learning strip opens to: the curve, the pace, and tabs of tables and settings."""

from functools import cached_property
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QStackedLayout, QTabWidget, QWidget

from xolemas.modes.coach.message_log import MessageLog
from xolemas.modes.coach.report_tab import ReportTab
from xolemas.modes.coach.settings_form import SettingsForm
from xolemas.modes.coach.verdict_tab import VerdictTab
from xolemas.session.document import Document
from xolemas.session.playback.replay_chooser import ReplayChooser
from xolemas.session.training.learning_speed import LearningSpeed
from xolemas.session.training.run_figures import curve_caption, curve_lines
from xolemas.session.training.run_rewind import RunRewind
from xolemas.session.training.snapshot import RunSnapshot
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, ShortLabel, button, column, label, row
from xolemas.widgets.fields import CheckBox, DropDown
from xolemas_core.model import TeamReport

if TYPE_CHECKING:
    from xolemas.modes.coach.fitness_plot import FitnessPlot

_HEIGHT = 172
_NO_CURVE = (
    "Learning tries many teams, keeps the best and varies them. Each such step is a generation.\n"
    "The curve begins when the first is finished."
)


class LearningDetails(QWidget):
    """Shows the curve of a run beside its verdict, portraits, settings and log."""

    def __init__(
        self,
        theme: Theme,
        document: Document,
        run: TrainingRun,
        replays: ReplayChooser,
        verdict: VerdictTab,
        actions: Actions,
    ) -> None:
        super().__init__()
        self._theme, self._document, self._run, self._actions = theme, document, run, actions
        self._plotted: RunSnapshot | None = None
        self._announced: TeamReport | None = None
        self._has_turned_to_report = False
        self._rewind = RunRewind(document, run, replays, self)
        self.generation = ShortLabel(style="muted")
        self.pace = DropDown("Pace", "Learning can take only a moment. Slow it down to watch.")
        self.pace.offer([pace.label for pace in LearningSpeed], list(LearningSpeed).index(run.pace))
        self.keep_going = CheckBox(
            "Keep improving", "Without this, learning pauses at the first team that wins."
        )
        self._restore = button(actions["restore"], "framed")
        self._caption = ShortLabel(style="muted")
        self._key = QLabel(textFormat=Qt.TextFormat.RichText, alignment=Qt.AlignmentFlag.AlignRight)
        self._no_curve = label(_NO_CURVE, "muted", wraps=True)
        self._no_curve.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pages = QStackedLayout()
        self._pages.addWidget(self._no_curve)
        self.verdict = verdict
        self.report = ReportTab(theme, document, run, actions)
        self.settings = SettingsForm(document)
        self.log = MessageLog(document, run)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("About learning")
        self.tabs.addTab(self.verdict, "Verdict")
        self.tabs.addTab(self.report, "What each does")
        self.tabs.addTab(self.settings, "Settings")
        self.tabs.addTab(self.log, "Log")
        controls = (
            self.generation,
            self._restore,
            self.keep_going,
            label("Pace", "muted"),
            self.pace,
            button(actions["stop"], "framed"),
        )
        chart = column(
            row(self._caption, self._key, grow=self._caption),
            self._pages,
            row(*controls, spacing=10, grow=self.generation),
            spacing=2,
            grow=self._pages,
        )
        layout = row(chart, self.tabs, spacing=22, grow=chart)
        layout.setStretchFactor(self.tabs, 1)
        self.setLayout(layout)
        self.setFixedHeight(_HEIGHT)

        self._restore.setVisible(False)
        actions["restore"].enabledChanged.connect(self._restore.setVisible)
        actions["restore"].triggered.connect(self._rewind.go_back)
        self._rewind.changed.connect(self._show_rewind)
        self.report.wanted.connect(self._show_report)
        self.pace.activated.connect(lambda index: run.set_pace(list(LearningSpeed)[index]))
        self.keep_going.clicked.connect(self._set_keep_going)
        for signal in (run.changed, document.changed, theme.changed):
            signal.connect(self._refresh)
        run.changed.connect(self._turn_to_report)
        document.scenario_edited.connect(self._turn_back)
        document.opened.connect(self._turn_back)
        self.tabs.tabBarClicked.connect(self._leave_tab_to_user)
        self._show_rewind()

    @cached_property
    def plot(self) -> "FitnessPlot":
        """The curve. It is made when first needed, since pyqtgraph is slow to import."""
        from xolemas.modes.coach.fitness_plot import FitnessPlot

        plot = FitnessPlot(self._theme)
        plot.picked.connect(self._rewind.pick)
        self._pages.addWidget(plot)
        QWidget.setTabOrder(self.pace, plot)
        return plot

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._show_rewind()

    def _show_report(self) -> None:
        self._actions["details"].setChecked(True)
        self.tabs.setCurrentWidget(self.report)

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
        if self.isVisible():
            self.plot.show_pick(picked)
        self._actions["restore"].setEnabled(bool(point or picked))
        self._actions["restore"].setIconText(
            f"Restore {point.generation:,}" if point else f"Back to {picked or 0:,}"
        )

    def _set_keep_going(self, wanted: bool) -> None:
        self._document.edit(
            "change a setting",
            self._document.state.with_settings(keep_going=None if wanted else False),
        )

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        run, snapshot, settings = self._run, self._run.snapshot, self._document.scenario.settings
        self.keep_going.setChecked(settings.keep_going is not False)
        self.pace.setCurrentIndex(list(LearningSpeed).index(run.pace))
        self.settings.remark.setVisible(run.is_active and run.settings_differ)
        done, limit = (
            (snapshot.generation, snapshot.limit) if snapshot else (0, settings.generations)
        )
        self.generation.setText(
            "" if run.phase is RunPhase.IDLE else f"Generation {done:,} of {limit:,}"
        )
        self._caption.setText(curve_caption(snapshot) if snapshot and done else "")
        self._key.setText(self._key_text(snapshot) if snapshot and done else "")
        self._pages.setCurrentWidget(self.plot if done else self._no_curve)
        if snapshot and done and snapshot is not self._plotted:
            self._plotted = snapshot
            self.plot.show_run(snapshot)

    def _key_text(self, snapshot: RunSnapshot) -> str:
        colours = self._theme.colours
        key = {
            f"{'- -' if line.is_dashed else '—'} {escape(line.title)}": getattr(
                colours, line.colour
            )
            for line in curve_lines(snapshot.scenario)
        }
        key |= {"● breakthrough": colours.prey} if snapshot.breakthroughs else {}
        key |= {"¦ your change": colours.coached} if snapshot.marks else {}
        return " &nbsp; ".join(
            f'<span style="color: {colour}">{text}</span>' for text, colour in key.items()
        )
