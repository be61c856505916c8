"""Asking for files, and saying what became of them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QWidget

from xolemas.session.document import Document
from xolemas_core.files.file_kinds import FileKind
from xolemas_core.files.safe_writing import check_output, copy_remark
from xolemas_core.levels.reader import SHARED_SUFFIXES, SUFFIXES
from xolemas_core.model import InputError

_FILTERS: dict[str, str] = {
    FileKind.SCENARIO: "Scenarios (*.toml)",
    FileKind.TEAM: "Teams (*.json)",
    FileKind.RECORDING: "Games (*.json)",
    FileKind.BRAIN: "Doubles (*.json)",
    FileKind.CHECKPOINT: "Checkpoints (*.json)",
    FileKind.ANIMATION: "Animations (*.gif)",
    FileKind.PICTURE: "Pictures (*.png)",
    FileKind.RESULTS: "Tables (*.csv)",
    "games": "Games (*.json *.zip)",
    "level": f"Levels ({' '.join(f'*{suffix}' for suffix in SUFFIXES + SHARED_SUFFIXES)})",
}


def slug(name: str) -> str:
    """Turn a name into lower-case words and hyphens, for use in a file's name."""
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:80]


class FileDialogs(QObject):
    """Asks the user for files, and reports how reading or writing them went."""

    failed = Signal(str)
    succeeded = Signal(str)
    remarked = Signal(str)
    offered = Signal(str, QAction)
    """What has happened to a file, and the command that deals with it. No text withdraws it."""

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self.window = window
        self.document = document
        self._folder = Path.cwd()
        self.inputs: set[Path] = set()
        """The files that teams, games and doubles were loaded from.

        Saving over one keeps a copy.
        """

    @property
    def stem(self) -> str:
        """What the names of the scenario's files begin with."""
        path = self.document.path
        return path.stem if path else slug(self.document.scenario.name) or "scenario"

    def ask_old(self, title: str, *kinds: str) -> Path | None:
        """Ask for an existing file of one of some kinds. None if that is cancelled."""
        dialog = self._dialog(title, kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        return next(iter(self._chosen_in(dialog)), None)

    def ask_several(self, title: str, kind: str) -> list[Path]:
        """Ask for any number of existing files of one kind."""
        dialog = self._dialog(title, (kind,))
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        return self._chosen_in(dialog)

    def ask_new(self, title: str, kind: FileKind, name: str = "") -> Path | None:
        """Ask where to save. An existing file of another kind is refused."""
        dialog = self._dialog(title, (kind,))
        suffix = _FILTERS[kind].rpartition(".")[2].removesuffix(")")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(f"{self.stem}-{slug(name)}".rstrip("-") + f".{suffix}")
        for path in self._chosen_in(dialog):
            with self.noticing("Nothing was saved."):
                check_output(path, kind)
                return path
        return None

    def confirm_save(self, text: str, copy: Path | None) -> None:
        """Report a save, and the copy that was kept of the old file, if any."""
        self.succeeded.emit(f"{text}. {copy_remark(copy.name)}" if copy else text)

    @contextmanager
    def noticing(self, outcome: str) -> Iterator[None]:
        """Turn an `InputError` in the block into a notice that begins with `outcome`."""
        try:
            yield
        except InputError as error:
            self.failed.emit(f"{outcome}\n{error}")

    def _dialog(self, title: str, kinds: tuple[str, ...]) -> QFileDialog:
        folder = self.document.path.parent if self.document.path else self._folder
        filters = ";;".join((*map(_FILTERS.__getitem__, kinds), "All files (*)"))
        return QFileDialog(self.window, title, str(folder), filters)

    def _chosen_in(self, dialog: QFileDialog) -> list[Path]:
        paths = list(map(Path, dialog.selectedFiles())) if dialog.exec() else []
        dialog.deleteLater()
        self._folder = paths[0].parent if paths else self._folder
        return paths
