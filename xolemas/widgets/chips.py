"""Chips, which each show one part of a sentence, and a row of widgets that wraps."""

import textwrap
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from xolemas.theme import Theme
from xolemas.widgets.basic_widgets import row, tip

_WIDEST_TEXT = 290
_GAP = 4


class Chip(QWidget):
    """Some words that are clicked to change them, with a cross to remove them."""

    def __init__(
        self, theme: Theme, text: str, explanation: str, *, is_offer: bool, is_removable: bool
    ) -> None:
        """An offer is not part of the sentence yet, and is drawn dashed."""
        super().__init__()
        self._theme, self._is_offer, self.text = theme, is_offer, text
        self.body = self._button(text, text, explanation)
        self.cross = self._button("×", f"Remove: {text}", "Remove this")
        layout = row(self.body, self.cross, spacing=0)
        layout.setContentsMargins(3, 0, 3, 0)
        self.setLayout(layout)
        self.cross.setVisible(is_removable)
        self.setFocusProxy(self.body)

    def _button(self, text: str, name: str, explanation: str) -> QToolButton:
        button = QToolButton(self)
        width = button.fontMetrics().horizontalAdvance(text)
        letters = max(len(text) * _WIDEST_TEXT // max(width, 1), 1)
        shown = "\n".join(textwrap.wrap(text, letters))
        button.setText(shown.replace("&", "&&"))
        button.setStyleSheet("QToolButton { padding: 1px 0; }")
        button.setAccessibleName(name)
        button.setToolTip(tip(explanation))
        button.setCursor(Qt.CursorShape.PointingHandCursor)
        return button

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, box = self._theme.colours, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_offer:
                painter.setPen(QPen(QColor(colours.muted), 1, Qt.PenStyle.DashLine))
            else:
                painter.setPen(QColor(colours.coached))
                painter.setBrush(QColor(colours.coached_wash))
            painter.drawRoundedRect(box, 9, 9)


class WrappingRow(QWidget):
    """Lays widgets out from left to right, on as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self._items: Sequence[QWidget] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_items(self, items: Sequence[QWidget]) -> None:
        """Show these widgets, and hide those that were shown before."""
        for item in (item for item in self._items if item not in items):
            item.hide()
        self._items = items
        for item in items:
            if item.parent() is not self:
                item.setParent(self)
            item.show()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        sizes = [item.sizeHint().boundedTo(item.maximumSize()) for item in self._items]
        line = max((size.height() for size in sizes), default=0)
        x = y = 0
        for item, size in zip(self._items, sizes, strict=True):
            if x and x + size.width() > self.width():
                x, y = 0, y + line + _GAP
            item.resize(size.boundedTo(QSize(self.width(), line)))
            item.move(x, y + (line - size.height()) // 2)
            x += size.width() + _GAP
        self.setFixedHeight(y + line)
