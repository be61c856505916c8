"""Read-only text that says when there is more of it below."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextEdit, QToolButton


class ScrollingText(QTextEdit):
    """Shows text, with a button below it that turns the page until the end is in view."""

    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True)
        self.setStyleSheet("QTextEdit { background: transparent; border: none; }")
        self.setTabChangesFocus(True)
        self.setAccessibleName(name)
        self.more = QToolButton(self)
        self.more.setText("More ↓")
        self.more.setObjectName("framed")
        self.more.setAccessibleName("Scroll down")
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more.clicked.connect(self._turn_page)
        for signal in (
            self.verticalScrollBar().rangeChanged,
            self.verticalScrollBar().valueChanged,
        ):
            signal.connect(self._place_button)
        self.more.hide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_button()

    def _turn_page(self) -> None:
        """The last line stays in view."""
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + max(bar.pageStep() - self.more.height(), bar.singleStep()))

    def _place_button(self) -> None:
        bar, size = self.verticalScrollBar(), self.more.sizeHint()
        self.more.resize(size)
        margin = size.height() if bar.maximum() else 0
        if margin != self.viewportMargins().bottom():
            self.setViewportMargins(0, 0, 0, margin)
        self.more.move(self.viewport().geometry().bottomRight() + QPoint(-size.width(), 1))
        self.more.setVisible(bar.value() < bar.maximum())
