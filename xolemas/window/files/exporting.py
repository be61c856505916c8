"""Exporting a team to a game engine."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QToolButton,
    QWidget,
)

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobQueue, JobRunner
from xolemas.session.jobs.latest_job import LatestJob
from xolemas.session.team_selection import BEST, COACHING, TeamSelection, title_of
from xolemas.session.training.player_training import TRAINING_HINT, ReadinessNotice
from xolemas.widgets.basic_widgets import STRETCH, ShortLabel, column, label, row
from xolemas.widgets.fields import CheckBox, DropDown
from xolemas.widgets.form import form
from xolemas.window.files.dialogs import FileDialogs, slug
from xolemas_core.export.folder_writing import ForeignFilesError, write_folder
from xolemas_core.export.targets import ExportTarget, remarks
from xolemas_core.game.batch_runner import BatchRunner
from xolemas_core.game.interruption import check_stop
from xolemas_core.model import InputError, Scenario, Team
from xolemas_core.model.readiness import TRAIN_FOR_A_PLAYER, needs_training
from xolemas_core.model.team_fit import team_notes, unplayed_notes
from xolemas_core.model.wording import counted

_TARGETS = {
    ExportTarget.GDSCRIPT: ("Godot", "One GDScript file and its data, for Godot 4."),
    ExportTarget.CSHARP: ("Unity", "One C# file and its data, for Unity or any other C# game."),
    ExportTarget.LUA: (
        "Lua",
        "One Lua file and its data, for LÖVE or Defold, with a small game to try the team in.",
    ),
    ExportTarget.PYTHON: ("Python", "One Python file and its data, which need no packages."),
}
_WIDTH = 560


def _export(
    scenario: Scenario,
    team: Team,
    title: str,
    target: ExportTarget,
    folder: Path,
    overwrites: bool,
    _: BatchRunner,
) -> None:
    """The engine is imported here, so that the window can open before it has loaded."""
    from xolemas_core.export.exported_files import bundle

    files = bundle(scenario, team, target, title=title)
    check_stop()
    try:
        write_folder(folder, files, overwrites)
    except ForeignFilesError as error:
        raise InputError(
            f"{error}; choose another folder, or export again with “Replace” ticked"
        ) from error


class ExportDialog(QDialog):
    """Asks which team to export, for which engine, and to which folder."""

    learning_wanted = Signal(object)
    """A team that lags behind the scenario."""
    training_wanted = Signal(object)
    """A team that has learned only one game."""

    def __init__(
        self,
        scenario: Scenario,
        team_selection: TeamSelection,
        target: ExportTarget,
        stem: Path,
        engine: JobRunner,
        parent: QWidget,
    ) -> None:
        """The folder that it proposes is named after `stem`, the team and the target."""
        super().__init__(parent)
        self.setWindowTitle("Export to a game")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        options = team_selection.options
        self._scenario = scenario
        self._teams = [(title_of(one), team) for one, team in options.items()]
        self._stem = stem
        self.targets = QButtonGroup(self)
        self.teams = DropDown("Team", "The team that is exported.", 12)
        titles = [
            f"{title_of(option)}  ·  {counted(len(team.saps), 'card')}"
            for option, team in options.items()
        ]
        self.teams.offer(titles, list(options).index(team_selection.chosen))
        self._drivers = [
            (a.name, d)
            for d in scenario.attachments.doubles
            for a in scenario.agents
            if a.role is d.role and a.double != d.name
        ]
        self.doubles = DropDown(
            "Double",
            "A double from Play mode can go along, in place of a character's own brain.",
            12,
        )
        usual = ", ".join(f"“{double.name}” as {name}" for name, double in scenario.drivers.items())
        self.doubles.offer(
            [usual or "None", *(f"“{double.name}” as {name}" for name, double in self._drivers)], 0
        )
        self.doubles.setEnabled(bool(self._drivers))
        self.path, self._proposed = QLineEdit(), ""
        self.path.setAccessibleName("Folder")
        self.browse = QPushButton("Choose…", autoDefault=False)
        self.overwrites = CheckBox(
            "Replace files that were edited", "Also those of the same name that no export wrote."
        )
        self.confirm = QPushButton("Export", default=True)
        self.cancel = QPushButton("Cancel", autoDefault=False)
        self.learn = QPushButton("Learn on from it", autoDefault=False)
        self.train = QPushButton(TRAIN_FOR_A_PLAYER, autoDefault=False)
        self.train.setToolTip(TRAINING_HINT)
        self._readiness = ReadinessNotice(engine, self, tries_tricks=True)
        self._about, self.warnings = ShortLabel(style="small"), label(style="warnings", wraps=True)
        self._lay_out(target)
        self._connect()
        self._refresh()
        self.confirm.setFocus()

    @property
    def scenario(self) -> Scenario:
        """The scenario to export, with the chosen double driving its agent."""
        index = self.doubles.currentIndex()
        return self._scenario.driven(*self._drivers[index - 1]) if index else self._scenario

    @property
    def title(self) -> str:
        """The name of the chosen team."""
        return self._teams[self.teams.currentIndex()][0]

    @property
    def target(self) -> ExportTarget:
        """The language of the chosen engine."""
        return list(_TARGETS)[self.targets.checkedId()]

    @property
    def team(self) -> Team:
        """The team that is chosen for export."""
        return self._teams[self.teams.currentIndex()][1]

    @property
    def folder(self) -> Path:
        """The folder to export to. A bare name lies beside the one that was proposed."""
        return self._stem.parent / os.path.expanduser(self.path.text().strip())  # noqa: PTH111 (unlike Path's, it never raises)

    def _lay_out(self, chosen: ExportTarget) -> None:
        for number, (target, (title, _)) in enumerate(_TARGETS.items()):
            choice = QToolButton()
            choice.setText(title)
            choice.setCheckable(True)
            choice.setChecked(target is chosen)
            choice.setObjectName("framed")
            choice.setMinimumSize(108, 40)
            self.targets.addButton(choice, number)
        folder = column(row(self.path, self.browse, grow=self.path), self.overwrites)
        targets = column(row(*self.targets.buttons()), self._about)
        fields = form(
            {"For": targets, "Team": self.teams, "Double": self.doubles, "Folder": folder}
        )
        fields.setVerticalSpacing(14)
        foot = row(
            label("A how-to and a self-test come along.", "small"),
            STRETCH,
            self.learn,
            self.cancel,
            self.confirm,
            spacing=8,
        )
        notes = row(self.warnings, self.train, spacing=8, grow=self.warnings)
        heading = ShortLabel(f"Export “{self.scenario.name}”", "title")
        layout = column(heading, fields, notes, STRETCH, foot, spacing=14)
        layout.setContentsMargins(18, 16, 18, 14)
        self.setLayout(layout)
        self.setMinimumWidth(_WIDTH)
        self.confirm.setMinimumWidth(110)

    def _connect(self) -> None:
        for signal in (
            self.targets.idToggled,
            self.teams.currentIndexChanged,
            self.doubles.currentIndexChanged,
            self._readiness.measured,
        ):
            signal.connect(self._refresh)
        self.path.textChanged.connect(lambda text: self.confirm.setEnabled(bool(text.strip())))
        self.browse.clicked.connect(self._browse)
        self.confirm.clicked.connect(self.accept)
        self.cancel.clicked.connect(self.reject)
        self.learn.clicked.connect(lambda: self._learn_instead(self.learning_wanted))
        self.train.clicked.connect(lambda: self._learn_instead(self.training_wanted))
        self.finished.connect(lambda: self._readiness.follow(self._scenario, None))

    def _learn_instead(self, wanted: SignalInstance) -> None:
        self.reject()
        wanted.emit(self.team)

    def _refresh(self) -> None:
        self._about.setText(_TARGETS[self.target][1])
        scenario, team = self.scenario, self.team
        is_current = self.title in (BEST, COACHING)
        notes = unplayed_notes(scenario, team) if is_current else team_notes(scenario, team)
        self._readiness.follow(self._scenario, team)
        can_train = needs_training(self._scenario, team)
        self.train.setVisible(can_train)
        self.learn.setVisible(
            bool(notes) and not (is_current or can_train or self.doubles.currentIndex())
        )
        lines = self._readiness.text, *notes, *remarks(scenario, team)
        self.warnings.setText("\n".join(filter(None, lines)))
        self.warnings.setVisible(bool(self.warnings.text()))
        QTimer.singleShot(0, self, self._make_room)
        if self.path.text() == self._proposed:
            self._proposed = f"{self._stem}-{slug(self.title)}-{slug(_TARGETS[self.target][0])}"
            self.path.setText(self._proposed)

    def _make_room(self) -> None:
        """Qt does not grow an open dialog for wrapped text that has become longer."""
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _browse(self) -> None:
        known = (path for path in (self.folder, *self.folder.parents) if os.path.isdir(path))  # noqa: PTH112
        if chosen := QFileDialog.getExistingDirectory(
            self, "Export to a folder", str(next(known, ""))
        ):
            self.path.setText(str(Path(chosen)))


class TeamExporter(QObject):
    """Runs exports, and proposes the last one's target and a folder beside its own."""

    learning_wanted = Signal(object)
    training_wanted = Signal(object)

    def __init__(
        self,
        dialogs: FileDialogs,
        document: Document,
        team_selection: TeamSelection,
        engine: JobRunner,
    ) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._document = document
        self._team_selection = team_selection
        self._engine = engine
        self._target = ExportTarget.GDSCRIPT
        self._home: Path | None = None

    def ask(self) -> ExportDialog:
        """Open and return the export dialog. Accepting it begins the export."""
        scenario, path = self._document.scenario, self._document.path
        stem = (self._home or (path.parent if path else Path.cwd())) / self._dialogs.stem
        dialog = ExportDialog(
            scenario, self._team_selection, self._target, stem, self._engine, self._dialogs.window
        )
        dialog.accepted.connect(lambda: self._begin(dialog))
        dialog.learning_wanted.connect(self.learning_wanted)
        dialog.training_wanted.connect(self.training_wanted)
        dialog.open()
        return dialog

    def _begin(self, dialog: ExportDialog) -> None:
        self._target = dialog.target
        folder = dialog.folder
        dialogs = self._dialogs
        self._home, job = folder.parent, LatestJob(self._engine, JobQueue.STUDY, self)
        done = f"Exported “{dialog.title}” to {folder.name}. Begin with its HOW-TO.md."
        job.answered.connect(lambda: dialogs.succeeded.emit(done))
        job.refused.connect(lambda why: dialogs.failed.emit(f"The team was not exported.\n{why}"))
        job.refused.connect(lambda: dialogs.remarked.emit(""))
        what = dialog.scenario, dialog.team, dialog.title
        job.ask(partial(_export, *what, self._target, folder, dialog.overwrites.isChecked()))
        dialogs.remarked.emit(f"Exporting to {folder.name}…")
