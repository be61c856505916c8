"""The fields in which values are entered."""

from collections.abc import Collection, Mapping
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSlider,
    QSpinBox,
    QStyledItemDelegate,
    QToolButton,
    QWidget,
)

from xolemas.board.view import ENTER_KEYS
from xolemas.widgets.basic_widgets import claims, clear, tip

T = TypeVar("T")
_TOGGLES_WIDTH = 180


def _passes_undo(event: QEvent) -> bool:
    """Leaves undo and redo to the window: a field's own would only change its text."""
    keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
    is_offer = event.type() is QEvent.Type.ShortcutOverride
    return is_offer and isinstance(event, QKeyEvent) and any(map(event.matches, keys))


class NumberField(QSpinBox):
    """A spin box that reports a value once it is typed in full, and ignores the wheel."""

    def __init__(self, name: str, lowest: int, highest: int, explanation: str) -> None:
        super().__init__(minimum=lowest, maximum=highest)
        self.setKeyboardTracking(False)
        self.setAccessibleName(name)
        self.setToolTip(tip(explanation))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(74)

    def allow_unset(self, word: str) -> None:
        """Let the field be empty, shown as a word and reported as one below its lowest value."""
        self.setMinimum(self.minimum() - 1)
        self.setSpecialValueText(word)

    def fixup(self, text: str) -> str:
        return text.strip() or self.specialValueText()

    def show_value(self, value: int) -> None:
        """Set the value without reporting it."""
        self.blockSignals(True)
        self.setValue(min(value, self.maximum()))
        self.blockSignals(False)

    def event(self, event: QEvent) -> bool:
        return _passes_undo(event) or claims(event, *ENTER_KEYS) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class TextField(QLineEdit):
    """A line of text that is reported once it is entered or left."""

    committed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.editingFinished.connect(self.commit)

    def commit(self) -> None:
        """Report the text, if the user has changed it."""
        if self.isModified():
            self.setModified(False)
            self.committed.emit(self.text().strip())

    def show_text(self, text: str) -> None:
        """Set the text, unless the user is in the middle of changing it."""
        if text != self.text() and not self.isModified():
            self.setText(text)
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        return _passes_undo(event) or claims(event, *ENTER_KEYS) or super().event(event)


class ParagraphField(QPlainTextEdit):
    """A few lines of text that are reported once the field is left."""

    committed = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__(tabChangesFocus=True)
        self.setObjectName("field")
        self.setAccessibleName(name)
        self.setFixedHeight(82)

    def commit(self) -> None:
        """Report the text, if the user has changed it."""
        if self.document().isModified():
            self.document().setModified(False)
            self.committed.emit(self.toPlainText().strip())

    def show_text(self, text: str) -> None:
        """Set the text, unless the user is in the middle of changing it."""
        if text != self.toPlainText() and not self.document().isModified():
            self.setPlainText(text)

    def event(self, event: QEvent) -> bool:
        return _passes_undo(event) or super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()


def commit_typing(window: QWidget) -> None:
    """Enter what is typed in the focused field, before a command or before closing."""
    if isinstance(field := window.focusWidget(), QAbstractSpinBox):
        field.interpretText()
    elif isinstance(field, TextField | ParagraphField):
        field.commit()


class DropDown(QComboBox):
    """A drop-down list that ignores the wheel. It may shrink to a width in `characters`."""

    def __init__(self, name: str, explanation: str, characters: int = 0) -> None:
        super().__init__(maxVisibleItems=12)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setAccessibleName(name)
        self.setToolTip(tip(explanation))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if characters:
            self.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            self.setMinimumContentsLength(characters)
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def offer(self, texts: list[str], current: int) -> None:
        """Set the items and the current one. The list is rebuilt only if they differ."""
        if texts != [self.itemText(index) for index in range(self.count())]:
            self.clear()
            self.addItems(texts)
        self.setCurrentIndex(current)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class PercentSlider(QSlider):
    """A slider for a percentage, in whole steps."""

    def __init__(
        self, name: str, explanation: str, lowest: int, percent: int, step: int = 1
    ) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._step = step
        self.setRange(lowest // step, 100 // step)
        self.setPageStep(2)
        self.setValue(percent // step)
        self.setAccessibleName(name)
        self.setToolTip(tip(explanation))

    @property
    def percent(self) -> int:
        """The value in percent, whatever the size of a step."""
        return self._step * self.value()

    @percent.setter
    def percent(self, percent: int) -> None:
        self.setValue(percent // self._step)

    def event(self, event: QEvent) -> bool:
        return claims(
            event, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End
        ) or super().event(event)


class CheckBox(QCheckBox):
    """A check box with a tooltip that wraps."""

    def __init__(self, text: str, explanation: str) -> None:
        super().__init__(text)
        self.setToolTip(tip(explanation))


class ToggleButtons(QWidget, Generic[T]):
    """Any number of several values, as buttons that stay down."""

    changed = Signal(object)
    """Those that are down, in their order."""

    def __init__(self, name: str, columns: int) -> None:
        super().__init__()
        self._name, self._columns = name, columns
        self._offered: Mapping[T, tuple[str, str]] = {}
        self.buttons: dict[T, QToolButton] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)

    def offer(self, values: Mapping[T, tuple[str, str]]) -> None:
        """Show a button for each value, given its text and its tooltip."""
        if values != self._offered:
            clear(self._grid)
            self._offered = values
            self.buttons = {value: self._button(*words) for value, words in values.items()}
            for index, button in enumerate(self.buttons.values()):
                self._grid.addWidget(button, *divmod(index, self._columns))

    def show_chosen(self, chosen: Collection[T]) -> None:
        """Press the buttons of these values, and release the others."""
        for value, button in self.buttons.items():
            button.setChecked(value in chosen)

    def _button(self, text: str, explanation: str) -> QToolButton:
        button = QToolButton()
        button.setText(
            button.fontMetrics()
            .elidedText(text, Qt.TextElideMode.ElideRight, _TOGGLES_WIDTH // self._columns)
            .replace("&", "&&")
        )
        button.setCheckable(True)
        button.setObjectName("toggle")
        button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        button.setAccessibleName(f"{self._name}: {text}")
        button.setToolTip(tip(explanation))
        button.clicked.connect(
            lambda: self.changed.emit(tuple(v for v, b in self.buttons.items() if b.isChecked()))
        )
        return button
