"""The verdict on the coaching, beside those on the coaching before the last edit and on none."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from xolemas.session.document import Document
from xolemas.session.jobs.auto_job import Task
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.tasks import verdict_task
from xolemas.session.training.edit_sentence import edit_sentence
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.session.training.verdict_history import VerdictHistory
from xolemas.widgets.basic_widgets import STRETCH, column, label, scrolling, tip
from xolemas.widgets.while_visible_job import WhileVisibleJob
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.model.rule_remarks import kept_rules_remark
from xolemas_core.model.study_results import (
    Verdict,
    verdict_figures,
    verdict_games_words,
    verdict_remark,
)

_COLUMNS = "NOW", "BEFORE", "NO COACHING"
_MOST_FIGURES = 5


class _VerdictJob(WhileVisibleJob):
    """Works while the strip can be seen, and its tab has a use for a verdict."""

    def __init__(
        self,
        engine: JobRunner,
        strip: QWidget,
        question: Callable[[], Task | None],
        tab: "VerdictTab",
    ) -> None:
        super().__init__(engine, JobQueue.VERDICT, strip, question, all_cores())
        self._tab = tab

    @property
    def is_wanted(self) -> bool:
        return super().is_wanted and self._tab.wants_verdicts


class VerdictTab(QWidget):
    """Tabulates how well learning does with this coaching, the previous one, and none."""

    changed = Signal()

    def __init__(self, document: Document, run: TrainingRun, strip: QWidget) -> None:
        super().__init__()
        self.works_unseen = True
        """Whether verdicts are worked out while this tab is hidden, for the strip's sentence."""
        self.sentence = ""
        """What the last edit did. It is empty if there was none that a verdict can judge."""
        self._document, self._run, self._phase = document, run, run.phase
        self._history = VerdictHistory(document.scenario)
        self._asked = self._history.now
        self.headline, self._budget = label(wraps=True), label(style="caps")
        self._lines = [
            [label(style="muted"), *(label(style="strong" * (name == "NOW")) for name in _COLUMNS)]
            for _ in range(_MOST_FIGURES)
        ]
        self._titles = [label(name, "caps") for name in _COLUMNS]
        self.job = _VerdictJob(run.engine, strip, self._question, self)
        layout = column(self.headline, self._grid(), STRETCH, spacing=4)
        layout.setContentsMargins(0, 5, 2, 0)
        self.setLayout(column(scrolling(layout)))
        self.setAccessibleName("Verdict")
        self.job.answered.connect(self._receive)
        self.job.refused.connect(self._show_problem)
        document.opened.connect(self._reset)
        document.scenario_edited.connect(self._follow)
        run.engine.became_ready.connect(self._refresh)
        run.changed.connect(self._follow_phase)
        self._reset()

    @property
    def verdicts(self) -> list[Verdict | None]:
        """The verdicts now, before the last edit, and without coaching, where known."""
        return self._history.verdicts

    @property
    def wants_verdicts(self) -> bool:
        """Whether to work verdicts out now. One that nobody waits for makes way for learning."""
        is_learning = self._phase in (RunPhase.WAITING, RunPhase.RUNNING)
        return self.isVisible() or (self.works_unseen and (bool(self.sentence) or not is_learning))

    def showEvent(self, event: QShowEvent) -> None:
        self.job.catch_up()

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(12)
        grid.setColumnStretch(0, 1)
        for line, cells in enumerate([[self._budget, *self._titles], *self._lines]):
            for place, cell in enumerate(cells):
                cell.setAlignment(
                    Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                )
                grid.addWidget(cell, line, place)
        for heading in self._titles:
            heading.setMinimumWidth(56)
        return grid

    def _reset(self) -> None:
        self._history.reset(self._document.scenario)
        self.job.outdate()
        self._refresh()

    def _follow(self) -> None:
        if self._history.follow(self._document.scenario):
            self.job.outdate()
            self._refresh()

    def _follow_phase(self) -> None:
        if self._run.phase is self._phase:
            return
        self._phase = self._run.phase
        if self.wants_verdicts:
            self.job.catch_up()
        elif self.job.is_busy:
            self.job.outdate()

    def _question(self) -> Task | None:
        if scenario := self._history.next_to_judge():
            self._asked = scenario
            return partial(verdict_task, scenario)
        return None

    def _receive(self, verdict: Verdict) -> None:
        self._history.add(self._asked, verdict)
        self.job.outdate()
        self._refresh()

    def _refresh(self) -> None:
        verdicts = self.verdicts
        coaching, figures = self._history.now.coaching, verdict_figures(self._history.now)
        for (title, *cells), figure in zip(self._lines, figures, strict=False):
            title.setText(figure.title)
            title.setToolTip(tip(figure.meaning))
            for cell, verdict, scenario in zip(
                cells, verdicts, self._history.scenarios, strict=True
            ):
                is_coming = scenario and scenario.level.learning_hunters
                cell.setText(figure.text(verdict) if verdict else "…" if is_coming else "–")
        self._titles[-1].setText("RULES ONLY" if coaching.rules else _COLUMNS[-1])
        self._titles[-1].setToolTip(kept_rules_remark(self._history.now))
        # Rules are never left out, so with nothing else the last column would repeat the first.
        has_last = bool(coaching.saps or not coaching.rules)
        self._titles[-1].setVisible(has_last)
        for index, cells in enumerate(self._lines):
            for cell in cells:
                cell.setVisible(index < len(figures) and (has_last or cell is not cells[-1]))
        if known := next(filter(None, verdicts), None):
            self._budget.setText(f"{known.runs} SHORT TRIES AT LEARNING")
            self._budget.setToolTip(
                tip(f"Each try starts from nothing, and learns from {known.budget:,} games.")
            )
        self.headline.setText(self._headline(verdicts[0]))
        self.sentence = self._sentence()
        self.changed.emit()

    def _show_problem(self, problem: str) -> None:
        self.headline.setText(problem)
        self.sentence = self.sentence and f"Your change could not be tried out. {problem}"
        self.changed.emit()

    def _sentence(self) -> str:
        (scenario, earlier, _), (now, before, uncoached) = self._history.scenarios, self.verdicts
        if not (scenario and earlier) or not all(
            one.level.learning_hunters for one in (scenario, earlier)
        ):
            return ""
        if not (now and before):
            return "Trying out your change…"
        return edit_sentence(scenario, earlier, now, before, uncoached)

    def _headline(self, now: Verdict | None) -> str:
        scenario = self._history.now
        if not scenario.level.learning_hunters:
            return "No hunter here learns, so there is nothing to try."
        if not now:
            return (
                "Trying this coaching out…"
                if self._run.engine.is_ready
                else "Getting ready to try it…"
            )
        whom = verdict_games_words(scenario)
        return f"How well the hunters learn {whom}. {verdict_remark(scenario)}".strip()
