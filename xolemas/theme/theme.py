"""Applies the colours to a window, and draws icons in them."""

import math
from dataclasses import asdict
from functools import cache
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QGuiApplication,
    QIcon,
    QPainter,
    QPalette,
    QPixmap,
    QTransform,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from xolemas.theme.colours import DARK, LIGHT, Colours
from xolemas_core.files.shipped_scenarios import RESOURCES
from xolemas_core.model import Action

_ICONS = RESOURCES / "icons"
_Role = QPalette.ColorRole


@cache
def _pixmap(name: str, colour: str) -> QPixmap:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(
            (_ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
        ).render(painter)
    return pixmap


class Theme(QObject):
    """A window's colours and icons. It begins as the system's theme, or else dark."""

    changed = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._decorated: dict[QAction, str] = {}
        self.use(
            LIGHT if QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Light else DARK
        )

    def use(self, colours: Colours) -> None:
        """Switch the window, and the icons of its commands, to a set of colours."""
        self.colours = colours
        palette = QPalette(QColor(colours.raised), QColor(colours.window))
        for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
            palette.setColor(role, colours.text)
        palette.setColor(_Role.Base, colours.panel)
        palette.setColor(_Role.Highlight, colours.accent)
        palette.setColor(_Role.HighlightedText, colours.on_accent)
        palette.setColor(_Role.PlaceholderText, colours.muted)
        QGuiApplication.setPalette(palette)
        sheet = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
        self._window.setStyleSheet(sheet.substitute(asdict(colours), icons=_ICONS.as_posix()))
        for action, name in self._decorated.items():
            action.setIcon(self.icon(name))
        self.changed.emit()

    def icon(self, name: str, colour: str | None = None) -> QIcon:
        """Return a shipped icon, in the colour of text unless another is given."""
        icon = QIcon(_pixmap(name, colour or self.colours.text))
        icon.addPixmap(_pixmap(name, self.colours.faint), QIcon.Mode.Disabled)
        return icon

    def action_icon(self, action: Action, is_lit: bool) -> QIcon:
        """Return an arrow that points the way of a step or a turn."""
        pixmap = _pixmap(
            "turn" if action.quarters else "later",
            self.colours.text if is_lit else self.colours.faint,
        )
        turn = (
            QTransform()
            .scale(action.quarters or 1, 1)
            .rotate(math.degrees(math.atan2(*action.step[::-1])))
        )
        turned = pixmap.transformed(turn, Qt.TransformationMode.SmoothTransformation)
        return QIcon(
            turned.copy(pixmap.rect().translated(turned.rect().center() - pixmap.rect().center()))
        )

    def decorate(self, action: QAction, name: str) -> None:
        """Gives an action an icon that follows the theme."""
        self._decorated[action] = name
        action.setIcon(self.icon(name))
