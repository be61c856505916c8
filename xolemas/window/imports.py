"""Importing levels, and taking whatever is dropped on the window."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from xolemas.document import Document
from xolemas.document.desk import Desk
from xolemas.panels.importing import ImportDialog
from xolemas.panels.widgets import Actions
from xolemas.theme import Theme
from xolemas.window.files import Files
from xolemas_core.levels.reader import SUFFIXES, is_level, read_levels
from xolemas_core.model import Scenario

_DRAGS = QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop


class Imports(QObject):
    _dropped = Signal(Path)

    def __init__(self, window: QWidget, theme: Theme, document: Document, files: Files, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._theme, self._document, self._files = window, theme, document, files
        self._reimport = actions["reimport"]
        actions["import_level"].triggered.connect(self._ask)
        self._reimport.triggered.connect(self._again)
        # A dialog must wait until the window shows, and must not hold up the program that a file is dragged from.
        files.level_given.connect(self._preview, Qt.ConnectionType.QueuedConnection)
        self._dropped.connect(self._take, Qt.ConnectionType.QueuedConnection)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        document.changed.connect(self._refresh)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(bool(paths))
        if paths and event.type() is QEvent.Type.Drop:
            # A map is often dragged along with its tilesets and pictures.
            self._dropped.emit(min(paths, key=lambda path: path.suffix.lower() not in SUFFIXES))
        return True

    def _refresh(self) -> None:
        self._reimport.setEnabled(self._document.scenario.source is not None)

    def _take(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self._files.open(path)
        elif path.suffix.lower() == ".json" and not is_level(path):
            self._files.open_team(path, path.stem)
        else:
            self._preview(path)

    def _ask(self) -> None:
        if path := self._files.ask_level("Import a level"):
            self._preview(path)

    def _again(self) -> None:
        if source := self._document.scenario.source:
            path = Path(source.file)
            is_there = os.path.isfile(path)  # noqa: PTH113 (unlike Path.is_file, this never raises)
            if found := path if is_there else self._files.ask_level(f"{path.name} is gone. Where is the level now?"):
                self._preview(found, self._document.scenario)

    def _preview(self, path: Path, old: Scenario | None = None) -> None:
        with self._files.noticing("The level was not imported."):
            dialog = ImportDialog(self._theme, read_levels(path), old, self._window)
            dialog.confirmed.connect(lambda scenario: (self._revise if old else self._begin)(dialog, scenario))
            dialog.open()

    def _begin(self, dialog: ImportDialog, scenario: Scenario) -> None:
        if self._files.may_discard():
            dialog.accept()
            self._document.open(scenario, None, is_unsaved=True)
            self._files.succeeded.emit("Imported. F5 starts learning.")

    def _revise(self, dialog: ImportDialog, scenario: Scenario) -> None:
        dialog.accept()
        if scenario == self._document.scenario:
            self._files.succeeded.emit("The level has not changed.")
        else:
            self._document.edit("import the level again", _with_level(self._document.desk, scenario))
            self._files.succeeded.emit("Imported again. Undo brings the old level back.")


def _with_level(desk: Desk, scenario: Scenario) -> Desk:
    """The scenario brings its own coaching, already shifted, which `revised` would replace with the desk's."""
    if (scenario.level, scenario.teaching) == (desk.scenario.level, desk.scenario.teaching):
        return replace(desk, scenario=scenario)
    fresh = Desk.of(scenario)
    return replace(fresh, agent=desk.agent) if any(own.name == desk.agent for own in scenario.coachable) else fresh
