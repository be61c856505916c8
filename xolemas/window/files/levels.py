"""Importing levels, and taking their changes over."""

import os
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction

from xolemas.session.document import Document
from xolemas.session.level_watcher import LevelWatcher
from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import Actions, tip
from xolemas.window.files.dialogs import FileDialogs
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.importing import ImportDialog
from xolemas_core.levels.level_changes import LevelUpdate
from xolemas_core.levels.reader import read_levels
from xolemas_core.model import Scenario

_MOST_CHANGES_NAMED = 3
_KEPT = "Your coaching and your own changes stay."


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
        self._take_over = QAction(self)
        self._take_over.triggered.connect(self._take_change_over)
        self.watcher = LevelWatcher(document, self)
        self.watcher.changed.connect(self._offer)
        self.watcher.failed.connect(
            lambda problem: dialogs.failed.emit(f"The saved level cannot be taken over.\n{problem}")
        )
        document.changed.connect(self._refresh)
        self._refresh()

    def _offer(self) -> None:
        update, source = self.watcher.update, self._document.scenario.attachments.source
        text = ""
        if update and source:
            state = "has changed" if self.watcher.was_saved else "differs from this scenario"
            text = f"{Path(source.file).name} {state}. {_summary(update)}"
            self._take_over.setIconText("Review…" if update.needs_preview else "Update the level")
            self._take_over.setToolTip(tip(" ".join((*update.changes, _KEPT))))
        self._dialogs.offered.emit(text, self._take_over)

    def _take_change_over(self) -> None:
        with self._dialogs.noticing("The level was not updated."):
            update = self.watcher.current_update()
            if update and update.needs_preview:
                self._again()
            elif update:
                self._apply("update the level", update.scenario)
                self._dialogs.succeeded.emit(f"The level is up to date. {_summary(update)}")

    def _apply(self, step: str, scenario: Scenario) -> None:
        self.watcher.withdraw()
        self._document.edit(step, self._document.state.with_other_scenario(scenario))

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
            self._apply("import the level again", scenario)
            self._dialogs.succeeded.emit("Imported again. Undo brings the old level back.")


def _summary(update: LevelUpdate) -> str:
    more = len(update.changes) - _MOST_CHANGES_NAMED
    return " ".join(update.changes[:_MOST_CHANGES_NAMED]) + f" And {more:,} more." * (more > 0)
