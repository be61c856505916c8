"""The small widgets and layouts that panels are built from."""

import re
from collections.abc import Mapping
from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QScrollArea,
    QSplitter,
    QTabWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

Actions = Mapping[str, QAction]
"""The window's commands, by name. A panel connects those that it serves."""

Button = QMessageBox.StandardButton
STRETCH = None
_STAGE_WIDTH, _SIDE_WIDTH = 932, 324
Box = TypeVar("Box", bound=QBoxLayout)


def _fill(
    box: Box,
    items: tuple[QWidget | QLayout | None, ...],
    spacing: int,
    grow: QWidget | QLayout | None,
) -> Box:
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


def row(
    *items: QWidget | QLayout | None, spacing: int = 6, grow: QWidget | QLayout | None = None
) -> QHBoxLayout:
    """Lay items out from left to right. `STRETCH` is a gap, and `grow` gets the spare room."""
    return _fill(QHBoxLayout(), items, spacing, grow)


def column(
    *items: QWidget | QLayout | None, spacing: int = 6, grow: QWidget | QLayout | None = None
) -> QVBoxLayout:
    """Lay items out from top to bottom. `STRETCH` is a gap, and `grow` gets the spare room."""
    return _fill(QVBoxLayout(), items, spacing, grow)


def clear(layout: QLayout) -> None:
    """Empty a layout, and delete its widgets."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def tip(text: str) -> str:
    """Turn plain text into a tooltip that wraps, and in which markup stays text."""
    return f"<qt>{escape(text)}</qt>"


def plain(text: str) -> str:
    """Return the text of a menu entry or a button without the mark of its underlined letter."""
    return re.sub("&(.)", r"\1", text)


def keys_of(action: QAction) -> str:
    """Return a command's first shortcut, as this platform writes it."""
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def restyle(widget: QWidget, style: str) -> None:
    """Give a widget another style from the theme's style sheet."""
    if widget.objectName() != style:
        widget.setObjectName(style)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def label(text: str = "", style: str = "", *, wraps: bool = False) -> QLabel:
    """Return a plain-text label, with a style from the theme's style sheet."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
    widget.setObjectName(style)
    return widget


def button(action: QAction, style: str = "") -> QToolButton:
    """Return a button for a command: a bare icon or, given a style, an icon with its text."""
    widget = QToolButton()
    widget.setDefaultAction(action)
    widget.setObjectName(style)
    widget.setAccessibleName(action.iconText())
    widget.setIconSize(QSize(16, 16) if style else QSize(18, 18))
    if style:
        has_icon = not action.icon().isNull()
        look = (
            Qt.ToolButtonStyle.ToolButtonTextBesideIcon
            if has_icon
            else Qt.ToolButtonStyle.ToolButtonTextOnly
        )
        widget.setToolButtonStyle(look)
        widget.setProperty("has_icon", has_icon)
    return widget


def claims(event: QEvent, *keys: int) -> bool:
    """Keep a plain press of some keys from the window's shortcuts, and return whether it did."""
    if event.type() is not QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    event.setAccepted(
        event.key() in keys and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    )
    return event.isAccepted()


def scrolling(content: QWidget | QLayout) -> QScrollArea:
    """Put content into an area that scrolls up and down only."""
    scroller = QScrollArea(widgetResizable=True)
    widget = content if isinstance(content, QWidget) else QWidget()
    if isinstance(content, QLayout):
        widget.setLayout(content)
    scroller.setWidget(widget)
    scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return scroller


def tabs(name: str, pages: Mapping[str, QWidget]) -> QTabWidget:
    """Return tabs that share the width of a side column, given the pages by their titles.

    A click on one leaves the keyboard with the board.
    """
    widget = QTabWidget(usesScrollButtons=False, documentMode=True)
    bar = widget.tabBar()
    bar.setObjectName("pages")
    bar.setAccessibleName(name)
    bar.setExpanding(True)
    bar.setDrawBase(False)
    bar.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for title, page in pages.items():
        page.setContentsMargins(0, 8, 0, 0)
        widget.addTab(page, title)
    return widget


def beside(name: str, stage: QWidget, side: QWidget) -> QVBoxLayout:
    """Return the layout of a mode: a stage, and a side column a third as wide."""
    side.setMinimumWidth(_SIDE_WIDTH)
    parts = {stage: (_STAGE_WIDTH, 1), side: (_SIDE_WIDTH, 1)}
    return column(splitter(name, Qt.Orientation.Horizontal, parts))


def splitter(
    name: str, orientation: Qt.Orientation, parts: dict[QWidget, tuple[int, int]]
) -> QSplitter:
    """Return a splitter whose position is remembered under its name.

    Each part with its first size, and its share of the room that a resize gives or takes. Its name
    remembers it.
    """
    widget = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    widget.setObjectName(name)
    for index, (part, (_, share)) in enumerate(parts.items()):
        widget.addWidget(part)
        widget.setStretchFactor(index, share)
    widget.setSizes([size for size, _ in parts.values()])
    return widget


class Panel(QFrame):
    """A framed area of a mode."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")

    def fill(self, layout: QLayout) -> None:
        """Give the panel its layout, with the usual margins."""
        layout.setContentsMargins(10, 8, 10, 8)
        self.setLayout(layout)


class ShortLabel(QLabel):
    """A label that ends in an ellipsis rather than push its neighbours aside."""

    def __init__(self, text: str = "", style: str = "", lines: int = 1) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setObjectName(style)
        self._colour, self._lines = "", lines
        self.setMinimumHeight(lines * self.fontMetrics().height() if lines > 1 else 0)
        self.setText(text)

    def set_colour(self, colour: str) -> None:
        """Draw the text in this colour, in place of its style's."""
        self._colour = colour
        self.update()

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(text and tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._colour:
                painter.setPen(self._colour)
            lines, metrics = [""], self.fontMetrics()
            for word in self.text().split():
                if (
                    len(lines) < self._lines
                    and lines[-1]
                    and metrics.horizontalAdvance(lines[-1] + word) > self.width()
                ):
                    lines.append("")
                lines[-1] += f"{word} "
            shown = (
                metrics.elidedText(line.strip(), Qt.TextElideMode.ElideRight, self.width() + 1)
                for line in lines
            )
            painter.drawText(self.rect(), self.alignment(), "\n".join(shown))


def ask(
    parent: QWidget,
    title: str,
    question: str,
    choices: dict[Button, str],
    usual: Button = Button.Save,
) -> int:
    """Ask a question in a dialog, and return the button that was chosen. Cancel is always one."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, question, Button.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    for choice, text in choices.items():
        box.addButton(choice).setText(text)
    box.setDefaultButton(usual)
    for shown in box.buttons():  # the default one turns bold after its size is worked out
        shown.setMinimumWidth(round(shown.fontMetrics().horizontalAdvance(shown.text()) * 1.2) + 34)
    if layout := box.layout():
        layout.setContentsMargins(8, 18, 18, 14)
        layout.setSpacing(12)
    answer = box.exec()
    box.deleteLater()
    return answer


def confirm(parent: QWidget, question: str, consent: str) -> bool:
    """Ask before going ahead. `consent` is the text of the button that agrees."""
    return ask(parent, "Are you sure?", question, {Button.Ok: consent}, Button.Cancel) == Button.Ok
