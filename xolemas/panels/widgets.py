"""The small widgets and layouts that panels are built from."""

from collections.abc import Mapping
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSizePolicy,
    QSpinBox,
    QStyledItemDelegate,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Actions = Mapping[str, QAction]
"""The window's commands, by name. A panel connects those that it serves."""

STRETCH = None
Box = TypeVar("Box", bound=QBoxLayout)


def _fill(box: Box, items: tuple[QWidget | QLayout | None, ...], spacing: int, grow: QWidget | QLayout | None) -> Box:
    box.setContentsMargins(0, 0, 0, 0)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QWidget):
            box.addWidget(item, item is grow)
        else:
            box.addLayout(item, item is grow)
    return box


def row(*items: QWidget | QLayout | None, spacing: int = 6, grow: QWidget | QLayout | None = None) -> QHBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, grow)


def column(*items: QWidget | QLayout | None, spacing: int = 6, grow: QWidget | QLayout | None = None) -> QVBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, grow)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def tip(text: str) -> str:
    """A tooltip that wraps, and in which users' text stays text."""
    return f"<qt>{escape(text)}</qt>"


def label(text: str = "", style: str = "", *, wraps: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
    widget.setObjectName(style)
    return widget


def button(action: QAction, style: str = "") -> QToolButton:
    """A bare icon or, given a style, an icon with its text."""
    widget = QToolButton()
    widget.setDefaultAction(action)
    widget.setObjectName(style)
    widget.setAccessibleName(action.iconText())
    widget.setIconSize(QSize(16, 16) if style else QSize(18, 18))
    if style:
        has_icon = not action.icon().isNull()
        look = Qt.ToolButtonStyle.ToolButtonTextBesideIcon if has_icon else Qt.ToolButtonStyle.ToolButtonTextOnly
        widget.setToolButtonStyle(look)
        widget.setProperty("has_icon", has_icon)
    return widget


class Panel(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")

    def fill(self, layout: QLayout) -> None:
        layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(layout)


class ShortLabel(QLabel):
    """One line that ends in an ellipsis rather than push its neighbours aside."""

    def __init__(self, text: str = "", style: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(style)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(text and tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
            painter.drawText(self.rect(), self.alignment(), text)


class Number(QSpinBox):
    """It reports a value once that is typed in full, and a scrolling wheel passes over it."""

    def __init__(self, name: str, lowest: int, highest: int, explanation: str) -> None:
        super().__init__(minimum=lowest, maximum=highest)
        self.setKeyboardTracking(False)
        self.setAccessibleName(name)
        self.setToolTip(tip(explanation))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(74)

    def allow_unset(self, word: str) -> None:
        """One below the lowest value stands for none, and so does an empty field."""
        self.setMinimum(self.minimum() - 1)
        self.setSpecialValueText(word)

    def fixup(self, text: str) -> str:
        return text.strip() or self.specialValueText()

    def show_value(self, value: int) -> None:
        self.blockSignals(True)
        self.setValue(min(value, self.maximum()))
        self.blockSignals(False)

    def event(self, event: QEvent) -> bool:
        is_enter = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.type() is QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(QComboBox):
    """A drop-down list that a scrolling wheel passes over. Given a width in characters, it may shrink to that."""

    def __init__(self, name: str, explanation: str, characters: int = 0) -> None:
        super().__init__(maxVisibleItems=12)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setAccessibleName(name)
        self.setToolTip(tip(explanation))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if characters:
            self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            self.setMinimumContentsLength(characters)
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def offer(self, texts: list[str], current: int) -> None:
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(current)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
