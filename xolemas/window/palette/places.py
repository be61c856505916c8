"""The palette's entries for tabs, fields and buttons that no menu has: each goes to its place."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from xolemas.session.command_search import Entry
from xolemas.widgets.basic_widgets import plain
from xolemas.widgets.fold import can_be_revealed, reveal, tabs_of
from xolemas.window.mode_stack import ModeStack

_FIELDS = QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QPlainTextEdit, QSlider


def _title(widget: QWidget) -> str:
    """Return the name of a tab's page or of a field, and nothing for any other widget."""
    if tabs := tabs_of(widget):
        return plain(tabs.tabText(tabs.indexOf(widget)))
    action = widget.defaultAction() if isinstance(widget, QToolButton) else None
    if not isinstance(widget, _FIELDS) or (action and action.objectName()):
        return ""  # a command has its own entry
    if isinstance(widget.parentWidget(), QTabBar):
        return ""
    text = plain(widget.text()) if isinstance(widget, QAbstractButton) else ""
    return widget.accessibleName() or text


def _choices(widget: QWidget) -> str:
    if isinstance(widget, QComboBox):
        return " ".join(map(widget.itemText, range(widget.count())))
    return ""


def place_entries(modes: ModeStack) -> Iterator[Entry]:
    """Yield an entry for each tab and field that applies at present, in every mode.

    Of those with one name in one mode, only the first is listed.
    """

    def go(name: str, widget: QWidget) -> None:
        if name != modes.name or not modes.isVisible():
            modes.enter(name)
        reveal(widget)
        widget.setFocus()

    for name, mode in modes.by_name.items():
        listed = set[str]()
        for widget in mode.findChildren(QWidget):
            if (title := _title(widget)) and can_be_revealed(widget, mode):
                if title in listed:
                    continue
                listed.add(title)
                hint = QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
                yield Entry(
                    title,
                    f"Go to, in {name.title()} mode",
                    partial(go, name, widget),
                    hint,
                    _choices(widget),
                )
