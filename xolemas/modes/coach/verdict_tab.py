"""The verdict on the coaching, beside those on the coaching before the last edit and on none."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from xolemas.session.document import Document
from xolemas.session.jobs.auto_job import Task
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.tasks import verdict_task
from xolemas.session.training.verdict_history import VerdictHistory
from xolemas.widgets.basic_widgets import STRETCH, column, label, scrolling, tip
from xolemas.widgets.while_visible_job import WhileVisibleJob
from xolemas_core.game.batch_runner import all_cores
from xolemas_core.model.objective_wording import winner_words
from xolemas_core.model.rule_remarks import kept_rules_remark
from xolemas_core.model.study_results import (
    Verdict,
    verdict_figures,
    verdict_games_words,
    verdict_remark,
)
from xolemas_core.model.wording import percent

_COLUMNS = "NOW", "BEFORE", "UNCOACHED"
_MOST_FIGURES = 5


class VerdictTab(QWidget):
    """Tabulates how well learning does with this coaching, the previous one, and none."""

    def __init__(self, document: Document, engine: JobRunner) -> None:
        super().__init__()
        self._document, self._engine = document, engine
        self._history = VerdictHistory(document.scenario)
        self._asked = self._history.now
        self.headline, self._budget = label(style="strong", wraps=True), label(style="caps")
        self._lines = [
            [label(style="muted"), *(label(style="strong" * (name == "NOW")) for name in _COLUMNS)]
            for _ in range(_MOST_FIGURES)
        ]
        self._titles = [label(name, "caps") for name in _COLUMNS]
        self.job = WhileVisibleJob(engine, JobQueue.VERDICT, self, self._question, all_cores())
        layout = column(self.headline, self._grid(), STRETCH, spacing=4)
        layout.setContentsMargins(0, 5, 2, 0)
        self.setLayout(column(scrolling(layout)))
        self.setAccessibleName("Verdict")
        self.job.answered.connect(self._receive)
        self.job.refused.connect(self.headline.setText)
        document.opened.connect(self._reset)
        document.scenario_edited.connect(self._follow)
        engine.became_ready.connect(self._refresh)
        self._reset()

    @property
    def verdicts(self) -> list[Verdict | None]:
        """The verdicts now, before the last edit, and without coaching, where known."""
        return self._history.verdicts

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
            self._budget.setText(f"AFTER LEARNING FOR {known.budget:,} GAMES")
        self.headline.setText(self._headline(*verdicts[:2]))

    def _headline(self, now: Verdict | None, before: Verdict | None) -> str:
        if not self._history.now.level.learning_hunters:
            return "No hunter here learns, so there is nothing to try."
        if not now:
            return (
                "Trying this coaching out…\n"
                if self._engine.is_ready
                else "The verdict follows once the engine is ready.\n"
            )
        turns = "" if now.turns is None else f", in {now.turns:.0f} turns"
        earlier = f"; before: {before.successes} of {before.runs}" if before else ""
        coaching = self._history.now.coaching
        opening = "With this coaching" if coaching.saps or coaching.rules else "Without coaching"
        whom = verdict_games_words(self._history.now)
        result = f"{now.successes} of {now.runs} runs succeed {whom}{turns}{earlier}"
        if (level := self._history.now.level).prey_wins:
            opening = f"After a short trial of learning {opening.lower()},"
            earlier = f"; before: {percent(before.prey_win_rate)}" if before else ""
            result = f"{winner_words(level)} wins {percent(now.prey_win_rate)} of games{earlier}"
        return f"{opening} {result}. {verdict_remark(self._history.now)}".strip()
