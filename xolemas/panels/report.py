"""What the learned team is worth, beside what is possible at all."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from xolemas.document import Document
from xolemas.jobs.engine import Lane
from xolemas.jobs.inquiry import Inquiry
from xolemas.jobs.run import Phase, Run
from xolemas.jobs.tasks import solve_task
from xolemas.panels.widgets import STRETCH, Actions, button, column, row

_EMPTY = "When learning pauses or ends, its team is tried out and held against your coaching here."


class Report(QWidget):
    wanted = Signal()
    """It has something that was asked for."""

    def __init__(self, document: Document, run: Run, actions: Actions) -> None:
        super().__init__()
        self._document, self._run = document, run
        self._solution = ""
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("Report")
        self.setLayout(column(self.text, row(button(actions["solve"], "framed"), STRETCH), spacing=2))
        actions["solve"].triggered.connect(self._solve)
        self._inquiry = Inquiry(run.engine, Lane.BATCH, self)
        self._inquiry.answered.connect(self._show_solution)
        self._inquiry.refused.connect(self._show_solution)
        document.level_changed.connect(self._forget_solution)
        run.changed.connect(self._refresh)
        self._refresh()

    def _forget_solution(self) -> None:
        self._inquiry.cancel()
        self._show_solution("")

    def _solve(self) -> None:
        self._inquiry.ask(partial(solve_task, self._document.scenario))
        self._show_solution("Trying every possible game…")
        self.wanted.emit()

    def _show_solution(self, solution: object) -> None:
        self._solution = str(solution)
        self._refresh()

    def _refresh(self) -> None:
        snapshot = self._run.snapshot
        if snapshot and snapshot.appraisal:
            lines = snapshot.appraisal.lines()
        else:
            lines = ["Trying the team out…" if snapshot and self._run.phase is not Phase.RUNNING else _EMPTY]
        text = "\n".join([self._solution, *lines]).strip()
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
