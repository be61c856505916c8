"""Opens the export dialog where the last export left off."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from xolemas.session.document import Document
from xolemas.session.jobs.job_runner import JobRunner
from xolemas.session.team_selection import TeamSelection
from xolemas.window.exporting.choices import ExportChoices, LastExport
from xolemas.window.exporting.dialog import ExportDialog
from xolemas.window.files.dialogs import FileDialogs
from xolemas_core.export.targets import ExportTarget


class TeamExporter(QObject):
    """Proposes the last export's engine, and the folder and team that this scenario had."""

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
        self._earlier: dict[ExportTarget, LastExport] = {}
        document.opened.connect(self._earlier.clear)

    def ask(self) -> ExportDialog:
        """Open and return the dialog, ready to export to a game."""
        return self._open(self._target)

    def ask_to_share(self) -> ExportDialog:
        """Open and return the dialog, ready to make a web page."""
        return self._open(ExportTarget.WEB)

    def _open(self, target: ExportTarget) -> ExportDialog:
        scenario, path = self._document.scenario, self._document.path
        stem = (self._home or (path.parent if path else Path.cwd())) / self._dialogs.stem
        choices = ExportChoices(scenario, self._team_selection, target, stem, self._earlier)
        dialog = ExportDialog(scenario, choices, self._engine, self._dialogs.window)
        dialog.exported.connect(lambda: self._remember(choices))
        dialog.exported.connect(self._dialogs.succeeded)
        dialog.learning_wanted.connect(self.learning_wanted)
        dialog.training_wanted.connect(self.training_wanted)
        dialog.open()
        return dialog

    def _remember(self, choices: ExportChoices) -> None:
        self._home = choices.folder.parent
        self._earlier[choices.target] = LastExport(choices.folder, choices.title)
        if choices.target is not ExportTarget.WEB:
            self._target = choices.target
