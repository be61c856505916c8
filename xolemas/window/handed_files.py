"""Opens the files that the system hands to the app, as when they are dropped on its icon."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from xolemas_core.files.file_kinds import FileKind, kind_of_file
from xolemas_core.files.recording import holds_recordings

if TYPE_CHECKING:
    from xolemas.window.main_window import MainWindow

_GATHERING_MILLISECONDS = 50


def _is_for_opening(name: str) -> bool:
    """A scenario, or a name that is no file: that of a shipped one, or a mistake to point out."""
    path = Path(name)
    return (
        path.suffix.lower() == ".toml"
        or not (os.path.isfile(path) or holds_recordings(path))  # noqa: PTH113 (unlike Path.is_file, this never raises)
        or kind_of_file(path) is FileKind.SCENARIO
    )


def open_handed_files(window: "MainWindow", names: Sequence[str]) -> None:
    """Open the first scenario among some files, and take the others as if they were dropped."""
    scenarios = [name for name in names if _is_for_opening(name)]
    others = [Path(name).absolute() for name in names if name not in scenarios]
    if not scenarios:
        window.drops.open(others)
    elif window.files.open(scenarios[0]):
        # A level or a picture that comes with a scenario is its own, and is not to replace it.
        for team in (path for path in others if kind_of_file(path) is FileKind.TEAM):
            window.drops.open([team])
        if recordings := [path for path in others if holds_recordings(path)]:
            window.drops.open(recordings)
        if len(scenarios) > 1:
            opened = Path(scenarios[0]).name
            window.notice.tell(f"A window holds one scenario, so only {opened} was opened.")


class Application(QApplication):
    """The application, which on macOS gets its files as events, one each, and not as arguments."""

    files_handed = Signal(list)

    def __init__(self) -> None:
        super().__init__(["xolemas"])
        self._names: list[str] = []

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return super().event(event)
        if not self._names:
            QTimer.singleShot(_GATHERING_MILLISECONDS, self, self._hand_over)
        self._names.append(event.file())
        return True

    def _hand_over(self) -> None:
        names, self._names = self._names, []
        self.files_handed.emit(names)
