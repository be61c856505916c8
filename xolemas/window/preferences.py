"""What the window remembers from one start to the next."""

import os
from pathlib import Path

import platformdirs
from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QMainWindow, QSplitter

from xolemas.widgets.basic_widgets import Actions

_MOST_RECENT = 8


def data_folder() -> Path:
    """Return the user's folder for preferences, drafts and last runs."""
    return platformdirs.user_data_path("xolemas", appauthor=False)


def _kept_switches(actions: Actions) -> list[str]:
    return [name for name, action in actions.items() if action.property("is_kept")]


class Preferences:
    """The window's stored settings. A damaged file costs only what it held."""

    def __init__(self) -> None:
        self._settings = QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)

    @property
    def has_seen_tour(self) -> bool:
        """Whether the tour was ever begun."""
        return self._settings.contains("seen_tour")

    @property
    def recent(self) -> list[Path]:
        """The files that were last opened or saved, the newest first."""
        paths = self._settings.value("recent", [], list)
        return (
            [Path(path) for path in paths if isinstance(path, str) and path]
            if isinstance(paths, list)
            else []
        )

    @property
    def last_open(self) -> Path | None:
        """The scenario that was last open, if its file is still there."""
        path = self._settings.value("last_open")
        return Path(path) if isinstance(path, str) and os.path.isfile(path) else None  # noqa: PTH113 (it never raises)

    def note_open(self, path: Path) -> None:
        """Remember the scenario to offer first at the next start."""
        self._store("last_open", str(path.absolute()))

    def note_tour(self) -> None:
        """Remember that the tour no longer needs to stand out."""
        self._store("seen_tour", True)

    def note_file(self, path: Path) -> None:
        """Put a file first among the recent ones, and offer it first at the next start."""
        self.note_open(path)
        paths = [path.absolute(), *(other for other in self.recent if other != path.absolute())]
        self._store("recent", [str(other) for other in paths[:_MOST_RECENT]])

    def save(self, window: QMainWindow, actions: Actions) -> None:
        """Store the window's size, its splitters and its view switches."""
        for splitter in window.findChildren(QSplitter):
            if splitter.objectName() and sum(splitter.sizes()):
                self._settings.setValue(f"splitters/{splitter.objectName()}", splitter.saveState())
        for name in _kept_switches(actions):
            self._settings.setValue(f"switches/{name}", actions[name].isChecked())
        self._store("geometry", window.saveGeometry())

    def restore(self, window: QMainWindow, actions: Actions) -> None:
        """Set the splitters and the view switches as they were stored."""
        for splitter in window.findChildren(QSplitter):
            state = self._settings.value(f"splitters/{splitter.objectName()}")
            if isinstance(state, QByteArray):
                splitter.restoreState(state)
        for name in _kept_switches(actions):
            if (
                self._settings.value(f"switches/{name}", actions[name].isChecked(), bool)
                != actions[name].isChecked()
            ):
                actions[name].trigger()

    def restore_geometry(self, window: QMainWindow) -> bool:
        """Give the window its stored size and position, and return whether it had any."""
        state = self._settings.value("geometry")
        return isinstance(state, QByteArray) and window.restoreGeometry(state)

    def _store(self, key: str, value: object) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()
