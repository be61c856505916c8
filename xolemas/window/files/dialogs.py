"""Asking for files, and saying what became of them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from xolemas.document import Document
from xolemas_core.files.text import check_writable
from xolemas_core.levels.reader import SHARED_SUFFIXES, SUFFIXES
from xolemas_core.model import InputError

_FILTERS = {
    "scenario": "Scenarios (*.toml)",
    "team": "Teams (*.json)",
    "recording": "Games (*.json)",
    "brain": "Doubles (*.json)",
    "checkpoint": "Checkpoints (*.json)",
    "gif": "Animations (*.gif)",
    "png": "Pictures (*.png)",
    "csv": "Tables (*.csv)",
    "level": f"Levels ({' '.join(f'*{suffix}' for suffix in SUFFIXES + SHARED_SUFFIXES)})",
}


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:80]


class FileDialogs(QObject):
    failed = Signal(str)
    succeeded = Signal(str)
    remarked = Signal(str)

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self.window, self._document, self._folder = window, document, Path.cwd()

    @property
    def stem(self) -> str:
        """What the names of the scenario's files begin with."""
        path = self._document.path
        return path.stem if path else slug(self._document.scenario.name) or "scenario"

    def ask_old(self, title: str, *kinds: str) -> Path | None:
        dialog = self._dialog(title, kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        return next(iter(self._chosen_in(dialog)), None)

    def ask_several(self, title: str, kind: str) -> list[Path]:
        dialog = self._dialog(title, (kind,))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        return self._chosen_in(dialog)

    def ask_new(self, title: str, kind: str, name: str = "") -> Path | None:
        """Only a scenario may take the place of the scenario."""
        dialog, suffix = self._dialog(title, (kind,)), _FILTERS[kind].rpartition(".")[2].removesuffix(")")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(f"{self.stem}-{slug(name)}".rstrip("-") + f".{suffix}")
        for path in self._chosen_in(dialog):
            with self.noticing("Nothing was saved."):
                check_writable(path, spare=[self._document.path] if self._document.path and kind != "scenario" else [])
                return path
        return None

    @contextmanager
    def noticing(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.failed.emit(f"{outcome}\n{error}")

    def _dialog(self, title: str, kinds: tuple[str, ...]) -> QFileDialog:
        folder = self._document.path.parent if self._document.path else self._folder
        filters = ";;".join((*map(_FILTERS.__getitem__, kinds), "All files (*)"))
        return QFileDialog(self.window, title, str(folder), filters)

    def _chosen_in(self, dialog: QFileDialog) -> list[Path]:
        paths = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
        dialog.deleteLater()
        self._folder = paths[0].parent if paths else self._folder
        return paths
