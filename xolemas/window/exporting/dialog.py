"""The export dialog: it asks, exports, and then says what to do next."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl, Signal, SignalInstance
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.team_selection import BEST, COACHING
from xolemas.session.training.player_training import TRAINING_HINT, ReadinessNotice
from xolemas.widgets.basic_widgets import STRETCH, ShortLabel, column, label, row
from xolemas.widgets.fields import CheckBox
from xolemas.window.exporting.choices import ExportChoices
from xolemas.window.exporting.target_words import TARGET_WORDS
from xolemas_core.export.folder_writing import ForeignFilesError, write_folder
from xolemas_core.export.targets import PAGE, ExportTarget, remarks
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import check_stop
from xolemas_core.model import Scenario, Team
from xolemas_core.model.readiness import TRAIN_FOR_A_PLAYER, needs_training
from xolemas_core.model.team_fit import team_notes, unplayed_notes


def _export(
    scenario: Scenario,
    team: Team,
    title: str,
    target: ExportTarget,
    folder: Path,
    overwrites: bool,
    _: BatchRunner,
) -> list[str] | ForeignFilesError:
    """Return the export's notes, or the refusal that the user may overrule."""
    # The engine is imported here, so that the window can open before it has loaded.
    from xolemas_core.export.exported_files import export_for

    export = export_for(folder, scenario, team, target, title=title)
    check_stop()
    try:
        write_folder(folder, export.files, overwrites)
    except ForeignFilesError as refusal:
        return refusal
    return export.notes


class ExportDialog(QDialog):
    """Exports a team, and stays open with the result or with why there is none."""

    exported = Signal(str)
    """Words for the log."""
    learning_wanted = Signal(object)
    """A team that lags behind the scenario."""
    training_wanted = Signal(object)
    """A team that has learned only one game."""

    def __init__(
        self, scenario: Scenario, choices: ExportChoices, engine: JobRunner, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share or export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._scenario, self.choices = scenario, choices
        self._readiness = ReadinessNotice(engine, self, tries_tricks=True)
        self._job = LatestJob(engine, JobQueue.STUDY, self)
        self._is_done = False
        self.heading = ShortLabel(style="title")
        self.warnings = label(style="warnings", wraps=True)
        self.problem = label(style="warnings", wraps=True)
        self.outcome = label(wraps=True)
        self.outcome.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.overwrites = CheckBox("Replace those files", "What is in them now is lost.")
        self.confirm = QPushButton("Export", default=True)
        self.cancel = QPushButton("Cancel", autoDefault=False)
        self.learn = QPushButton("Learn on from it", autoDefault=False)
        self.train = QPushButton(TRAIN_FOR_A_PLAYER, autoDefault=False)
        self.train.setToolTip(TRAINING_HINT)
        self.show_folder = QPushButton("Show the folder", autoDefault=False)
        self.open_page = QPushButton("Play it in the browser", autoDefault=False)
        self._lay_out()
        self._connect()
        self._refresh()
        self.confirm.setFocus()

    def _lay_out(self) -> None:
        notes = row(self.warnings, self.train, spacing=8, grow=self.warnings)
        buttons = self.learn, self.cancel, self.show_folder, self.confirm, self.open_page
        foot = row(self.overwrites, STRETCH, *buttons, spacing=8)
        parts = self.heading, self.choices, self.outcome, notes, self.problem, STRETCH, foot
        layout = column(*parts, spacing=14)
        layout.setContentsMargins(18, 16, 18, 14)
        self.setLayout(layout)
        self.confirm.setMinimumWidth(110)
        self.open_page.setMinimumWidth(190)
        for widget in (self.outcome, self.show_folder, self.open_page):
            widget.hide()
        self._forget_problem()

    def _connect(self) -> None:
        choices = self.choices
        for signal in (choices.changed, choices.path.textChanged):
            signal.connect(self._forget_problem)
            signal.connect(self._refresh)
        self._readiness.measured.connect(self._refresh)
        self.confirm.clicked.connect(self._begin)
        self.cancel.clicked.connect(self.reject)
        self.learn.clicked.connect(lambda: self._learn_instead(self.learning_wanted))
        self.train.clicked.connect(lambda: self._learn_instead(self.training_wanted))
        self.show_folder.clicked.connect(lambda: self._open(choices.folder))
        self.open_page.clicked.connect(lambda: self._open(choices.folder / PAGE))
        self._job.answered.connect(self._finish)
        self._job.refused.connect(self._refuse)
        self.finished.connect(self._job.cancel)
        self.finished.connect(lambda: self._readiness.follow(self._scenario, None))

    def _learn_instead(self, wanted: SignalInstance) -> None:
        self.reject()
        wanted.emit(self.choices.team)

    def _refresh(self) -> None:
        if self._is_done:
            return
        choices, is_busy = self.choices, self._job.is_busy
        scenario, team = choices.scenario, choices.team
        verb = "Share" if choices.target is ExportTarget.WEB else "Export"
        self.heading.setText(f"{verb} “{scenario.name}”")
        choices.setEnabled(not is_busy)
        self.confirm.setText("Exporting…" if is_busy else "Export")
        self.confirm.setEnabled(bool(choices.path.text().strip()) and not is_busy)
        is_current = choices.title in (BEST, COACHING)
        notes = unplayed_notes(scenario, team) if is_current else team_notes(scenario, team)
        self._readiness.follow(self._scenario, team)
        can_train = needs_training(self._scenario, team)
        self.train.setVisible(can_train)
        self.learn.setVisible(
            bool(notes) and not (is_current or can_train or choices.doubles.currentIndex())
        )
        lines = self._readiness.text, *notes, *remarks(scenario, team, choices.target)
        self.warnings.setText("\n".join(filter(None, lines)))
        self.warnings.setVisible(bool(self.warnings.text()))
        self._fit_later()

    def _fit_later(self) -> None:
        """Qt does not fit an open dialog to wrapped text that has changed."""
        QTimer.singleShot(
            0, self, lambda: self.resize(self.width(), self.heightForWidth(self.width()))
        )

    def _begin(self) -> None:
        choices = self.choices
        what = choices.scenario, choices.team, choices.title, choices.target, choices.folder
        self._job.ask(partial(_export, *what, self.overwrites.isChecked()))
        self._forget_problem()
        self._refresh()

    def _forget_problem(self) -> None:
        """Leave to replace files holds only for those that were named."""
        self.problem.hide()
        self.overwrites.hide()
        self.overwrites.setChecked(False)

    def _refuse(self, why: str) -> None:
        self._refresh()
        self.confirm.setFocus()
        self._show_problem(f"Nothing was exported. {why}")

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.show()
        self._fit_later()

    def _finish(self, answer: list[str] | ForeignFilesError) -> None:
        if isinstance(answer, ForeignFilesError):
            self._refuse(f"{answer}. Choose another folder, or replace them.")
            self.overwrites.show()
            return
        self._is_done, choices = True, self.choices
        is_page = choices.target is ExportTarget.WEB
        self.heading.setText("Your page is ready" if is_page else "Your team is exported")
        next_step = TARGET_WORDS[choices.target].next_step
        self.outcome.setText("\n\n".join([f"It is in {choices.folder}", next_step, *answer]))
        for widget in (choices, self.warnings, self.train, self.learn, self.confirm):
            widget.hide()
        self.cancel.setText("Close")
        self.outcome.show()
        self.show_folder.show()
        self.open_page.setVisible(is_page)
        next_button = self.open_page if is_page else self.cancel
        next_button.setDefault(True)
        next_button.setFocus()
        self._fit_later()
        self.exported.emit(f"Exported “{choices.title}” to {choices.folder.name}.")

    def _open(self, path: Path) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path.absolute())):
            self._show_problem(f"This computer has no program that opens {path.name}.")
