"""The paper's experiment: learning alone, coaching alone, and both."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from xolemas.document import Document
from xolemas.jobs.engine import Engine, Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.tasks import experiment_task
from xolemas.panels.fields import Number
from xolemas.panels.study.bars import Bar, Bars
from xolemas.panels.widgets import STRETCH, Actions, Panel, ShortLabel, button, column, label, row
from xolemas.theme import Theme
from xolemas_core.files.experiment import summary_data
from xolemas_core.game.slices import all_cores
from xolemas_core.game.streams import pick_seed

if TYPE_CHECKING:
    from xolemas_core.study.experiment import Summary

_ARMS = {"learning": ("Learning only", "learned"), "coaching": ("Coaching only", "coached"), "both": ("Both", "hunter")}
_INVITATION = "Does coaching help, and is learning needed at all?\nPress Run to try each alone, and both together."


def _bar(summary: "Summary") -> Bar:
    facts = ["no success" if summary.mean_turns is None else f"{summary.mean_turns:.1f} turns to a catch"]
    facts += [f"{summary.mean_games:,.0f} games of learning"] if summary.mean_games else []
    title, tone = _ARMS[summary.arm]
    return Bar(title, summary.success_rate, summary.success_interval, " · ".join(facts), tone)


class ExperimentPanel(Panel):
    _progressed = Signal()

    def __init__(self, theme: Theme, document: Document, engine: Engine, actions: Actions, seed: int | None) -> None:
        super().__init__()
        self._document, self._actions, self._wished_seed = document, actions, seed
        self.rows: list[dict[str, object]] = []
        """The results, as `xolemas experiment` gives them."""
        self._tried, self._seed = document.scenario, 0
        self._inquiry = Inquiry(engine, Lane.BATCH, self, all_cores())
        self.chart, self.remark = Bars(theme, "Runs that succeed"), ShortLabel(style="small")
        self.runs = Number("Runs", 1, 100_000, "How often each of the three is tried, under the settings of learning.")
        self.runs.setValue(20)
        self._progress = QProgressBar(textVisible=False)
        buttons = button(actions["experiment"], "framed"), button(actions["save_results"])
        heading = row(label("Experiment", "heading"), STRETCH, label("Runs", "muted"), self.runs, *buttons)
        self.fill(column(heading, self.remark, self._progress, self.chart, grow=self.chart))

        actions["experiment"].triggered.connect(self._run_or_cancel)
        self._progressed.connect(self._advance)
        self._inquiry.answered.connect(self._show)
        self._inquiry.refused.connect(self._clear)
        document.opened.connect(self._clear)
        document.scenario_edited.connect(self._refresh)
        self._clear()

    def _run_or_cancel(self) -> None:
        was_busy = self._inquiry.is_busy
        self._clear()
        if not was_busy:
            self._tried = self._document.scenario
            self._seed = pick_seed(self._wished_seed, self._tried.settings.seed)
            self._progress.setRange(0, len(_ARMS) * self.runs.value())
            self._progress.setValue(0)
            self._inquiry.ask(
                partial(experiment_task, self._tried, self.runs.value(), self._seed, self._progressed.emit)
            )
            self.chart.show_bars((), "Running…")
            self._refresh()

    def _advance(self) -> None:
        self._progress.setValue(self._progress.value() + 1)

    def _show(self, summaries: list["Summary"]) -> None:
        self.rows = [summary_data(self._tried.name, summary, self._seed) for summary in summaries]
        self.chart.show_bars([_bar(summary) for summary in summaries])
        self._refresh()

    def _clear(self, reason: str = _INVITATION) -> None:
        self._inquiry.cancel()
        self.rows = []
        self.chart.show_bars((), reason)
        self._refresh()

    def _refresh(self) -> None:
        self._progress.setVisible(self._inquiry.is_busy)
        self._actions["experiment"].setIconText("Cancel" if self._inquiry.is_busy else "Run")
        self._actions["save_results"].setEnabled(bool(self.rows))
        method = f"Full runs of {self._tried.settings.generations:,} generations that succeed, with 95% intervals."
        remark = method if self._tried == self._document.scenario else "The scenario has changed since. Run it again."
        self.remark.setText(remark if self.rows else "")
