"""Notices when another program, or another window, changes the scenario's file."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from xolemas.session.document import Document
from xolemas.session.level_watcher import file_stamp
from xolemas.widgets.basic_widgets import Actions, confirm
from xolemas.window.files.dialogs import FileDialogs
from xolemas_core.files.scenario_reader import load_scenario

_POLL_MILLISECONDS = 400


class OutsideChanges(QObject):
    """Reloads the scenario's file when it changes, or warns if that would lose work.

    It polls, because a system's watcher loses a file that is replaced, and misses changes on
    network drives.
    """

    conflicted = Signal(str)

    def __init__(
        self,
        dialogs: FileDialogs,
        document: Document,
        is_busy: Callable[[], bool],
        actions: Actions,
    ) -> None:
        """While the window is busy or has unsaved changes, it reloads only when asked to."""
        super().__init__(dialogs)
        self._dialogs = dialogs
        self._document = document
        self._is_busy = is_busy
        self._seen: object = None
        self._handled: object = None
        self.timer = QTimer(self, interval=_POLL_MILLISECONDS)
        self.timer.timeout.connect(self._poll)
        self.timer.start()
        document.opened.connect(self._forget)
        reload = actions["reload"]
        reload.triggered.connect(self._reload)
        reload.setEnabled(False)
        document.changed.connect(lambda: reload.setEnabled(document.path is not None))

    def _forget(self) -> None:
        self._handled = None

    def _poll(self) -> None:
        """A file that is still being written is given time."""
        path = self._document.path
        stamp = file_stamp(path) if path else None
        before, self._seen = self._seen, (path, stamp)
        is_engaged = (
            QApplication.activeModalWidget()
            or QApplication.mouseButtons() != Qt.MouseButton.NoButton
        )
        if not path or self._seen != before or self._seen == self._handled or is_engaged:
            return
        self._handled = self._seen
        if stamp is None:
            self._document.mark_unsaved()
            self._dialogs.failed.emit(
                f"{path.name} was moved or deleted.\nIt is still open here: save it again."
            )
        elif not self._document.is_changed_outside():
            return
        elif self._document.is_modified or self._is_busy():
            self.conflicted.emit(
                f"{path.name} was changed outside this window.\n"
                "Reload keeps your own changes where it can."
            )
        else:
            self._reload()

    def _reload(self) -> None:
        if path := self._document.path:
            with self._dialogs.noticing(
                f"{path.name} could not be reloaded. What is open here stays as it is."
            ):
                if self._document.reload(load_scenario(path), self._may_replace):
                    own = ", and kept your own changes" * self._document.is_modified
                    self._dialogs.succeeded.emit(f"Reloaded {path.name}{own}")

    def _may_replace(self) -> bool:
        question = (
            "Take the file in place of your unsaved changes?\n\nThese would be lost: "
            f"{self._document.unsaved}.\n"
            "To keep them, cancel and use File > Save as."
        )
        return confirm(self._dialogs.window, question, "Take the file")
