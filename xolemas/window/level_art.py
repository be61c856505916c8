"""Keeps the window in step with the art of the open level."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractItemView, QWidget

from xolemas.board.art_store import art_store
from xolemas.session.document import Document
from xolemas.theme import Theme
from xolemas_core.levels.art.source import look_of

_CHECK_MILLISECONDS = 1500


class LevelArt(QObject):
    """Serves the switch to the plain view, reloads art that has changed, and tells its problems."""

    failed = Signal(str)

    def __init__(self, window: QWidget, theme: Theme, document: Document, switch: QAction) -> None:
        super().__init__(window)
        self._window, self._theme, self._document, self._switch = window, theme, document, switch
        self._told = ""
        self.timer = QTimer(self, interval=_CHECK_MILLISECONDS)
        self.timer.timeout.connect(self._check)
        self.timer.start()
        art_store.is_shown = switch.isChecked()
        switch.toggled.connect(self._show)
        art_store.changed.connect(self._repaint)
        document.opened.connect(self._begin)

    def _show(self, is_shown: bool) -> None:
        art_store.show(is_shown)
        self._begin()

    def _begin(self) -> None:
        self._told = ""
        self._reload()

    def _check(self) -> None:
        self._tell()
        self._reload()

    def _reload(self) -> None:
        if self._switch.isChecked() and (look := look_of(self._document.scenario)):
            art_store.refresh(look)

    def _repaint(self) -> None:
        """Pictures that are kept in icons and labels are made again as for a new theme."""
        self._theme.changed.emit()
        for view in self._window.findChildren(QAbstractItemView):
            view.viewport().update()
        self._window.update()
        self._tell()

    def _tell(self) -> None:
        problem = art_store.problem(look_of(self._document.scenario))
        if problem and problem != self._told and self._switch.isChecked():
            self.failed.emit(problem)
        self._told = problem
