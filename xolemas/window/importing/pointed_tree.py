"""A list whose rows are shown on the board as they are pointed at."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem


class PointedTree(QTreeWidget):
    """Two columns, with names on the left. It reports the row that is pointed at."""

    pointed = Signal(object)
    """What the row stands for that the pointer or the arrow keys have come to; or None."""

    def __init__(self, name: str) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setObjectName("list")
        self.setAccessibleName(name)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.setMouseTracking(True)
        self.itemEntered.connect(self._point)
        self.viewportEntered.connect(lambda: self._point(None))

    def shown_by(self, row: QTreeWidgetItem) -> object:
        """Return what a row stands for."""
        raise NotImplementedError

    def _point(self, row: QTreeWidgetItem | None) -> None:
        self.pointed.emit(self.shown_by(row) if row else None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentItem()
        super().keyPressEvent(event)
        if self.currentItem() is not before:
            self._point(self.currentItem())

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() is not Qt.FocusReason.PopupFocusReason:
            self._point(None)
