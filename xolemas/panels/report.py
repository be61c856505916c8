"""What the learned team is worth, beside what is possible at all."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from xolemas.document import Document
from xolemas.jobs.run import Phase, Run
from xolemas.jobs.tasks import solve_task
from xolemas.panels.widgets import STRETCH, Actions, button, column, row
from xolemas_core.model import Scenario

_EMPTY = "When learning pauses or ends, its team is tried out and held against your coaching here."


class Report(QWidget):
    wanted = Signal()
    """It has something that was asked for."""

    def __init__(self, document: Document, run: Run, actions: Actions) -> None:
        super().__init__()
        self._document, self._run = document, run
        self._solution = ""
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName("Report")
        self.setLayout(column(self.text, row(button(actions["solve"], "framed"), STRETCH), spacing=2))
        actions["solve"].triggered.connect(self._solve)
        document.opened.connect(self._reset)
        run.changed.connect(self._refresh)
        self._refresh()

    def _reset(self) -> None:
        self._solution = ""
        self._refresh()

    def _solve(self) -> None:
        engine = self._run.engine
        engine.submit(partial(solve_task, self._document.scenario, engine.slicer()), self._solved, is_long=True)
        self._solution = "Trying every possible game…"
        self._refresh()
        self.wanted.emit()

    def _solved(self, answer: tuple[Scenario, str]) -> None:
        scenario, text = answer
        if (scenario.world, scenario.agents) == (self._document.scenario.world, self._document.scenario.agents):
            self._solution = text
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
