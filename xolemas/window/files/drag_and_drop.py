"""Takes whatever is dropped on the window."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget

from xolemas.window.files.games import GameFiles
from xolemas.window.files.levels import LevelFiles
from xolemas.window.files.scenarios import ScenarioFiles
from xolemas.window.files.teams import TeamFiles
from xolemas_core.files.checkpoint import is_checkpoint
from xolemas_core.files.recording import holds_recordings
from xolemas_core.levels.reader import SUFFIXES, is_level

_DRAGS = QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop


class DropHandler(QObject):
    """Opens a scenario, checkpoint, team, level or games that are dropped on the window."""

    _dropped = Signal(list)

    def __init__(
        self,
        window: QWidget,
        files: ScenarioFiles,
        teams: TeamFiles,
        games: GameFiles,
        levels: LevelFiles,
    ) -> None:
        super().__init__(window)
        self._files = files
        self._teams = teams
        self._games = games
        self._levels = levels
        # A dialog must not hold up the program that a file is dragged from.
        self._dropped.connect(self._open, Qt.ConnectionType.QueuedConnection)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def open(self, paths: list[Path]) -> None:
        """Open some files as if they were dropped, once the present event has been handled."""
        self._dropped.emit(paths)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _DRAGS or not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.setAccepted(bool(paths))
        if paths and event.type() is QEvent.Type.Drop:
            self.open(paths)
        return True

    def _open(self, paths: list[Path]) -> None:
        if all(map(holds_recordings, paths)):
            self._games.open_games(paths)
            return
        # A map is often dragged along with its tilesets and pictures.
        path = min(paths, key=lambda path: path.suffix.lower() not in SUFFIXES)
        if path.suffix.lower() == ".toml" or is_checkpoint(path):
            self._files.open(path)
        elif path.suffix.lower() == ".json" and not is_level(path):
            self._teams.open(path, path.stem)
        else:
            self._levels.preview(path)
