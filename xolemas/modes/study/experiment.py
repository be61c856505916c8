"""The paper's experiment: learning alone, coaching alone and both, under any settings."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar

from xolemas.modes.study.sweep_form import TITLES, SweepForm
from xolemas.modes.study.sweep_table import SweepTable
from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import experiment_task
from xolemas.theme import Theme
from xolemas.widgets.bar_chart import Bar, BarChart
from xolemas.widgets.basic_widgets import (
    STRETCH,
    Actions,
    Panel,
    ShortLabel,
    button,
    column,
    label,
    row,
    scrolling,
)
from xolemas.widgets.fields import NumberField
from xolemas_core.files.experiment import ARM_TITLES, Row, by_point, varied_in
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.model import InputError
from xolemas_core.model.rule_remarks import kept_rules_remark
from xolemas_core.model.wording import counted, percent
from xolemas_core.sweeps.plan import SweepPlan, lay_out

_TONES = {"learning": "learned", "coaching": "coached", "both": "hunter"}
_INVITATION = (
    "Does coaching help, and is learning needed at all?\n"
    "Start tries each alone and both together, for every value that you vary."
)
_CANCELLED = (
    "Cancelled. Start the same experiment again to go on from the attempts that are finished."
)


def _bar(result: Row) -> Bar:
    """Where the prey can win, it shows how often they do, in place of the runs that succeed."""
    share, interval = result["success_rate"], (result["success_low"], result["success_high"])
    turns = result["mean_turns"]
    facts = ["no success" if turns is None else f"{turns:.1f} turns to win"]
    if "prey_win_rate" in result:
        share, interval = result["prey_win_rate"], (result["prey_win_low"], result["prey_win_high"])
        facts = [f"the prey win {percent(share)} of games"]
    facts += [f"{result['mean_games']:,.0f} games of learning"] if result["mean_games"] else []
    arm = result["arm"]
    return Bar(ARM_TITLES[arm], share, interval, " · ".join(facts), _TONES[arm])


def _values(result: Row) -> str:
    return " · ".join(map(str, varied_in(result).values()))


class ExperimentPanel(Panel):
    """Runs the experiment or a sweep of it, and charts the results."""

    chart_wanted = Signal()
    _progressed = Signal(int)

    def __init__(
        self,
        theme: Theme,
        document: Document,
        engine: JobRunner,
        actions: Actions,
        seed: int | None,
    ) -> None:
        super().__init__()
        self._document = document
        self._actions = actions
        self._wished_seed = seed
        self.rows: list[Row] = []
        """The results, as `xolemas experiment` gives them."""
        self._tried, self._resumed = document.scenario, 0
        self._job = LatestJob(engine, JobQueue.BATCH, self, all_cores())
        self.chart, self.table = BarChart(theme, "Results by arm"), SweepTable(theme)
        self.runs = NumberField(
            "Attempts",
            1,
            100_000,
            "How often each of the three is tried, under the settings of learning.",
        )
        self.runs.setValue(20)
        self.save_chart = QAction("Save the chart as PNG…", self)
        theme.decorate(self.save_chart, "study")
        self.chart_button = button(self.save_chart)
        self._lay_out()

        actions["experiment"].triggered.connect(self._run_or_cancel)
        self.save_chart.triggered.connect(self.chart_wanted)
        self._progressed.connect(self.progress.setValue)
        self._job.answered.connect(self._show)
        self._job.refused.connect(self._clear)
        document.opened.connect(self._clear)
        document.scenario_edited.connect(self._refresh)
        self._clear()

    def _lay_out(self) -> None:
        buttons = (
            button(self._actions["experiment"], "framed"),
            button(self._actions["save_results"]),
        )
        runs = label("Attempts", "muted"), self.runs
        heading = row(label("Experiment", "heading"), STRETCH, *runs, *buttons, self.chart_button)
        self.form = SweepForm()
        self.remark = ShortLabel(style="small")
        self.progress = QProgressBar(textVisible=False)
        self.warning = label(style="caution", wraps=True)
        self._results = scrolling(column(self.chart, self.table))
        self._results.setAccessibleName("Results of the experiment")
        self.fill(
            column(
                heading,
                self.form,
                self.warning,
                self.remark,
                self.progress,
                self._results,
                grow=self._results,
            )
        )

    def _run_or_cancel(self) -> None:
        if self._job.is_busy:
            self._clear(_CANCELLED)
            return
        self._tried = self._document.scenario
        seed = self._tried.settings.seed if self._wished_seed is None else self._wished_seed
        try:
            plan = SweepPlan(lay_out(self._tried, self.form.grid(), {}), self.runs.value(), seed)
        except InputError as error:
            self.warning.setText(f"It cannot start like this: {error}.")
            self.warning.show()
            return
        self._clear("Working…")
        self.progress.setRange(0, plan.size)
        self.progress.setValue(0)
        self._job.ask(
            partial(
                experiment_task, plan, self.form.scheduler.text().strip(), self._progressed.emit
            )
        )
        self._refresh()

    def _show(self, answer: tuple[list[Row], int]) -> None:
        self.rows, self._resumed = answer
        if varied := varied_in(self.rows[0]):
            lines = {_values(arms[0]): list(map(_bar, arms)) for arms in by_point(self.rows)}
            self.table.show_lines(" · ".join(TITLES[name] for name in varied), lines)
        else:
            self.chart.show_bars(list(map(_bar, self.rows)))
        self._refresh()

    def _clear(self, reason: str = _INVITATION) -> None:
        self._job.cancel()
        self.warning.hide()
        self.rows = []
        self.chart.show_bars((), reason)
        self.table.show_lines("", {})
        self._refresh()

    def _refresh(self) -> None:
        is_sweep = bool(self.table.lines)
        self.chart.setVisible(not is_sweep)
        self.table.setVisible(is_sweep)
        self._results.setFocusPolicy(
            Qt.FocusPolicy.TabFocus if self.rows else Qt.FocusPolicy.NoFocus
        )
        self.progress.setVisible(self._job.is_busy)
        self._actions["experiment"].setIconText("Cancel" if self._job.is_busy else "Begin")
        for action in (self._actions["save_results"], self.save_chart):
            action.setEnabled(bool(self.rows))
        self.remark.setText(self._remark() if self.rows else "")
        self.remark.setVisible(bool(self.rows))

    def _remark(self) -> str:
        if self._tried != self._document.scenario:
            return "The scenario has changed since. Start it again."
        length = (
            ""
            if "generations" in self.rows[0]
            else f" of {self._tried.settings.generations:,} generations"
        )
        resumed = f"Went on from {counted(self._resumed, 'attempt')}. " if self._resumed else ""
        rules = kept_rules_remark(self._tried)
        what = f"Attempts{length} that succeed"
        if self._tried.level.prey_wins:
            what = f"Games that the prey win after attempts{length}"
        return f"{resumed}{what}, with 95% intervals. {rules}".strip()
