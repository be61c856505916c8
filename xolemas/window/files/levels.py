"""Importing levels."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, Qt

from xolemas.session.document import Document
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.importing import ImportDialog
from xolemas_core.levels.reader import read_levels
from xolemas_core.model import Scenario


class LevelFiles(QObject):
    """Imports a level as a new scenario, or again into the open one."""

    def __init__(
        self,
        dialogs: FileDialogs,
        files: ScenarioFiles,
        theme: Theme,
        document: Document,
        actions: Actions,
    ) -> None:
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._files = files
        self._theme = theme
        self._document = document
        self._reimport = actions["reimport"]
        actions["import_level"].triggered.connect(self._ask)
        self._reimport.triggered.connect(self._again)
        # A dialog must wait until the window shows.
        files.level_given.connect(self.preview, Qt.ConnectionType.QueuedConnection)
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._reimport.setEnabled(self._document.scenario.attachments.source is not None)

    def _ask(self) -> None:
        if path := self._dialogs.ask_old("Import a level", "level"):
            self.preview(path)

    def _again(self) -> None:
        if source := self._document.scenario.attachments.source:
            path = Path(source.file)
            is_there = os.path.isfile(path)  # noqa: PTH113 (unlike Path.is_file, this never raises)
            question = f"{path.name} is gone. Where is the level now?"
            if found := path if is_there else self._dialogs.ask_old(question, "level"):
                self.preview(found, self._document.scenario)

    def preview(self, path: Path, old: Scenario | None = None) -> None:
        """Open the import dialog on a file. With `old`, the level goes into that scenario."""
        with self._dialogs.noticing("The level was not imported."):
            dialog = ImportDialog(self._theme, read_levels(path), old, self._dialogs.window)
            dialog.confirmed.connect(
                lambda scenario: (self._revise if old else self._begin)(dialog, scenario)
            )
            dialog.open()

    def _begin(self, dialog: ImportDialog, scenario: Scenario) -> None:
        if self._files.may_discard():
            dialog.accept()
            self._document.open(scenario, None, unsaved="the imported level")
            self._dialogs.succeeded.emit(
                "Imported. Press Learn, or draw what the hunters should do."
            )

    def _revise(self, dialog: ImportDialog, scenario: Scenario) -> None:
        dialog.accept()
        if scenario == self._document.scenario:
            self._dialogs.succeeded.emit("The level has not changed.")
        else:
            self._document.edit(
                "import the level again", self._document.state.with_other_scenario(scenario)
            )
            self._dialogs.succeeded.emit("Imported again. Undo brings the old level back.")
