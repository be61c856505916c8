"""What the learned team is worth, beside what is possible at all."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.jobs.tasks import solve_task
from xolemas.session.training.training_run import RunPhase, TrainingRun
from xolemas.widgets.basic_widgets import STRETCH, Actions, button, column, row

_EMPTY = "When learning pauses or ends, its team is tried out and held against your coaching here."


class ReportTab(QWidget):
    """Shows the report on the learned team, and the solver's answer when asked."""

    wanted = Signal()
    """It has something that was asked for."""

    def __init__(self, document: Document, run: TrainingRun, actions: Actions) -> None:
        super().__init__()
        self._document, self._run = document, run
        self._solution = ""
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("Report")
        self.setLayout(
            column(self.text, row(button(actions["solve"], "framed"), STRETCH), spacing=2)
        )
        actions["solve"].triggered.connect(self._solve)
        self._job = LatestJob(run.engine, JobQueue.BATCH, self)
        self._job.answered.connect(self._show_solution)
        self._job.refused.connect(self._show_solution)
        document.level_changed.connect(self._forget_solution)
        run.changed.connect(self._refresh)
        self._refresh()

    def _forget_solution(self) -> None:
        self._job.cancel()
        self._show_solution("")

    def _solve(self) -> None:
        self._job.ask(partial(solve_task, self._document.scenario))
        self._show_solution("Trying every possible game…")
        self.wanted.emit()

    def _show_solution(self, solution: object) -> None:
        self._solution = str(solution)
        self._refresh()

    def _refresh(self) -> None:
        snapshot = self._run.snapshot
        if snapshot and snapshot.team_report:
            lines = snapshot.team_report.lines()
        else:
            lines = [
                "Trying the team out…"
                if snapshot and self._run.phase is not RunPhase.RUNNING
                else _EMPTY
            ]
        text = "\n".join([self._solution, *lines]).strip()
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
